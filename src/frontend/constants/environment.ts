/** Answers `String.fromEnvironment` and its kin. */
import type { ConstructorElement } from '../declarations/elements.ts';
import { type ConstantValue, primitiveValue } from '../tree/values.ts';

/** `dart.library.NAME` is true of these on the web, which is how a program tells where it runs. */
const WEB_LIBRARIES =
  /^dart\.library\.(async|collection|convert|core|developer|html|html_common|indexed_db|js|js_interop|js_interop_unsafe|js_util|math|svg|typed_data|web_audio|web_gl)$/;

export function readsEnvironment({ name, library }: ConstructorElement): boolean {
  return library.isPlatform && (name === 'fromEnvironment' || name === 'hasEnvironment');
}

/** Gives nothing where the default value applies. */
export function readEnvironment(
  environment: ReadonlyMap<string, string>,
  reader: ConstructorElement,
  name: string,
): ConstantValue | undefined {
  const text = environment.get(name) ?? (WEB_LIBRARIES.test(name) ? 'true' : undefined);
  if (reader.name === 'hasEnvironment') return primitiveValue(text !== undefined);
  if (text === undefined) return undefined;
  if (reader.owner.name === 'String') return primitiveValue(text);
  if (reader.owner.name === 'bool')
    return text === 'true' || text === 'false' ? primitiveValue(text === 'true') : undefined;
  const [, sign, digits] = /^([+-]?)(\d+|0x[\da-f]+)$/i.exec(text.trim()) ?? [];
  return digits === undefined ? undefined : primitiveValue(sign === '-' ? -Number(digits) : Number(digits));
}
