import { erasedName, group } from '../types/format.ts';
import type { TypeStore } from '../types/store.ts';
import type { SignatureType, Type } from '../types/type.ts';
import { wrong } from './objects.ts';

/** What `Type.toString` gives, as on dart2js: `<T1 extends num>(T1, [int]) => void`. */
export function typeName(types: TypeStore, root: Type): string {
  const binders: string[][] = [];

  function signatureName(type: SignatureType): string {
    const outerCount = binders.flat().length;
    const own = type.bounds.map((_, index) => `T${outerCount + index + 1}`);
    if (own.length > 0) binders.push(own);
    const generics = type.bounds.map(
      (bound, index) => `${own[index]}${types.isTop(bound) ? '' : ` extends ${name(bound)}`}`,
    );
    const positional = type.positional.map(name);
    const named = type.named.map(
      (entry) => `${entry.required ? 'required ' : ''}${name(entry.type)} ${entry.name}`,
    );
    const parameters = [
      ...positional.slice(0, type.requiredCount),
      ...group('[', positional.slice(type.requiredCount), ']'),
      ...group('{', named, '}'),
    ];
    const text = `${group('<', generics, '>')}(${parameters.join(', ')}) => ${name(type.result)}`;
    if (own.length > 0) binders.pop();
    return text;
  }

  function name(type: Type): string {
    switch (type.kind) {
      case 'Dynamic':
        return 'dynamic';
      case 'Void':
        return 'void';
      case 'Never':
        return 'Never';
      case 'Interface':
        if (type.arguments.includes(types.erased)) return erasedName(type.class);
        return `${type.class.displayName}${group('<', type.arguments.map(name), '>')}`;
      case 'Nullable':
        return type.inner.kind === 'Signature' ? `(${name(type.inner)})?` : `${name(type.inner)}?`;
      case 'FutureOr':
        return `FutureOr<${name(type.inner)}>`;
      case 'Signature':
        return signatureName(type);
      case 'Variable':
        return type.variable.name;
      case 'Bound':
        return `${binders.at(-1 - type.depth)?.[type.index]}`;
      case 'Tuple': {
        const named = type.named.map((field) => `${name(field.type)} ${field.name}`);
        return `(${[...type.positional.map(name), ...group('{', named, '}')].join(', ')})`;
      }
      default:
        return wrong(`a type of the kind ${type.kind} has reached a running program`);
    }
  }

  return name(root);
}
