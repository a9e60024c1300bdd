/** Changes the parameters of functions together with their calls. */

import { checkType, checkValue, refuse } from '../../../ir/argument-checks.ts';
import { freeName } from '../../../ir/builder/module-builder.ts';
import type { IrFunction } from '../../../ir/function.ts';
import { Helper } from '../../../ir/helpers.ts';
import type { Value } from '../../../ir/instruction.ts';
import { type Instruction, Parameter } from '../../../ir/instruction.ts';
import type { Module } from '../../../ir/module.ts';
import { Closure } from '../../../ir/ops/index.ts';
import type { Selector, Shape } from '../../../ir/selector.ts';
import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { Type } from '../../../ir/types/type.ts';
import { closureParts } from '../../../ir/values.ts';
import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type { ModuleAnalysis } from '../analysis.ts';
import { defineAnalysis } from '../analysis.ts';
import type { InstructionEditor } from './instructions.ts';

/** An entry of a method table. */
export interface MethodEntry {
  readonly cls: ClassDef;
  readonly selector: Selector;
  readonly entry: IrFunction;
}

/** Functions whose parameters must stay alike because selectors link them, with all that names them. */
export interface CallFamily {
  readonly functions: readonly IrFunction[];
  readonly selectors: readonly Selector[];
  readonly entries: readonly MethodEntry[];
  /** `Call`, `CallMethod` and `Closure` instructions. */
  readonly sites: readonly Instruction[];
  /** Why its parameters cannot change, if they cannot. */
  readonly obstacle: string | undefined;
}

/** A parameter to add. */
export interface NewParameter {
  readonly name?: string;
  readonly type: Type;
  /** Makes it a capture of a closure, whose `Closure` instructions then count as the calls. */
  readonly isCaptured?: boolean;
  /** What a call passes for it. This may insert instructions before the call. */
  argumentAt(call: Instruction): Value;
}

/** The family of every function. */
export const callFamilies: ModuleAnalysis<readonly CallFamily[]> = defineAnalysis({
  name: 'call-families',
  runOnModule: findFamilies,
});

function findFamilies(module: Module): CallFamily[] {
  const sites = new Map<IrFunction | Selector, Instruction[]>();
  const entries = new Map<IrFunction | Selector, MethodEntry[]>();
  for (const fn of module.functions.values()) {
    for (const instruction of fn.instructions()) {
      const { selector, function: callee = selector } = instruction.data;
      if (callee) memoized(sites, callee, () => []).push(instruction);
    }
  }
  for (const cls of module.allClasses()) {
    for (const [selector, entry] of module.methodsOf(cls)) {
      for (const key of [selector, entry]) memoized(entries, key, () => []).push({ cls, selector, entry });
    }
  }

  const families: CallFamily[] = [];
  const placed = new Set<IrFunction>();
  for (const start of module.functions.values()) {
    if (placed.has(start)) continue;
    const functions = new Set([start]);
    const linking = new Set<Selector>();
    for (const fn of functions) {
      placed.add(fn);
      for (const { selector } of entries.get(fn) ?? []) {
        if (!linking.has(selector)) for (const { entry } of entries.get(selector) ?? []) functions.add(entry);
        linking.add(selector);
      }
    }
    families.push({
      functions: [...functions],
      selectors: [...linking],
      entries: [...linking].flatMap((selector) => entries.get(selector) ?? []),
      sites: [...functions, ...linking].flatMap((key) => sites.get(key) ?? []),
      obstacle: [...functions].map(obstacleIn).find((obstacle) => obstacle),
    });
  }
  return families;
}

const HELPERS: ReadonlySet<string> = new Set(Object.values(Helper));

function obstacleIn({ name, isRoot, kind }: IrFunction): string | undefined {
  if (isRoot) return `${name} is a root, so not all its callers are known`;
  if (HELPERS.has(name)) return `instructions call ${name} without a Call`;
  return kind === 'tearOff' ? `${name} is a tear-off, which is compared by its captures` : undefined;
}

/** What a `Call`, a `CallMethod` or a `Closure` gives to each parameter. A `Closure` gives only the captures. */
export function argumentsOf(site: Instruction): readonly Value[] {
  return site.is(Closure) ? closureParts(site).captures : site.inputs;
}

/** The position of an old parameter, or a new one. */
type Source = number | NewParameter;

