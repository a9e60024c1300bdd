/** Splits a type into the kinds of value that cases can cover one by one. */

import { approximate, bind, substitute } from '../../../../ir/types/substitution.ts';
import type { InterfaceType, Type } from '../../../../ir/types/type.ts';
import { acyclicBound, isUnion, membersOf } from '../../../../ir/types/unions.ts';
import type { ClassElement } from '../../../declarations/elements.ts';
import { primitiveValue } from '../../../tree/values.ts';
import type { Program } from '../../context.ts';
import { fieldNamesOf } from '../../expressions/records.ts';
import type { Length, Property, Restriction } from './spaces.ts';

export interface Variant {
  /** The most telling of its types. */
  readonly type: Type;
  /** All its values have each of these, which `type` may not imply: a type variable, or a sealed supertype. */
  readonly types: readonly Type[];
  readonly restriction: Restriction | undefined;
  /** How a constant is written. */
  readonly spelling?: string;
}

export function variantsOf(program: Program, root: Type): Variant[] {
  const { types, declarations } = program;
  const variants: Variant[] = [];
  const seen = new Set<Type>();
  const whole = declarations.reified(root);
  const pending: Variant[] = [{ type: whole, types: [whole], restriction: undefined }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const variant = next;
    const { type } = variant;
    if (seen.has(type) || type.kind === 'Never') continue;
    if (type.kind === 'Interface' && type !== types.null) seen.add(type);
    const narrowed = (narrower: Type): Variant => ({
      type: narrower,
      types: [narrower, ...variant.types.filter((wider) => !types.isSubtype(narrower, wider))],
      restriction: undefined,
    });
    const parts = partsOf(program, type);
    if (parts) {
      for (const part of parts.toReversed()) pending.push(narrowed(declarations.reified(part)));
    } else if (type === types.bool) {
      for (const value of [true, false]) {
        const restriction = { kind: 'constant', value: primitiveValue(value) } as const;
        variants.push({ ...variant, restriction, spelling: `${value}` });
      }
    } else if (type.kind === 'Interface' && declarations.classOf(type.class).form === 'enum') {
      const widest = overapproximate(program, type);
      const { enumValues, name } = declarations.classOf(type.class);
      for (const element of enumValues) {
        const constant = program.bodies.initializer(element);
        if (constant?.kind !== 'Constant' || !declarations.isReifiedSubtype(element.type, widest)) continue;
        const restriction = { kind: 'constant', value: constant.value } as const;
        variants.push({
          ...narrowed(declarations.reified(element.type)),
          restriction,
          spelling: `${name}.${element.name}`,
        });
      }
    } else {
      variants.push(variant);
    }
  }
  return variants;
}

/** Splits lists by length, up to the greatest that these patterns can tell from the rest. */
export function byLength(variant: Variant, lengths: readonly Length[]): Variant[] {
  const head = lengths.reduce((most, length) => Math.max(most, length.head), 0);
  const tail = lengths.reduce((most, length) => Math.max(most, length.tail), 0);
  const exact = Array.from({ length: head + tail }, (_, size) => ({ head: size, tail: 0, hasRest: false }));
  return [...exact, { head, tail, hasRest: true }].map((length) => ({
    ...variant,
    restriction: { kind: 'length', ...length },
  }));
}

/** The type of `property` in the values of `variant`, which may be narrower than its pattern knew. */
export function propertyType(program: Program, variant: Variant, property: Property): Type {
  const { types } = program;
  const known = variant.types.flatMap((type) => propertyTypeIn(program, type, property) ?? []);
  return known.reduce((best, type) => (types.isSubtype(type, best) ? type : best), known[0] ?? property.type);
}

function propertyTypeIn(
  { types, declarations }: Program,
  type: Type,
  { access }: Property,
): Type | undefined {
  if (access.kind !== 'getter') {
    const list = type.kind === 'Interface' ? types.asInstanceOf(type, types.core.List) : undefined;
    return access.kind === 'rest' ? list : list?.arguments[0];
  }
  const { selector } = access;
  if (selector === undefined) return undefined;
  if (type.kind === 'Interface') return declarations.lookupMember(type, selector, 'read')?.type;
  if (type.kind !== 'Tuple') return undefined;
  const index = fieldNamesOf(type).indexOf(selector);
  return type.positional[index] ?? type.named[index - type.positional.length]?.type;
}

/** The types that make up `type`, if it is made of others. */
function partsOf(program: Program, type: Type): Type[] | undefined {
  const { types, declarations } = program;
  if (type.kind === 'Variable') return [acyclicBound(types, type.variable)];
  if (type.kind === 'Intersection') return [type.bound];
  if (isUnion(type)) return [...membersOf(types, type)];
  if (type.kind === 'Dynamic' || type.kind === 'Void') return [types.nullableObject];
  if (type.kind !== 'Interface') return undefined;
  const cls = declarations.classOf(type.class);
  if (cls.modifier !== 'sealed') return undefined;
  const widest = overapproximate(program, type);
  return declarations
    .directSubtypesOf(cls)
    .filter(
      ({ typeParameters, thisType }) =>
        typeParameters.length > 0 || declarations.isReifiedSubtype(thisType, widest),
    )
    .map((subtype) => instanceWithin(program, subtype, type));
}

/** A subtype gets the arguments of `sealed` only if it hands its own parameters on as they are. */
function instanceWithin(
  program: Program,
  { def, thisType, typeParameters }: ClassElement,
  sealed: InterfaceType,
): Type {
  const { types } = program;
  const handed = types.asInstanceOf(thisType, sealed.class)?.arguments ?? [];
  const isDirect =
    handed.length === typeParameters.length &&
    typeParameters.every(
      ({ type, bound }, index) =>
        type === handed[index] &&
        program.declarations.isReifiedSubtype(
          sealed.arguments[index] ?? type,
          substitute(types, bound, bind(typeParameters, sealed.arguments)),
        ),
    );
  return isDirect ? types.interface(def, sealed.arguments) : overapproximate(program, thisType);
}

/** A type without variables that holds the values of `type`, whatever its variables stand for. */
function overapproximate({ types }: Program, type: Type): Type {
  const open = new Set<Type>();
  const widen = (part: Type): Type =>
    approximate(types, part, 'upper', (variable) => {
      if (open.has(variable.type)) return { lower: types.never, upper: types.nullableObject };
      open.add(variable.type);
      const upper = widen(variable.bound);
      open.delete(variable.type);
      return { lower: types.never, upper };
    });
  return widen(type);
}
