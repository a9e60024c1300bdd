// Types made from other types, and the caches that make the second time an array read.
import { makeType, nth, type RuntimeType, type SignatureForm, sharedForm } from './types.ts';

/** Fills the holes of `type`, or with `depth` 0 the parameters of the signature that it is a part of. */
export function substitute(
  type: RuntimeType,
  fillers: readonly RuntimeType[],
  depth = -1,
  done = new Map<string, RuntimeType>(),
): RuntimeType {
  const { form } = type;
  if (!type.isOpen) return type;
  if (form.kind === 'parameter') return form.depth === depth ? nth(fillers, form.index) : type;
  const key = `${type.id} ${depth}`;
  let result = done.get(key);
  if (!result) {
    const inner = depth >= 0 && form.kind === 'signature' && form.typeCount > 0 ? depth + 1 : depth;
    const parts = type.parts.map((part) => substitute(part, fillers, inner, done));
    result = form.kind === 'union' ? form.make(...parts) : makeType(form, parts);
    done.set(key, result);
  }
  return result;
}

export interface Instantiation {
  readonly type: RuntimeType;
  readonly bounds: RuntimeType[];
}

/** A generic signature, and its bounds, with `typeArguments` in place of its parameters. */
export function applySignature(
  type: RuntimeType,
  form: SignatureForm,
  typeArguments: readonly RuntimeType[],
): Instantiation {
  const parts = type.parts.map((part) => substitute(part, typeArguments, 0));
  const bounds = parts.splice(parts.length - form.typeCount);
  return { type: makeType(sharedForm({ ...form, typeCount: 0 }), parts), bounds };
}

/** `type` seen as an instance of the class of `target`, if it is one. */
export function asInstanceOf(type: RuntimeType, target: RuntimeType): RuntimeType | undefined {
  const reached = new Set([type]);
  for (const next of reached) {
    if (next.form === target.form) return next;
    if (next.form.kind !== 'class') break;
    for (const supertype of next.form.supertypes) reached.add(substitute(supertype, next.parts));
  }
  return undefined;
}

export let nextSlot = 0;

export function keep<T>(table: T[], index: number, value: T): T {
  table[index] = value;
  return value;
}

/** A function that fills the one hole of `type`. */
export function template(type: RuntimeType): (a: RuntimeType) => RuntimeType {
  const slot = nextSlot++;
  return (a) => a.derived[slot] ?? keep(a.derived, slot, substitute(type, [a]));
}

/** A function that fills the two holes of `type`. */
export function templateOfTwo(type: RuntimeType): (a: RuntimeType, b: RuntimeType) => RuntimeType {
  const rows: RuntimeType[][] = [];
  const fill = (a: RuntimeType, b: RuntimeType): RuntimeType => {
    rows[a.id] ??= [];
    return keep(nth(rows, a.id), b.id, substitute(type, [a, b]));
  };
  return (a, b) => rows[a.id]?.[b.id] ?? fill(a, b);
}

export interface Trie {
  readonly next: Trie[];
  type: RuntimeType | undefined;
}

/** A function that fills any number of holes. */
export function templateOfMany(type: RuntimeType): (...fillers: RuntimeType[]) => RuntimeType {
  const root: Trie = { next: [], type: undefined };
  return (...fillers) => {
    let node = root;
    for (const { id } of fillers) node = node.next[id] ?? keep(node.next, id, { next: [], type: undefined });
    node.type ??= substitute(type, fillers);
    return node.type;
  };
}

/** A function that fills the holes of `type` with the arguments that a descriptor has for `cls`. */
export function derivedFrom(cls: RuntimeType, type: RuntimeType): (descriptor: RuntimeType) => RuntimeType {
  const slot = nextSlot++;
  const fill = (descriptor: RuntimeType): RuntimeType => {
    const seen = asInstanceOf(descriptor, cls);
    // An object whose type was erased may show none, or that of a superclass.
    return keep(descriptor.derived, slot, seen ? substitute(type, seen.parts) : descriptor);
  };
  return (descriptor) => descriptor.derived[slot] ?? fill(descriptor);
}
