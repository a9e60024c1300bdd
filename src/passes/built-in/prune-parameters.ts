import type { CallFamily, Constant, Parameter, TypeStore } from 'reifold/passes';
import { argumentsOf, at, callFamilies, definePass, saysAsMuch } from 'reifold/passes';

/**
 * Removes the parameters and captures that nothing uses, and those that always get the same constant.
 *
 *   function Stack.map(%this, type %R, %f)             function Stack.map(%this, %f)
 *   %ys = CallMethod Stack.map<1>(1) %xs, null, %f  =>  %ys = CallMethod Stack.map(1) %xs, %f
 *
 * The methods that share a selector change together. Receivers stay, and so do the parameters of roots,
 * of helpers and of closures, whose callers are not known.
 */
export default definePass({
  name: 'prune-parameters',
  summary: 'removes the parameters and captures that are unused or always the same constant',
  bestAfter: { erase: 'erasure leaves type parameters unused' },
  runOnModule(_module, cx) {
    for (const family of cx.get(callFamilies)) {
      if (family.obstacle || family.sites.length === 0) continue;
      const first = at(family.functions, 0);
      const dropped = [...first.parameters.keys()].filter((position) =>
        isNeedless(cx.types, family, position),
      );
      if (dropped.length === 0) continue;
      cx.rewrite(first, `${dropped.length} of its parameters are unused or constant`, (edit) => {
        for (const position of dropped) {
          const constant = sharedConstant(family, position);
          if (constant)
            for (const fn of family.functions) edit.replaceUses(at(fn.parameters, position), constant);
        }
        edit.changeSignature(
          family,
          first.parameters.filter((_, position) => !dropped.includes(position)),
        );
      });
    }
  },
});

function sharedConstant({ sites }: CallFamily, position: number): Constant | undefined {
  const [first, ...rest] = sites.map((site) => argumentsOf(site)[position]);
  return first?.kind === 'constant' && rest.every((value) => value === first) ? first : undefined;
}

function isNeedless(types: TypeStore, family: CallFamily, position: number): boolean {
  const { kind, parameters } = at(family.functions, 0);
  const { isCaptured, role } = at(parameters, position);
  if (kind === 'plain' ? role === 'receiver' : !isCaptured) return false;
  if (family.selectors.some(({ access }) => access !== 'method')) return false;
  if (family.functions.every((fn) => at(fn.parameters, position).usedBy.length === 0)) return true;
  const constant = sharedConstant(family, position);
  return (
    constant !== undefined &&
    role !== 'receiver' &&
    family.functions.every((fn) => fits(types, constant, at(fn.parameters, position)))
  );
}

/** Code that never runs must verify too, such as a method that only shares its selector with those that are called. */
function fits(types: TypeStore, constant: Constant, { type, role, usedBy }: Parameter): boolean {
  if (constant.info.kind === 'primitive' && constant.info.value === null) return type.kind !== 'Interface';
  return role === 'type' || usedBy.length === 0 || saysAsMuch(types, constant, type);
}
