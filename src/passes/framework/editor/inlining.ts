/** The mechanics of inlining one call. Whether it pays is for a pass to decide. */

import { SymbolicTypes } from '../../../ir/analysis/symbolic-types.ts';
import type { Block } from '../../../ir/block.ts';
import { blockOf } from '../../../ir/block.ts';
import type { CallSite } from '../../../ir/call-sites.ts';
import { Cloner } from '../../../ir/clone.ts';
import { needsGuard } from '../../../ir/effects.ts';
import type { Value } from '../../../ir/instruction.ts';
import { Instruction } from '../../../ir/instruction.ts';
import { Guard, Jump, Refine, Return } from '../../../ir/ops/index.ts';
import type { TypeVariable } from '../../../ir/types/declarations.ts';
import { closedBound } from '../../../ir/types/narrowing.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import type { TypeRange } from '../../../ir/types/substitution.ts';
import { approximate } from '../../../ir/types/substitution.ts';
import type { Type } from '../../../ir/types/type.ts';
import { isGuarded, phiInputs } from '../../../ir/values.ts';
import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import { once } from '../../../support/once.ts';
import type { InlinedCall, Span } from '../../../support/source.ts';
import { addPhiInputs, type ControlFlowEditor } from './control-flow.ts';
import type { Repairs } from './repairs.ts';

/** Puts a copy of the callee's body in the place of a call, and gives the copied instructions in order. */
export function spliceBody(site: CallSite, edit: ControlFlowEditor): Instruction[] {
  const { call, callee } = site;
  const { types } = callee.module;
  const type = typeTranslation(types, site);
  const clone = new Cloner({
    values: bindParameters(site, type, types, edit),
    type,
    span: spanTranslation(site),
  });
  if (callee.entry.terminator.is(Return) && !isGuarded(call)) {
    for (const original of callee.entry.instructions()) {
      const inputs = original.inputs.map((input) => clone.valueOf(input));
      if (original.is(Return)) edit.replace(call, at(inputs, 0));
      else blockOf(call).insert(clone.copyInstruction(original, inputs), call);
    }
  } else spliceGraph(site, clone, types, edit);
  return [...clone.instructions.values()].filter(({ block }) => block);
}

function bindParameters(
  site: CallSite,
  translate: (type: Type) => Type,
  types: TypeStore,
  edit: ControlFlowEditor,
): Map<Value, Value> {
  const values = new Map<Value, Value>();
  for (const [index, parameter] of site.callee.parameters.entries()) {
    if (parameter.usedBy.length === 0) continue;
    const argument = at(site.arguments, index);
    const type = translate(parameter.type);
    const isWholeDouble =
      argument.kind === 'constant' && argument.type === types.int && type === types.double;
    const fits = isWholeDouble || types.isSubtype(argument.type, type);
    values.set(parameter, fits ? argument : edit.insert(site.call, Refine, { type }, [argument]));
  }
  return values;
}

function spliceGraph(
  { call, callee }: CallSite,
  clone: Cloner,
  types: TypeStore,
  edit: ControlFlowEditor,
): void {
  const end = (block: Block, op: typeof Jump | typeof Guard, ...successors: Block[]): void => {
    block.insert(new Instruction(op, {}, [], types.void, call.span));
    for (const successor of successors) block.addSuccessor(successor);
  };
  const handler = isGuarded(call) ? blockOf(call).successor(1) : undefined;
  const handlerInputs = handler ? phiInputs(blockOf(call), handler) : [];
  const [before, after] = cutBefore(call, edit.repairs);
  // A handler of the callee must not cover the code before the call.
  const start = callee.entry.terminator.is(Guard) ? before.function.newBlock() : before;
  if (start !== before) end(before, Jump, start);
  clone.copyBlocks(callee.blocks(), before.function, start);

  const exits = [...clone.blocks.values()].filter(({ terminator }) => terminator.is(Return));
  const results = exits.map(({ terminator }) => terminator.input(0));
  for (const exit of exits) {
    exit.remove(exit.terminator);
    if (handler || exits.length > 1) end(exit, Jump, after);
    else {
      // The only way out runs on into the caller's code, which saves a block that would only be merged.
      while (exit.last) after.insert(exit.last, after.first);
      exit.givePredecessorsTo(after);
    }
  }
  if (handler) {
    // Last first, so that each instruction moves once.
    for (const copy of [...clone.instructions.values()].reverse()) {
      if (!copy.next || !needsGuard(copy.effects) || isGuarded(copy)) continue;
      const block = blockOf(copy);
      end(block, Guard, block.splitBefore(copy.next), handler);
      addPhiInputs(handler, handlerInputs);
    }
    edit.replaceWith(after.terminator, Jump, {}, []);
    after.removeSuccessor(handler);
  }
  const [only, other] = results;
  if (only) edit.replace(call, other ? edit.insertPhi(after, results, call.type) : only);
  edit.repairs.removeIfCutOff(
    [after, ...(handler ? [handler] : [])].filter((block) => !only || block.predecessors.length === 0),
  );
}

