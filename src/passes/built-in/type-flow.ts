import type { Constant } from '../../ir/constants.ts';
import { isObservable } from '../../ir/effects.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Instruction, Parameter } from '../../ir/instruction.ts';
import { As, CallMethod, Is, NullCheck, Unreachable } from '../../ir/ops/index.ts';
import type { Activation } from '../analyses/type-flow/activation.ts';
import { analyzeTypeFlow } from '../analyses/type-flow/analysis.ts';
import type { Flow } from '../analyses/type-flow/flow.ts';
import type { PassContext } from '../framework/context.ts';
import { definePass } from '../framework/pass.ts';
import { callDirectly } from '../shared/direct-calls.ts';
import { decideCheck, trialsOf } from './type-flow/decide-checks.ts';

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
 * It needs `main`, and no other root. Objects of one type are not told apart, nor are the callers of a
 * function that agree on its type arguments. Types that nest without end are followed a few levels deep.
 */
export const typeFlow = definePass({
  name: 'type-flow',
  summary: 'follows classes and exact type arguments through the whole program, to decide checks and calls',
  bestAfter: { inline: 'each copy of an inlined check is then judged by its own values' },
  runOnModule(module, cx) {
    const flow = analyzeTypeFlow(module);
    if (typeof flow === 'string') return cx.missed(module, flow);
    // Everything is decided first: the analysis knows nothing of the instructions that rewrites add.
    const rewrites = [...module.functions.values()].flatMap((fn) => planFunction(fn, flow, cx));
    for (const rewrite of rewrites) rewrite();
    removeUnselectedMethods(flow, cx);
  },
});

type Planned = () => void;

function planFunction(fn: IrFunction, flow: Flow, cx: PassContext): Planned[] {
  const activations = flow.activationsOf(fn);
  if (activations.length === 0) return planUncalledClosure(fn, cx);
  const instructions = fn.instructions();
  const constants = [...fn.parameters, ...instructions].flatMap((value) => {
    const constant = value.usedBy.length > 0 ? onlyValueOf(value, activations, flow) : undefined;
    return constant ? { value, constant } : [];
  });
  const folded = new Set(constants.map(({ value }) => value));
  return [
    ...constants.map(
      ({ value, constant }) =>
        () =>
          replaceByConstant(fn, value, constant, cx),
    ),
    ...instructions.flatMap((instruction) =>
      instruction.is(Is) && folded.has(instruction)
        ? []
        : (planInstruction(instruction, activations, flow, cx) ?? []),
    ),
  ];
}

function planInstruction(
  instruction: Instruction,
  activations: readonly Activation[],
  flow: Flow,
  cx: PassContext,
): Planned | undefined {
  if (instruction.is(CallMethod)) {
    const [target, other] = flow.targets.get(instruction) ?? [];
    if (!target || other) return undefined;
    return () => callDirectly(instruction, target, `only ${target.name} is reached from here`, cx);
  }
  if (!(instruction.is(Is) || instruction.is(As) || instruction.is(NullCheck))) return undefined;
  const trials = trialsOf(instruction, flow.running(instruction, activations), flow);
  return trials.length > 0 ? decideCheck(instruction, trials, flow, cx) : undefined;
}

function planUncalledClosure(fn: IrFunction, cx: PassContext): Planned[] {
  const { first } = fn.entry;
  if (fn.kind === 'plain' || fn.isRoot || !first || first.is(Unreachable)) return [];
  return [() => cx.rewrite(fn, 'the closure is never called', (edit) => edit.cutFrom(first))];
}

function onlyValueOf(
  value: Instruction | Parameter,
  activations: readonly Activation[],
  flow: Flow,
): Constant | undefined {
  let only: Constant | undefined;
  for (const activation of activations) {
    for (const atom of flow.atomsOf(activation, value)) {
      const isDescriptor =
        value.type.kind === 'Descriptor' && atom.kind === 'type' && atom.value.kind === 'Interface';
      const constant =
        isDescriptor && atom.constant ? flow.module.constants.descriptor(atom.value) : atom.constant;
      if (!constant || (only && only !== constant)) return undefined;
      only = constant;
    }
  }
  // Erasure merges callers, so an erased type may seem to reach a reader that it never does.
  const { constants, types } = flow.module;
  return only === constants.null && !types.isSubtype(types.null, value.type) ? undefined : only;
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

function removeUnselectedMethods(flow: Flow, cx: PassContext): void {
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
    edit.redeclare(() => {
      for (const { cls, selector } of entries) module.removeMethod(cls, selector);
    }),
  );
}
