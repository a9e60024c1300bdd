import type {
  AbstractValue,
  CallingContext,
  Constant,
  Instruction,
  IrFunction,
  Mixture,
  Parameter,
  PassContext,
  Type,
  TypeFlow,
} from 'reifold/passes';
import {
  As,
  CallMethod,
  callDirectly,
  constantTypeOf,
  definePass,
  Intrinsic,
  Is,
  intrinsics,
  isObservable,
  isRecordClass,
  NullCheck,
  rawTuple,
  typeFlow,
  typeFlowFor,
  typeFlowOptions,
  Unreachable,
  weakenToNullCheck,
  weakenToType,
  withoutQuestionMark,
} from 'reifold/passes';

/**
 * Follows the classes and exact type arguments of all values through the whole program, and acts on
 * what it learns. A check that every value passes goes, covariance checks included; a test, a type or
 * a null that is always the same becomes a constant; a call with one target becomes direct; and a
 * method that is never selected leaves its table.
 *
 *   function Stack.push<T>(%this, %x)                  // only Stack<int> gets ints,
 *     %T = TypeInfoReadVariable Stack.T %this          // only Stack<String> strings
 *     %checked = As %x, %T                       =>    %checked = Refine T %x
 *
 * It needs `main` or exports, and no other root. Objects of one type are not told apart, nor are the callers of a
 * function that agree on its type arguments. Types that nest without end are followed a few levels deep;
 * below that, a cast goes only if it is proved in terms of the function's own type variables.
 */
export default definePass({
  name: 'type-flow',
  summary: 'follows classes and exact type arguments through the whole program, to decide checks and calls',
  bestAfter: { inline: 'each copy of an inlined check is then judged by its own values' },
  options: typeFlowOptions,
  runOnModule(module, cx) {
    const flow = typeFlowFor(cx);
    if (!flow.ok) return cx.missed(module, flow.reason);
    // Everything is decided first: the analysis knows nothing of the instructions that rewrites add.
    const rewrites = [...module.functions.values()].flatMap((fn) => planFunction(fn, flow, cx));
    for (const rewrite of rewrites) rewrite();
    removeUnselectedMethods(flow, cx);
  },
});

type Planned = () => void;

/** Values that come to a test, and a type that they are tested for. */
interface Arrival {
  readonly values: readonly (AbstractValue | Mixture)[];
  readonly type: Type;
}

function planFunction(fn: IrFunction, flow: TypeFlow, cx: PassContext): Planned[] {
  const contexts = flow.contextsOf(fn);
  if (contexts.length === 0) return planUncalledClosure(fn, cx);
  const folds: Planned[] = [];
  const others: Planned[] = [];
  const plan = (value: Instruction | Parameter): void => {
    const constant = value.usedBy.length > 0 ? onlyValueOf(value, contexts, flow) : undefined;
    if (constant) folds.push(() => replaceByConstant(fn, value, constant, cx));
    if (value.kind === 'parameter' || (constant && value.op === Is)) return;
    const other = planInstruction(value, contexts, flow, cx);
    if (other) others.push(other);
  };
  fn.parameters.forEach(plan);
  fn.instructions().forEach(plan);
  return folds.concat(others);
}

function planInstruction(
  instruction: Instruction,
  contexts: readonly CallingContext[],
  flow: TypeFlow,
  cx: PassContext,
): Planned | undefined {
  if (instruction.is(CallMethod)) {
    const [target, other] = flow.targetsOf(instruction);
    if (!target || other) return undefined;
    return () => callDirectly(instruction, target, `only ${target.name} is reached from here`, cx);
  }
  const { op } = instruction;
  if (op !== Is && op !== As && op !== NullCheck) return undefined;
  const arrivals = contexts.flatMap((context) => {
    const values = context.reaches(instruction) ? flow.compactValuesOf(instruction.input(0), context) : [];
    return values.length > 0
      ? flow.testedTypesOf(instruction, context).map((type) => ({ values, type }))
      : [];
  });
  return arrivals.length > 0 ? decideCheck(instruction, arrivals, flow, cx) : undefined;
}

function planUncalledClosure(fn: IrFunction, cx: PassContext): Planned[] {
  const { first } = fn.entry;
  if (fn.kind === 'plain' || fn.isRoot || !first || first.is(Unreachable)) return [];
  return [() => cx.rewrite(fn, 'the closure is never called', (edit) => edit.cutFrom(first))];
}

