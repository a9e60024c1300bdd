/** Copies of functions for what a call knows of its arguments: the class of a typed list, or a constant. */

import type {
  ClassDef,
  Constant,
  Editor,
  Instruction,
  InstructionOf,
  IntrinsicRow,
  IrFunction,
  Parameter,
  PassContext,
  Value,
} from 'reifold/passes';
import {
  Allocate,
  at,
  blockOf,
  Call,
  CallMethod,
  exactClassOf,
  intrinsics,
  memoized,
  primitiveOf,
  Refine,
  sizeOf,
  unrefined,
} from 'reifold/passes';

/** An engine does these several times faster when their second input is a constant. */
const LIKES_CONSTANT: ReadonlySet<IntrinsicRow | undefined> = new Set([
  intrinsics['num.remainder'],
  intrinsics['int.shiftLeft'],
  intrinsics['int.shiftRightUnsigned'],
]);

/** A parameter is followed through this many calls that pass it on. */
const DEEPEST = 4;

/** What a loop would gain by knowing of a parameter. */
interface Wish {
  readonly constant: boolean;
  /** The calls of its methods that have several targets. */
  readonly calls: readonly InstructionOf<typeof CallMethod>[];
}

const NO_WISH: Wish = { constant: false, calls: [] };

/** For each parameter, what a copy takes for granted. */
type Knowledge = readonly (ClassDef | Constant | undefined)[];

export function sizeOfBody(fn: IrFunction): number {
  return fn.instructions().reduce((size, instruction) => size + sizeOf(instruction), 0);
}

/** Gives what is left of the budget. */
export function specializeArguments(cx: PassContext, budget: number): number {
  const wishes = new Wishes(cx);
  const copies = new Map<IrFunction, Map<string, IrFunction>>();
  const functions = [...cx.module.functions.values()];
  let left = budget;
  for (const fn of functions) {
    for (const call of [...fn.instructionsOf(Call)]) {
      const callee = call.data.function;
      const knowledge = call.inputs.map((input, index) => wishes.granted(callee, index, input));
      if (!knowledge.some(Boolean)) continue;
      const key = knowledge.flatMap((known, index) => (known ? `${index}=${labelOf(known)}` : [])).join();
      const known = memoized(copies, callee, () => new Map());
      const cost = known.has(key) ? 0 : sizeOfBody(callee);
      if (cost > left || (cost > 0 && known.size >= cx.option('copies'))) {
        cx.missed(call, `${callee.name} is not specialized: the copies would be over the budget`);
        continue;
      }
      cx.rewrite(call, `${callee.name} is copied for its arguments`, (edit) => {
        const copy = memoized(known, key, () => {
          const made = copyOf(callee, `${callee.name}#${key}`, knowledge, edit, cx);
          functions.push(made);
          return made;
        });
        left -= cost;
        edit.replaceWith(call, Call, { function: copy }, call.inputs, call.type);
      });
    }
  }
  return left;
}

function labelOf(known: ClassDef | Constant): string {
  return 'kind' in known ? `${primitiveOf(known)}` : known.name;
}

function copyOf(
  fn: IrFunction,
  name: string,
  knowledge: Knowledge,
  edit: Editor,
  cx: PassContext,
): IrFunction {
  const copy = edit.cloneFunction(fn, name).function;
  for (const [index, known] of knowledge.entries()) {
    if (!known) continue;
    const parameter = at(copy.parameters, index);
    const users = new Set(parameter.usedBy);
    const start = copy.entry.first ?? copy.entry.terminator;
    const value = 'kind' in known ? known : edit.refine(start, parameter, cx.types.rawType(known));
    for (const user of users) {
      for (const [position, input] of user.inputs.entries())
        if (input === parameter) edit.setInput(user, position, value);
    }
  }
  return copy;
}

class Wishes {
  readonly #cx: PassContext;
  readonly #inLoops = new Map<Parameter, Wish>();
  readonly #anywhere = new Map<Parameter, Wish>();
  readonly #usesArrays = new Map<IrFunction, boolean>();

  constructor(cx: PassContext) {
    this.#cx = cx;
  }

  /** What the argument tells the callee that it wishes to know. */
  granted(callee: IrFunction, index: number, argument: Value): ClassDef | Constant | undefined {
    const cx = this.#cx;
    const parameter = at(callee.parameters, index);
    const origin = unrefined(argument);
    if (origin.kind === 'constant') {
      const number = primitiveOf(origin);
      const isFit =
        typeof number === 'number' && number > 0 && cx.types.isSubtype(origin.type, parameter.type);
      return isFit && this.#wishOf(parameter, false, 0).constant ? origin : undefined;
    }
    if (argument.type === parameter.type && !origin.is(Allocate)) return undefined;
    const cls = exactClassOf(cx, argument);
    if (!cls || cls.isNative || cls.typeParameters.length > 0) return undefined;
    if (!cx.types.isSubtype(cx.types.rawType(cls), parameter.type)) return undefined;
    const gains = this.#wishOf(parameter, false, 0).calls.some((call) => {
      const target = cx.module.lookUp(cls, call.data.selector);
      return target && memoized(this.#usesArrays, target, () => usesTypedArray(target));
    });
    return gains ? cls : undefined;
  }

  #wishOf(parameter: Parameter, isInLoop: boolean, depth: number): Wish {
    if (depth > DEEPEST) return NO_WISH;
    return memoized(isInLoop ? this.#anywhere : this.#inLoops, parameter, () => {
      const cx = this.#cx;
      const repeats = (user: Instruction): boolean =>
        isInLoop || cx.loops(blockOf(user).function).loopOf(blockOf(user)) !== undefined;
      let constant = false;
      const calls = new Set<InstructionOf<typeof CallMethod>>();
      const values: (Parameter | Instruction)[] = [parameter];
      for (const value of values) {
        for (const user of value.usedBy) {
          if (user.op === Refine) values.push(user);
          else if (user.is(CallMethod)) {
            if (user.input(0) === value && cx.hierarchy.targetsOf(user).size > 1 && repeats(user))
              calls.add(user);
          } else if (user.is(Call)) {
            const passed = at(user.data.function.parameters, user.inputs.indexOf(value));
            const wish = this.#wishOf(passed, repeats(user), depth + 1);
            constant ||= wish.constant;
            for (const call of wish.calls) calls.add(call);
          } else
            constant ||= LIKES_CONSTANT.has(user.data.intrinsic) && user.input(1) === value && repeats(user);
        }
      }
      return { constant, calls: [...calls] };
    });
  }
}

function usesTypedArray(fn: IrFunction): boolean {
  return fn.instructions().some(({ data }) => data.intrinsic?.inputs[0] === 'NativeArray');
}
