import type { Constant } from '../../ir/constants.ts';
import type { IrFunction } from '../../ir/function.ts';
import { Helper } from '../../ir/helpers.ts';
import type { Instruction, Parameter, Value } from '../../ir/instruction.ts';
import type { Module } from '../../ir/module.ts';
import { Closure } from '../../ir/ops/index.ts';
import type { Selector } from '../../ir/selector.ts';
import { closureParts } from '../../ir/values.ts';
import { at } from '../../support/fault.ts';
import { type CallFamily, callFamilies } from '../framework/call-families.ts';
import type { PassContext } from '../framework/context.ts';
import type { Editor } from '../framework/editor.ts';
import { definePass } from '../framework/pass.ts';

/**
 * Removes the parameters and captures that nothing uses, and those that always get the same constant.
 *
 *   function Stack.map(%this, type %R, %f)             function Stack.map(%this, %f)
 *   %ys = CallMethod Stack.map<1>(1) %xs, null, %f  =>  %ys = CallMethod Stack.map(1) %xs, %f
 *
 * The methods that share a selector change together. Receivers stay, and so do the parameters of roots,
 * of helpers and of closures, whose callers are not known.
 */
export const pruneParameters = definePass({
  name: 'prune-parameters',
  summary: 'removes the parameters and captures that are unused or always the same constant',
  bestAfter: { erase: 'erasure leaves type parameters unused' },
  runOnModule(module, cx) {
    const helpers = new Set<string>(Object.values(Helper));
    const { families, selectors } = callFamilies(module);
    for (const family of families) {
      // A tear-off is compared by its captures.
      const isFixed = (fn: IrFunction): boolean => fn.isRoot || fn.kind === 'tearOff' || helpers.has(fn.name);
      if (family.functions.some(isFixed) || family.sites.length === 0) continue;
      const [{ parameters } = { parameters: [] }] = family.functions;
      const dropped = [...parameters.keys()].filter((position) => isNeedless(family, position));
      if (dropped.length > 0) drop(family, dropped, selectors, cx);
    }
  },
});

function inputIndex(site: Instruction, position: number): number {
  return site.is(Closure) ? 1 + closureParts(site).defaults.length + position : position;
}

function sharedConstant({ sites }: CallFamily, position: number): Constant | undefined {
  const [first, ...rest] = sites.map((site): Value => site.input(inputIndex(site, position)));
  return first?.kind === 'constant' && rest.every((value) => value === first) ? first : undefined;
}

function isNeedless(family: CallFamily, position: number): boolean {
  const { kind, parameters } = at(family.functions, 0);
  const { isCaptured, role } = at(parameters, position);
  if (kind === 'plain' ? role === 'receiver' : !isCaptured) return false;
  if (family.selectors.some(({ access }) => access !== 'method')) return false;
  if (family.functions.every((fn) => at(fn.parameters, position).usedBy.length === 0)) return true;
  const constant = sharedConstant(family, position);
  // Null may not stand where a parameter is declared to be an object, even in code that never runs.
  return (
    constant !== undefined &&
    role !== 'receiver' &&
    family.functions.every((fn) => fits(constant, at(fn.parameters, position)))
  );
}

function fits(constant: Constant, { type }: Parameter): boolean {
  return !(constant.info.kind === 'primitive' && constant.info.value === null) || type.kind !== 'Interface';
}

function drop(family: CallFamily, dropped: readonly number[], taken: Set<Selector>, cx: PassContext): void {
  const { module } = cx;
  const renamed = new Map(
    family.selectors.map((selector) => [selector, narrowed(module, selector, dropped)]),
  );
  const fresh = new Set(renamed.values());
  if (fresh.size < renamed.size || [...fresh].some((selector) => taken.has(selector))) return;
  for (const selector of fresh) taken.add(selector);

  const first = at(family.functions, 0);
  cx.rewrite(first, `${dropped.length} of its parameters are unused or constant`, (edit) => {
    for (const position of dropped) {
      const constant = sharedConstant(family, position);
      if (constant)
        for (const fn of family.functions) edit.replaceUses(at(fn.parameters, position), constant);
    }
    for (const site of family.sites) dropArguments(site, dropped, renamed, edit);
    edit.prune(() => {
      for (const fn of family.functions) dropParameters(fn, dropped);
      for (const { cls, selector, entry } of family.entries) {
        module.removeMethod(cls, selector);
        module.setMethod(cls, renamed.get(selector) ?? selector, entry);
      }
    });
  });
}

function narrowed(module: Module, selector: Selector, dropped: readonly number[]): Selector {
  const { typeCount, positionalCount, names } = selector.shape;
  const kept = (first: number, count: number): number =>
    count - dropped.filter((position) => position >= first && position < first + count).length;
  const shape = {
    typeCount: kept(1, typeCount),
    positionalCount: kept(1 + typeCount, positionalCount),
    names: names.filter((_, index) => !dropped.includes(1 + typeCount + positionalCount + index)),
  };
  return module.selector({ ...selector, shape });
}

function dropArguments(
  site: Instruction,
  dropped: readonly number[],
  renamed: ReadonlyMap<Selector, Selector>,
  edit: Editor,
): void {
  const indexes = dropped.map((position) => inputIndex(site, position));
  const inputs = site.inputs.filter((_, index) => !indexes.includes(index));
  const { selector } = site.data;
  edit.replaceWith(
    site,
    site.op,
    selector ? { ...site.data, selector: renamed.get(selector) } : site.data,
    inputs,
  );
}

function dropParameters(fn: IrFunction, dropped: readonly number[]): void {
  const inScope = fn.variablesInScope();
  fn.parameters = fn.parameters.filter((_, position) => !dropped.includes(position));
  const stillInScope = fn.variablesInScope();
  fn.outerVariables = [
    ...fn.outerVariables,
    ...inScope.filter((variable) => !stillInScope.includes(variable)),
  ];
}
