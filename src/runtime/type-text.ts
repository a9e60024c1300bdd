import { erasedType, nth, ObjectType, type RuntimeType, type SignatureForm } from './types.ts';

/** Each is filled in only by a module that can make such a type. */
export const printers: { signature?: typeof signatureToString; record?: typeof recordToString } = {};

/** A type as Dart prints it on the web. `binders` names the parameters of the signatures around it. */
export function typeToString(type: RuntimeType, binders: readonly string[][] = []): string {
  const { form } = type;
  if (form.kind === 'parameter') return nth(nth(binders, form.depth), form.index);
  if (form.kind === 'signature') return printers.signature?.(type, form, binders) ?? '';
  const parts = type.parts.map((part) => typeToString(part, binders));
  if (form.kind === 'union') {
    if (parts.pop() !== 'Null') return `FutureOr<${parts}>`;
    return type.parts[0]?.form.kind === 'signature' ? `(${parts})?` : `${parts}?`;
  }
  if (form.kind === 'record') return printers.record?.(parts, form.names) ?? '';
  if (!('name' in form)) return '?';
  if (type.parts.includes(erasedType)) return form.erasedName ?? form.name;
  return `${form.name}${bracketed('<', parts, '>')}`;
}

export function signatureToString(
  type: RuntimeType,
  form: SignatureForm,
  outer: readonly string[][],
): string {
  const bounds = type.parts.slice(type.parts.length - form.typeCount);
  const own = bounds.map((_, i) => `T${outer.flat().length + i + 1}`);
  const binders = own.length > 0 ? [own, ...outer] : outer;
  const [result, ...rest] = type.parts.map((part) => typeToString(part, binders));
  const required = rest.splice(0, form.requiredCount);
  const optional = rest.splice(0, form.positionalCount - form.requiredCount);
  const named = form.names.map(
    (name) => `${form.requiredNames.includes(name) ? 'required ' : ''}${rest.shift()} ${name}`,
  );
  const generics = bounds.map(({ form: { kind }, parts }, i) =>
    kind === 'top' || (kind === 'union' && parts[0] === ObjectType)
      ? `${own[i]}`
      : `${own[i]} extends ${rest[i]}`,
  );
  const parameters = [...required, ...bracketed('[', optional, ']'), ...bracketed('{', named, '}')];
  return `${bracketed('<', generics, '>')}(${parameters.join(', ')}) => ${result}`;
}

export function recordToString(fields: string[], names: readonly string[]): string {
  const named = fields.splice(fields.length - names.length).map((field, i) => `${field} ${names[i]}`);
  return `(${[...fields, ...bracketed('{', named, '}')].join(', ')})`;
}

export const printsSignatures = Object.assign(printers, { signature: signatureToString });
export const printsRecords = Object.assign(printers, { record: recordToString });

export function bracketed(open: string, items: readonly string[], close: string): string[] {
  return items.length > 0 ? [open + items.join(', ') + close] : [];
}
