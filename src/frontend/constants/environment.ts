/** Answers `String.fromEnvironment` and its kin. */
import type { ConstructorElement } from '../declarations/elements.ts';
import { type ConstantValue, primitiveValue } from '../tree/values.ts';

export function readsEnvironment({ name, library }: ConstructorElement): boolean {
  return library.isPlatform && (name === 'fromEnvironment' || name === 'hasEnvironment');
}

/** Gives nothing where the default value applies. */
export function readEnvironment(
  environment: ReadonlyMap<string, string>,
  reader: ConstructorElement,
  name: string,
): ConstantValue | undefined {
  const text = environment.get(name);
  if (reader.name === 'hasEnvironment') return primitiveValue(text !== undefined);
  if (text === undefined) return undefined;
  if (reader.owner.name === 'String') return primitiveValue(text);
  if (reader.owner.name === 'bool')
    return text === 'true' || text === 'false' ? primitiveValue(text === 'true') : undefined;
  const [, sign, digits] = /^([+-]?)(\d+|0x[\da-f]+)$/i.exec(text.trim()) ?? [];
  return digits === undefined ? undefined : primitiveValue(sign === '-' ? -Number(digits) : Number(digits));
}
