/** Says why one member cannot stand in for another. */
import type { TypeStore } from '../../../ir/types/store.ts';
import { boundsFor, freshVariables, instantiate } from '../../../ir/types/substitution.ts';
import type { SignatureType, Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type { Access, FunctionElement, MemberSignature, ParameterKey } from '../elements.ts';
import { areEquivalent } from '../types/tests.ts';
import { counted, quoteType } from '../wording.ts';

export interface Mismatch {
  readonly reason: string;
  /** A parameter is narrower, as `covariant` would allow. */
  readonly isNarrowing?: boolean;
}

export function overrideMismatch(
  types: TypeStore,
  own: MemberSignature,
  other: MemberSignature,
  access: Access,
  covariant: ReadonlySet<ParameterKey>,
): Mismatch | undefined {
  if (access === 'write') return parameterMismatch(types, 'it', own.type, other.type, covariant.has(0));
  if (types.isSubtype(own.type, other.type)) return undefined;
  if (own.element.kind === 'function' && own.type.kind === 'Signature' && other.type.kind === 'Signature') {
    return methodMismatch(types, own.element, own.type, other.type, covariant);
  }
  return { reason: `its type ${quoteType(own.type)} isn't a subtype of ${quoteType(other.type)}` };
}

function methodMismatch(
  types: TypeStore,
  method: FunctionElement,
  generic: SignatureType,
  otherGeneric: SignatureType,
  covariant: ReadonlySet<ParameterKey>,
): Mismatch | undefined {
  if (generic.bounds.length !== otherGeneric.bounds.length) {
    return { reason: `it must have ${counted(otherGeneric.bounds.length, 'type parameter')}` };
  }
  const variables = freshVariables(types, generic, (index) => at(method.typeParameters, index).name);
  const typeArguments = variables.map(({ type }) => type);
  for (const [index, wanted] of boundsFor(types, otherGeneric, typeArguments).entries()) {
    const { name, bound } = at(variables, index);
    if (areEquivalent(types, bound, wanted)) continue;
    return { reason: `the bound of '${name}' must be ${quoteType(wanted)}, not ${quoteType(bound)}` };
  }
  const own = instantiate(types, generic, typeArguments);
  const other = instantiate(types, otherGeneric, typeArguments);
  if (!types.isSubtype(own.result, other.result)) {
    return {
      reason: `it returns ${quoteType(own.result)}, which isn't a subtype of ${quoteType(other.result)}`,
    };
  }
  return (
    positionalMismatch(types, method, own, other, covariant) ?? namedMismatch(types, own, other, covariant)
  );
}

function positionalMismatch(
  types: TypeStore,
  method: FunctionElement,
  own: SignatureType,
  other: SignatureType,
  covariant: ReadonlySet<ParameterKey>,
): Mismatch | undefined {
  if (own.positional.length < other.positional.length) {
    return { reason: `it must accept ${counted(other.positional.length, 'positional argument')}` };
  }
  if (own.requiredCount > other.requiredCount) {
    return { reason: `it must be callable with ${counted(other.requiredCount, 'positional argument')}` };
  }
  for (const [index, wanted] of other.positional.entries()) {
    const subject = `'${at(method.parameters, index).name}'`;
    const mismatch = parameterMismatch(
      types,
      subject,
      at(own.positional, index),
      wanted,
      covariant.has(index),
    );
    if (mismatch) return mismatch;
  }
  return undefined;
}

function namedMismatch(
  types: TypeStore,
  own: SignatureType,
  other: SignatureType,
  covariant: ReadonlySet<ParameterKey>,
): Mismatch | undefined {
  for (const { name, type } of other.named) {
    const parameter = own.named.find((candidate) => candidate.name === name);
    if (!parameter) return { reason: `it must have a named parameter '${name}'` };
    const mismatch = parameterMismatch(types, `'${name}'`, parameter.type, type, covariant.has(name));
    if (mismatch) return mismatch;
  }
  const added = own.named.find(
    ({ name, required }) =>
      required && !other.named.some((wanted) => wanted.required && wanted.name === name),
  );
  return added && { reason: `it must be callable without '${added.name}'` };
}

function parameterMismatch(
  types: TypeStore,
  subject: string,
  own: Type,
  wanted: Type,
  isCovariant: boolean,
): Mismatch | undefined {
  if (types.isSubtype(wanted, own)) return undefined;
  const isNarrowing = types.isSubtype(own, wanted);
  if (isCovariant && isNarrowing) return undefined;
  const demand = isCovariant ? 'be a subtype or a supertype of' : 'accept every';
  return {
    reason: `${subject} takes ${quoteType(own)}, but must ${demand} ${quoteType(wanted)}`,
    isNarrowing,
  };
}
