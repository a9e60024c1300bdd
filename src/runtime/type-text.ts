import { erasedType, nth, ObjectType, type RuntimeType, type SignatureForm } from './types.ts';

/** A type as Dart prints it on the web. `binders` names the parameters of the signatures around it. */
export function typeToString(type: RuntimeType, binders: readonly string[][] = []): string {
  const { form } = type;
  if (form.kind === 'parameter') return nth(nth(binders, form.depth), form.index);
  if (form.kind === 'signature') return signatureToString(type, form, binders);
  const parts = type.parts.map((part) => typeToString(part, binders));
  if (form.kind === 'union') {
    if (parts.pop() !== 'Null') return `FutureOr<${parts}>`;
    return type.parts[0]?.form.kind === 'signature' ? `(${parts})?` : `${parts}?`;
  }
  if (form.kind === 'record') {
    const named = parts.splice(parts.length - form.names.length).map((part, i) => `${part} ${form.names[i]}`);
    return `(${[...parts, ...bracketed('{', named, '}')].join(', ')})`;
  }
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

export function bracketed(open: string, items: readonly string[], close: string): string[] {
  return items.length > 0 ? [open + items.join(', ') + close] : [];
}
