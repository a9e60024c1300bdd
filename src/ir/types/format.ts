import type { ClassDef } from './declarations.ts';
import type { NamedType, SignatureType, Type } from './type.ts';

/** A type can be exponentially longer than its DAG, so a message spells only this many parts. */
const MOST_PARTS = 60;

/** The interfaces under which the library's private classes are known, most specific first. */
const PUBLIC_INTERFACES = ['Map', 'Set', 'List', 'Queue', 'Iterable', 'Iterator'];

/** What a running program calls the type of an instance that has lost a type argument. */
export function erasedName(cls: ClassDef): string {
  if (!cls.displayName.startsWith('_')) return cls.displayName;
  const above = new Set([cls]);
  for (const next of above) for (const supertype of next.directSupertypes) above.add(supertype.class);
  const names = [...above].map(({ displayName }) => displayName);
  return PUBLIC_INTERFACES.find((name) => names.includes(name)) ?? cls.displayName;
}

/** A type as a Dart programmer writes it, for messages. */
export function formatType(root: Type): string {
  return formatRuntimeType(root, undefined);
}

/** The same for the type of a value, in which `erased` stands for the arguments that were not kept. */
export function formatRuntimeType(root: Type, erased: Type | undefined): string {
  let partsLeft = MOST_PARTS;
  const binders: string[][] = [];
  const list = (types: readonly Type[]): string[] => types.map(format);
  const field = ({ name, type }: NamedType): string => `${format(type)} ${name}`;

  function formatSignature(type: SignatureType): string {
    const first = binders.flat().length + 1;
    const names = type.bounds.map((_, index) => `T${first + index}`);
    if (names.length > 0) binders.push(names);
    const generics = list(type.bounds).map((bound, index) =>
      bound === 'Object?' ? `${names[index]}` : `${names[index]} extends ${bound}`,
    );
    const parameters = [
      ...list(type.positional.slice(0, type.requiredCount)),
      ...group('[', list(type.positional.slice(type.requiredCount)), ']'),
      ...group(
        '{',
        type.named.map((named) => `${named.required ? 'required ' : ''}${field(named)}`),
        '}',
      ),
    ];
    const text = `${format(type.result)} Function${group('<', generics, '>')}(${parameters.join(', ')})`;
    if (names.length > 0) binders.pop();
    return text;
  }

  function format(type: Type): string {
    if (partsLeft-- <= 0) return '...';
    switch (type.kind) {
      case 'Dynamic':
        return 'dynamic';
      case 'Void':
        return 'void';
      case 'Never':
        return 'Never';
      case 'Interface':
        if (erased && type.arguments.includes(erased)) return erasedName(type.class);
        return `${type.class.displayName}${group('<', list(type.arguments), '>')}`;
      case 'Signature':
        return formatSignature(type);
      case 'Bound':
        return binders.at(-1 - type.depth)?.[type.index] ?? '?';
      case 'Tuple': {
        const fields = [...list(type.positional), ...group('{', type.named.map(field), '}')];
        return `(${fields.join(', ')}${type.positional.length === 1 && fields.length === 1 ? ',' : ''})`;
      }
      case 'Nullable':
        return `${format(type.inner)}?`;
      case 'FutureOr':
        return `FutureOr<${format(type.inner)}>`;
      case 'Variable':
        return type.variable.name;
      case 'Struct':
        return `struct {${type.fields.map((f) => `${f.mutable ? 'var ' : ''}${field(f)}`).join(', ')}}`;
      case 'Array':
        return `array<${format(type.element)}>`;
      case 'Descriptor':
        return type.describes ? `descriptor<${type.describes.name}>` : 'descriptor';
      case 'Error':
        return '<error>';
      case 'Unknown':
        return '_';
      case 'Intersection':
        return `${type.variable.name} & ${format(type.bound)}`;
      case 'Invariant':
        return format(type.inner);
    }
  }

  return format(root);
}

/** The items between brackets, or nothing if there are none. */
export function group(open: string, items: readonly string[], close: string): string[] {
  return items.length > 0 ? [`${open}${items.join(', ')}${close}`] : [];
}
