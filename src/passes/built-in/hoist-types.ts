/**
 * Builds a run-time type once, outside the closure or the recursion that would build it on each call.
 *
 *   () => Box<T>()                              =>    t = Box<T>; () => Box(t)
 *   walk<T>(n) { Box<T>(); walk<T>(n - 1); }    =>    walk<T>(n, t) { Box(t); walk<T>(n - 1, t); }
 *
 * The type must come from captures, or from parameters that the recursion passes on unchanged. It must be built by
 * every call of the closure, or by every call that recurses. Methods that share a selector, and calls in a `try`, stay.
 */
import type { CallFamily, Instruction, IrFunction, NewParameter, PassContext, Value } from 'reifold/passes';
import {
  argumentsOf,
  at,
  blockOf,
  callFamilies,
  definePass,
  isGuarded,
  isTypeInstruction,
  postDominators,
  rebuildType,
  sourcesOfType,
  TypeInfoExpression,
  unrefined,
} from 'reifold/passes';

export default definePass({
  name: 'hoist-types',
  summary: 'builds run-time types outside the closures and recursions that repeat them',
  bestAfter: { erase: 'it cannot erase a type that is passed as an ordinary value' },
  runOnModule(_module, cx) {
    // Inner closures come last in a module, and what leaves one may then leave the closure around it.
    for (const family of cx.get(callFamilies).toReversed()) {
      if (family.obstacle || family.selectors.length > 0) continue;
      const builds = hoistableBuilds(family, cx);
      if (builds.length > 0) hoist(family, builds, cx);
    }
  },
});

function hoistableBuilds({ functions, sites }: CallFamily, cx: PassContext): Instruction[] {
  const fn = at(functions, 0);
  const recursive = sites.filter((site) => blockOf(site).function === fn);
  const outer = sites.filter((site) => !recursive.includes(site));
  const isClosure = fn.kind !== 'plain';
  if (isClosure === recursive.length > 0 || outer.length === 0 || outer.some(isGuarded)) return [];

  const isInvariant = (source: Value): boolean => {
    if (source.kind !== 'parameter') return false;
    const index = fn.parameters.indexOf(source);
    if (isClosure && !source.isCaptured) return false;
    // Null stands for a type that this caller knows to be unobserved.
    if (outer.some((site) => argumentsOf(site)[index] === cx.constants.null)) return false;
    return recursive.every((call) => unrefined(call.input(index)) === source);
  };
  const isRepeated = (build: Instruction): boolean =>
    isClosure
      ? cx.get(postDominators, fn).postDominates(blockOf(build), fn.entry)
      : recursive.some((call) => alwaysRunsWith(build, call, fn, cx));
  const canLeave = (build: Instruction): boolean => {
    const sources = [...sourcesOfType(build)];
    return !isGuarded(build) && sources.length > 0 && sources.every(isInvariant) && isRepeated(build);
  };
  const builds = new Set<Instruction>([...fn.instructionsOf(TypeInfoExpression)].filter(canLeave));
  return [...builds].filter(({ usedBy }) => usedBy.some((user) => !builds.has(user)));
}

function alwaysRunsWith(build: Instruction, call: Instruction, fn: IrFunction, cx: PassContext): boolean {
  const [home, other] = [blockOf(build), blockOf(call)];
  return cx.dominators(fn).dominates(home, other) || cx.get(postDominators, fn).postDominates(home, other);
}

function hoist(family: CallFamily, builds: readonly Instruction[], cx: PassContext): void {
  const fn = at(family.functions, 0);
  const { parameters } = fn;
  const isCaptured = fn.kind !== 'plain';
  const place = isCaptured ? parameters.filter((each) => each.isCaptured).length : parameters.length;
  cx.rewrite(at(builds, 0), `every call of ${fn.name} builds the same type`, (edit) => {
    const given = new Map<Instruction, Map<Value, Value>>();
    for (const site of family.sites)
      given.set(site, new Map(argumentsOf(site).map((value, index) => [at(parameters, index), value])));
    const added = builds.map(
      (build): NewParameter => ({
        name: 'type',
        type: build.type,
        isCaptured,
        argumentAt: (site) =>
          blockOf(site).function === fn
            ? build
            : rebuildType(edit, cx.types, build, site, (source) => given.get(site)?.get(source) ?? source),
      }),
    );
    edit.changeSignature(family, [...parameters.slice(0, place), ...added, ...parameters.slice(place)]);
    for (const [index, build] of builds.entries()) edit.replaceUses(build, at(fn.parameters, place + index));
    // What only these builds needed goes too, so that `prune-parameters` sees the captures that are left over.
    const unused = [...builds];
    for (const next of unused) {
      if (!next.block || next.usedBy.length > 0 || isGuarded(next)) continue;
      edit.remove(next);
      for (const input of next.inputs)
        if (input.kind === 'instruction' && isTypeInstruction(input)) unused.push(input);
    }
  });
}