export function changeParameters(
  module: Module,
  family: CallFamily,
  parameters: readonly (Parameter | NewParameter)[],
  edit: InstructionEditor,
): void {
  const sources = parameters.map((parameter) => sourceOf(parameter, family));
  checkChange(family, sources);
  const selectors = new Map<Selector | undefined, Selector>();
  for (const selector of family.selectors) {
    const shape = shapeAfter(selector.shape, sources);
    const named = (name: string): Selector => module.selector({ ...selector, name, shape });
    const isTaken = (other: Selector): boolean =>
      other !== selector &&
      ([...selectors.values()].includes(other) ||
        module.allClasses().some((cls) => module.methodsOf(cls).has(other)));
    selectors.set(selector, named(freeName(selector.name, (name) => isTaken(named(name)))));
  }
  // All new arguments come first: one may be the result of another call of the family.
  for (const site of family.sites) {
    for (const source of sources) {
      if (typeof source === 'number') continue;
      const argument = source.argumentAt(site);
      checkValue(CALLER, "the result of 'argumentAt'", argument);
      edit.addInput(site, argument);
    }
  }
  const added = sources.filter((source) => typeof source !== 'number');
  const { kind, parameters: old } = at(family.functions, 0);
  const oldCount = kind === 'plain' ? old.length : old.filter(({ isCaptured }) => isCaptured).length;
  for (const site of family.sites) {
    const leading = site.inputs.slice(0, site.inputs.length - oldCount - added.length);
    const given = site.inputs.slice(leading.length);
    const inputs = [
      ...leading,
      ...sources.flatMap((source) => {
        if (typeof source !== 'number') return at(given, oldCount + added.indexOf(source));
        return source < oldCount ? at(given, source) : [];
      }),
    ];
    const selector = selectors.get(site.data.selector);
    edit.replaceWith(site, site.op, selector ? { ...site.data, selector } : site.data, inputs);
  }
  for (const fn of family.functions) setParameters(fn, sources);
  for (const { cls, selector } of family.entries) module.removeMethod(cls, selector);
  for (const { cls, selector, entry } of family.entries)
    module.setMethod(cls, selectors.get(selector) ?? selector, entry);
}

const CALLER = 'edit.changeSignature';

function sourceOf(parameter: Parameter | NewParameter, { functions }: CallFamily): Source {
  if (parameter instanceof Parameter) {
    const owner = functions.find(({ parameters }) => parameters.includes(parameter));
    return (
      owner?.parameters.indexOf(parameter) ??
      refuse(CALLER, `the parameter '${parameter.name}' belongs to another function`)
    );
  }
  if (typeof parameter?.argumentAt !== 'function')
    refuse(CALLER, "a new parameter needs a 'type' and an 'argumentAt(call)'");
  checkType(CALLER, parameter.type);
  return parameter;
}

function checkChange({ functions, selectors, obstacle }: CallFamily, sources: readonly Source[]): void {
  if (obstacle) refuse(CALLER, obstacle);
  const accessor = selectors.find(({ access }) => access !== 'method');
  if (accessor) refuse(CALLER, `'${accessor.name}' is a ${accessor.access}, whose shape is fixed`);
  const { name, kind, parameters } = at(functions, 0);
  const called = [...parameters.keys()].filter((position) => !at(parameters, position).isCaptured);
  const calledAfter = sources.filter((source) =>
    typeof source === 'number' ? called.includes(source) : !source.isCaptured,
  );
  if (kind === 'plain' && calledAfter.length < sources.length)
    refuse(CALLER, `${name} is no closure, so it has no captures`);
  if (kind !== 'plain' && calledAfter.join() !== called.join())
    refuse(CALLER, `the calls of the closure ${name} are not known, so only its captures can change`);
  if (selectors.length > 0 && sources[0] !== 0)
    refuse(CALLER, `${name} is a method, so its receiver must stay first`);
}

/** A new parameter is a positional one. */
function shapeAfter({ typeCount, positionalCount, names }: Shape, sources: readonly Source[]): Shape {
  const isKept = (position: number): boolean => sources.includes(position);
  const keptNames = names.filter((_, index) => isKept(1 + typeCount + positionalCount + index));
  const keptTypes = sources.filter(
    (source) => typeof source === 'number' && source >= 1 && source <= typeCount,
  ).length;
  return {
    typeCount: keptTypes,
    positionalCount: sources.length - 1 - keptTypes - keptNames.length,
    names: keptNames,
  };
}

function setParameters(fn: IrFunction, sources: readonly Source[]): void {
  const used = fn.parameters.find(({ usedBy }, position) => usedBy.length > 0 && !sources.includes(position));
  if (used)
    refuse(
      CALLER,
      `${fn.name} still uses its parameter ${fn.parameters.indexOf(used) + 1}; give its users another value first`,
    );
  const inScope = fn.variablesInScope();
  fn.parameters = sources.map((source) =>
    typeof source === 'number'
      ? at(fn.parameters, source)
      : new Parameter({ role: 'value', name: source.name, type: source.type, isCaptured: source.isCaptured }),
  );
  const stillInScope = fn.variablesInScope();
  fn.outerVariables = [
    ...fn.outerVariables,
    ...inScope.filter((variable) => !stillInScope.includes(variable)),
  ];
}
