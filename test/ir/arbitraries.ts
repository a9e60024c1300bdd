import fc from 'fast-check';
import type { ClassDef, TypeVariable } from '../../src/ir/types/declarations.ts';
import type { TypeStore } from '../../src/ir/types/store.ts';
import { functionType } from '../../src/ir/types/substitution.ts';
import type { Type } from '../../src/ir/types/type.ts';

export const QUICK = { seed: 1, numRuns: 200 };

/** Types of every kind that the language has, over the given classes and variables. */
export function arbitraryType(
  types: TypeStore,
  classes: readonly ClassDef[],
  variables: readonly TypeVariable[] = [],
  depth = 3,
): fc.Arbitrary<Type> {
  const { dynamic, never, object, num, int, string } = types;
  const simple = [dynamic, types.void, never, types.null, object, num, int, string, types.function];
  const leaf = fc.constantFrom<Type>(...simple, ...variables.map(({ type }) => type));
  if (depth === 0) return leaf;
  const inner = arbitraryType(types, classes, variables, depth - 1);
  const signature = (own: TypeVariable[], part: fc.Arbitrary<Type>) =>
    fc
      .tuple(
        part,
        fc.array(part, { maxLength: 2 }),
        fc.constantFrom('plain', 'optional', 'named', 'required'),
        part,
      )
      .map(([result, first, last, extra]) =>
        functionType(types, own, {
          result,
          positional: last === 'optional' ? [...first, extra] : first,
          requiredCount: first.length,
          named:
            last === 'named' || last === 'required'
              ? [{ name: 'x', type: extra, required: last === 'required' }]
              : [],
        }),
      );
  const own = types.newVariable('G', depth % 2 === 0 ? num : undefined);
  return fc.oneof(
    leaf,
    inner.map((type) => types.nullable(type)),
    fc
      .tuple(fc.constantFrom(...classes), inner, inner)
      .map(([cls, ...parts]) => types.interface(cls, parts.slice(0, cls.typeParameters.length))),
    fc
      .tuple(fc.array(inner, { maxLength: 2 }), fc.array(inner, { maxLength: 1 }))
      .map(([positional, named]) =>
        types.tuple(
          positional,
          named.map((type) => ({ name: 'n', type })),
        ),
      ),
    signature([], inner),
    signature([own], arbitraryType(types, classes, [...variables, own], depth - 1)),
  );
}