function onlyValueOf(
  value: Instruction | Parameter,
  contexts: readonly CallingContext[],
  flow: TypeFlow,
): Constant | undefined {
  let only: Constant | undefined;
  for (let index = 0, context = contexts[0]; context; context = contexts[++index]) {
    const values = flow.compactValuesOf(value, context);
    const found = values[0];
    if (found) {
      if (values.length > 1 || found.kind === 'mixed') return undefined;
      const constant = value.type.kind === 'Descriptor' ? descriptorOf(found, flow) : found.constant;
      if (!constant || (only && only !== constant)) return undefined;
      only = constant;
    }
  }
  // Erasure merges callers, so an erased type may seem to reach a reader that it never does.
  const { constants, types } = flow.module;
  return only === constants.null && !types.isSubtype(types.null, value.type) ? undefined : only;
}

/** No constant stands for what `TypeInfoReadRaw` gives of a number, a closure or a record. */
function descriptorOf(found: AbstractValue, { module }: TypeFlow): Constant | undefined {
  if (found.kind !== 'type' || !found.constant || found.denotes.kind !== 'Interface') return undefined;
  const cls = found.denotes.class;
  const carriesOne = cls === module.types.core.List || !(cls.isNative || isRecordClass(module.types, cls));
  return carriesOne ? module.constants.descriptor(found.denotes) : undefined;
}

function replaceByConstant(
  fn: IrFunction,
  value: Instruction | Parameter,
  constant: Constant,
  cx: PassContext,
): void {
  cx.rewrite(value.kind === 'parameter' ? fn : value, 'only one value ever comes here', (edit) => {
    edit.replaceUses(value, constant);
    if (value.kind === 'instruction' && !isObservable(value.effects) && !value.effects.allocates)
      edit.remove(value);
  });
}

function removeUnselectedMethods(flow: TypeFlow, cx: PassContext): void {
  const { module } = cx;
  const unselected = new Map(module.allClasses().map((cls) => [cls, new Set(module.methodsOf(cls).keys())]));
  for (const [cls, selectors] of flow.sent) {
    const chain = cls.superclassChain();
    for (const selector of selectors) {
      const owner = chain.find((each) => module.methodsOf(each).has(selector));
      if (owner) unselected.get(owner)?.delete(selector);
    }
  }
  const entries = [...unselected].flatMap(([cls, selectors]) =>
    [...selectors].map((selector) => ({ cls, selector })),
  );
  if (entries.length === 0) return;
  cx.rewrite(module, `no call selects ${entries.length} of the methods`, (edit) =>
    edit.redeclare(
      () => {
        for (const { cls, selector } of entries) module.removeMethod(cls, selector);
      },
      { keepsUpdatable: [typeFlow] },
    ),
  );
}

/** Gives the rewrite that removes a check which cannot fail, or puts a cheaper test with the same answers in its place. */
function decideCheck(
  test: Instruction,
  arrivals: readonly Arrival[],
  flow: TypeFlow,
  cx: PassContext,
): (() => void) | undefined {
  const { types, constants } = cx;
  const agreeWith = (cheaper: Type): boolean =>
    arrivals.every(({ values, type }) => values.every((value) => flow.testsAgree(value, type, cheaper)));
  const isTest = test.is(Is);

  if (!isTest && agreeWith(types.dynamic)) {
    return () => cx.replace(test, test.input(0), 'every value that comes here passes the check');
  }
  if (test.is(NullCheck)) return undefined;
  if (!isTest && test.input(1).kind !== 'constant' && flow.passesSymbolically(test)) {
    return () => cx.replace(test, test.input(0), 'the check passes for every choice of type arguments');
  }

  if (agreeWith(types.object)) {
    return () =>
      cx.rewrite(test, 'of the values that come here, only null fails', (edit) => {
        if (!isTest) return weakenToNullCheck(edit, test);
        const isNull = edit.insert(test, Intrinsic, { intrinsic: intrinsics.identical }, [
          test.input(0),
          constants.null,
        ]);
        edit.replaceWith(test, Intrinsic, { intrinsic: intrinsics['bool.not'] }, [isNull]);
      });
  }

  const [{ type } = { type: types.dynamic }] = arrivals;
  const inner = withoutQuestionMark(type);
  const raw =
    inner.kind === 'Interface'
      ? types.rawType(inner.class)
      : inner.kind === 'Tuple'
        ? rawTuple(types, inner)
        : types.function;
  const classOnly = type.kind === 'Nullable' ? types.nullable(raw) : raw;
  const isAsCheap = inner.kind !== 'Signature' && constantTypeOf(test.input(1)) === classOnly;
  if (!isAsCheap && agreeWith(classOnly)) {
    return () =>
      cx.rewrite(test, 'for the values that come here, the class alone decides', (edit) =>
        weakenToType(edit, test, constants.type(classOnly)),
      );
  }
  if (!isTest) cx.missed(test, 'the check stays: not every value that comes here is known to pass');
  return undefined;
}
