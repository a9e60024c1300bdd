/** A *space* is a set of values that a pattern is sure to match, or to throw on. It may leave some out. Its types are reified. */
import type { TypeStore } from '../../../../ir/types/store.ts';
import type { Type } from '../../../../ir/types/type.ts';
import { identityOf } from '../../../constants/properties.ts';
import type { Declarations } from '../../../declarations/declarations.ts';
import type { ConstantValue } from '../../../tree/values.ts';
import { fieldNamesOf } from '../../expressions/records.ts';

/** Whatever it is matched against, or else the values that have one of these shapes. */
export type Space = 'anything' | readonly Shape[];

export interface Shape {
  readonly type: Type;
  readonly excludesNull: boolean;
  readonly restriction: Restriction | undefined;
  /** By a key that tells the member apart from all others. */
  readonly properties: ReadonlyMap<string, Property>;
}

export type Restriction = { readonly kind: 'constant'; readonly value: ConstantValue } | Length;

/** A list has `head + tail` elements, or more if `hasRest`. */
export interface Length {
  readonly kind: 'length';
  readonly head: number;
  readonly tail: number;
  readonly hasRest: boolean;
}

export type Access =
  /** An extension's getter has no `selector`. */
  | { readonly kind: 'getter'; readonly name: string; readonly selector: string | undefined }
  /** An element of a list, counted from either end. */
  | { readonly kind: 'head' | 'tail'; readonly index: number }
  | { readonly kind: 'rest' };

export interface Property {
  readonly access: Access;
  readonly type: Type;
  readonly space: Space;
}

/** The values of `type` that have these properties, for a pattern that is matched against a `matched`. */
export function typeSpace(
  declarations: Declarations,
  matched: Type,
  type: Type,
  properties: ReadonlyMap<string, Property> = new Map(),
): Space {
  const isOpen = [...properties.values()].every(({ space }) => space === 'anything');
  if (isOpen && declarations.isReifiedSubtype(matched, type)) return 'anything';
  return [
    {
      type: declarations.reified(type),
      excludesNull: false,
      restriction: undefined,
      properties: isOpen ? new Map() : properties,
    },
  ];
}

/** Only null, booleans, the values of enums and records of those can add up to a whole type. */
export function constantSpace(declarations: Declarations, value: ConstantValue): Space {
  const { types } = declarations;
  const only = (type: Type): Space => [
    { type, excludesNull: false, restriction: { kind: 'constant', value }, properties: new Map() },
  ];
  if (value.kind === 'instance')
    return declarations.classOf(value.type.class).form === 'enum' ? only(value.type) : [];
  if (value.kind === 'primitive') {
    if (value.value === null) return withNull(types, []);
    return typeof value.value === 'boolean' ? only(types.bool) : [];
  }
  if (value.kind !== 'record') return [];
  const anything = types.nullableObject;
  const { positional, named } = value.type;
  const type = types.tuple(
    positional.map(() => anything),
    named.map(({ name }) => ({ name, type: anything })),
  );
  const properties = new Map<string, Property>();
  for (const [index, name] of fieldNamesOf(type).entries()) {
    const field = value.fields[index];
    const space = field ? constantSpace(declarations, field) : [];
    properties.set(name, { access: { kind: 'getter', name, selector: name }, type: anything, space });
  }
  return [{ type, excludesNull: true, restriction: undefined, properties }];
}

export function union(spaces: readonly Space[]): Space {
  return spaces.includes('anything')
    ? 'anything'
    : spaces.flatMap((space) => (space === 'anything' ? [] : space));
}

export function withNull(types: TypeStore, space: Space): Space {
  return union([
    space,
    [{ type: types.null, excludesNull: false, restriction: undefined, properties: new Map() }],
  ]);
}

export function withoutNull(types: TypeStore, space: Space): Space {
  if (space !== 'anything') return space.map((shape) => ({ ...shape, excludesNull: true }));
  return [{ type: types.object, excludesNull: true, restriction: undefined, properties: new Map() }];
}

/** Two shapes have something in common here only if the type of one lies within that of the other. */
export function intersection(types: TypeStore, a: Space, b: Space): Space {
  if (a === 'anything') return b;
  if (b === 'anything') return a;
  return a.flatMap((x) => b.flatMap((y) => intersectShapes(types, x, y) ?? []));
}

/** Whether all that `inner` allows, `outer` does too. No restriction allows everything. */
export function isWithin(inner: Restriction | undefined, outer: Restriction | undefined): boolean {
  if (!inner || !outer) return !outer;
  if (inner.kind === 'constant')
    return outer.kind === 'constant' && identityOf(inner.value) === identityOf(outer.value);
  if (outer.kind === 'constant') return false;
  const [own, limit] = [inner.head + inner.tail, outer.head + outer.tail];
  return outer.hasRest ? own >= limit : !inner.hasRest && own === limit;
}

function intersectShapes(types: TypeStore, a: Shape, b: Shape): Shape | undefined {
  const byType = types.isSubtype(a.type, b.type) ? a : types.isSubtype(b.type, a.type) && b;
  const byRestriction = isWithin(a.restriction, b.restriction)
    ? a
    : isWithin(b.restriction, a.restriction) && b;
  if (!byType || !byRestriction) return undefined;
  const properties = new Map(a.properties);
  for (const [key, property] of b.properties) {
    const space = intersection(types, a.properties.get(key)?.space ?? 'anything', property.space);
    properties.set(key, { ...property, space });
  }
  const excludesNull = a.excludesNull || b.excludesNull;
  return { type: byType.type, excludesNull, restriction: byRestriction.restriction, properties };
}
