// Dart's subtype relation. A test holds it equal to the compiler's.
import { applySignature, asInstanceOf } from './substitution.ts';
import {
  FunctionType,
  NullType,
  nth,
  ObjectType,
  RecordType,
  RuntimeType,
  type SignatureForm,
} from './types.ts';

/** It is filled in only by a module that can make a signature. */
export const comparers: { signature?: typeof isSubsignature } = {};

export function isSubtype(sub: RuntimeType, sup: RuntimeType): boolean {
  const answer = sup.answers[sub.id];
  return answer === 1 || (answer !== 2 && learnSubtype(sub, sup));
}

export function learnSubtype(sub: RuntimeType, sup: RuntimeType): boolean {
  const holds = sub === sup || decideSubtype(sub, sup);
  if (sub.id >= sup.answers.length) {
    const larger = new Uint8Array(sub.id * 2 + 16);
    larger.set(sup.answers);
    sup.answers = larger;
  }
  sup.answers[sub.id] = holds ? 1 : 2;
  return holds;
}

export function decideSubtype(sub: RuntimeType, sup: RuntimeType): boolean {
  const { form } = sub;
  const other = sup.form;
  const members = other.kind === 'union' ? sup.parts : [];
  if (form.kind === 'never' || other.kind === 'top' || members[0] === ObjectType) return true;
  if (form.kind === 'union') return sub.parts.every((member) => isSubtype(member, sup));
  if (members.some((member) => isSubtype(sub, member))) return true;
  if (form.kind === 'variable') return isSubtype(nth(form.bounds, form.index), sup);
  if (form.kind === 'top' || sub === NullType) return false;
  if (sup === ObjectType) return true;
  if (form.kind === 'signature') {
    return other.kind === 'signature'
      ? comparers.signature?.(sub, form, sup, other) === true
      : sup === FunctionType;
  }
  if (form.kind === 'record' && sup === RecordType) return true;
  const parts = asInstanceOf(sub, sup)?.parts;
  return parts?.length === sup.parts.length && areSubtypes(parts, sup.parts);
}

export function areSubtypes(subs: readonly RuntimeType[], sups: readonly RuntimeType[]): boolean {
  return subs.every((sub, index) => isSubtype(sub, nth(sups, index)));
}

export function isSubsignature(
  sub: RuntimeType,
  form: SignatureForm,
  sup: RuntimeType,
  other: SignatureForm,
): boolean {
  if (form.typeCount !== other.typeCount) return false;
  if (form.typeCount > 0) {
    const bounds: RuntimeType[] = [];
    const fresh = sub.parts
      .slice(-form.typeCount)
      .map((_, index) => new RuntimeType({ kind: 'variable', bounds, index }, []));
    const a = applySignature(sub, form, fresh);
    const b = applySignature(sup, other, fresh);
    bounds.push(...a.bounds);
    return areSubtypes(bounds, b.bounds) && areSubtypes(b.bounds, bounds) && isSubtype(a.type, b.type);
  }
  return (
    acceptsShape(form, other.positionalCount, other.names) &&
    form.requiredCount <= other.requiredCount &&
    form.requiredNames.every((name) => other.requiredNames.includes(name)) &&
    isSubtype(nth(sub.parts, 0), nth(sup.parts, 0)) &&
    areSubtypes(sup.parts.slice(1), parametersFor(sub, form, other.positionalCount, other.names))
  );
}

export const comparesSignatures = Object.assign(comparers, { signature: isSubsignature });

/** Whether a function has a parameter for each of these arguments, and needs no other. */
export function acceptsShape(
  form: SignatureForm,
  positionalCount: number,
  names: readonly string[],
): boolean {
  return (
    positionalCount >= form.requiredCount &&
    positionalCount <= form.positionalCount &&
    names.every((name) => form.names.includes(name)) &&
    form.requiredNames.every((name) => names.includes(name))
  );
}

/** The types of the parameters that receive these arguments. */
export function parametersFor(
  type: RuntimeType,
  form: SignatureForm,
  positionalCount: number,
  names: readonly string[],
): RuntimeType[] {
  return [
    ...type.parts.slice(1, 1 + positionalCount),
    ...names.map((name) => nth(type.parts, 1 + form.positionalCount + form.names.indexOf(name))),
  ];
}