/**
 * Cuts a block in two, with no edge between the halves. Calls are mostly inlined in order, so moving the first half
 * keeps a long block linear. The entry has to stay first, and so has a block that a repair may name.
 */
function cutBefore(position: Instruction, repairs: Repairs): [before: Block, after: Block] {
  const block = blockOf(position);
  if (block === block.function.entry || repairs.isPending) return [block, block.splitBefore(position)];
  const head = block.function.newBlock();
  while (block.first && block.first !== position) head.insert(block.first);
  block.givePredecessorsTo(head);
  repairs.noteSplit(block, head);
  return [head, block];
}

/**
 * Translates the callee's types into the caller's. A variable stands for one run-time type, so it
 * becomes what the call passes where the caller has a name for exactly that, and is widened elsewhere.
 */
function typeTranslation(types: TypeStore, site: CallSite): (type: Type) => Type {
  const ranges = once(() => rangesAt(types, site));
  const rangeOf = (variable: TypeVariable): TypeRange =>
    memoized(ranges(), variable, () => ({ lower: types.never, upper: closedBound(types, variable) }));
  const done = new Map<Type, Type>();
  return (type) =>
    type.hasVariables ? memoized(done, type, () => approximate(types, type, 'upper', rangeOf)) : type;
}

function rangesAt(types: TypeStore, site: CallSite): Map<TypeVariable, TypeRange> {
  const symbolic = new SymbolicTypes(site.callee.module);
  const ranges = new Map<TypeVariable, TypeRange>();
  const record = (variable: TypeVariable, passed: Type): void => {
    const upper = symbolic.staticBound(passed);
    // The callee's code relies on the bound, which a widened argument may no longer show.
    if (types.isSubtype(upper, closedBound(types, variable)))
      ranges.set(variable, { lower: upper === passed ? upper : types.never, upper });
  };
  for (const [index, { role, type, variable }] of site.callee.parameters.entries()) {
    const argument = at(site.arguments, index);
    if (variable) record(variable, symbolic.denotedBy(argument));
    if (role !== 'receiver' || type.kind !== 'Interface' || !type.hasVariables) continue;
    for (const [position, passed] of symbolic.viewOf(argument, type.class).arguments.entries()) {
      record(at(type.class.typeParameters, position), passed);
    }
  }
  return ranges;
}

/** Adds the call to the chain of calls in each span, from which stack traces are made. */
function spanTranslation({ call, callee }: CallSite): (span: Span | undefined) => Span | undefined {
  const chains = new Map<InlinedCall | undefined, InlinedCall>();
  const translate = (span: Span | undefined): Span | undefined => {
    if (!span) return call.span;
    const inlinedAt = memoized(chains, span.inlinedAt, () =>
      span.inlinedAt
        ? { ...span.inlinedAt, span: translate(span.inlinedAt.span) }
        : {
            callee: callee.name,
            sourceName: callee.sourceName,
            isHiddenInTraces: callee.isHiddenInTraces,
            declaration: callee.span,
            span: call.span,
          },
    );
    return { file: span.file, start: span.start, end: span.end, focus: span.focus, inlinedAt };
  };
  return translate;
}
