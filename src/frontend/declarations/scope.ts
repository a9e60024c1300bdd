import type { Element, Library } from './elements.ts';

/** What one scope declares under a name. A setter shares its name with a getter, so there are two sides. */
export interface Sides<E> {
  readonly read: E | undefined;
  /** A setter, or a variable that has one. */
  readonly write: E | undefined;
}

export type ScopeEntry = Sides<Element>;

/** All that resolving a type annotation needs. A checker's block scopes implement it. */
export interface TypeScope {
  readonly library: Library;
  /** `value` for a local variable, a local function or a lone setter, which hides any type of that name. */
  lookupType(name: string): Element | 'value' | undefined;
  /** Every name in sight, for suggestions. */
  names(): Iterable<string>;
}

/** The names declared by one construct. */
export interface Namespace {
  get(name: string): ScopeEntry | undefined;
  keys(): Iterable<string>;
}

/** The names that a library, a class or a list of type parameters brings into sight. */
export class Scope implements TypeScope {
  readonly library: Library;
  readonly #namespaces: readonly Namespace[];

  /** `namespaces` go from the innermost out. */
  constructor(library: Library, namespaces: readonly Namespace[]) {
    this.library = library;
    this.#namespaces = namespaces;
  }

  nested(namespace: Namespace): Scope {
    return new Scope(this.library, [namespace, ...this.#namespaces]);
  }

  /** The innermost declaration of either side of `name`: it hides both sides of those further out. */
  lookup(name: string): ScopeEntry | undefined {
    for (const namespace of this.#namespaces) {
      const entry = namespace.get(name);
      if (entry) return entry;
    }
    return undefined;
  }

  lookupType(name: string): Element | 'value' | undefined {
    const entry = this.lookup(name);
    return entry && (entry.read ?? 'value');
  }

  names(): string[] {
    return this.#namespaces.flatMap((namespace) => [...namespace.keys()]);
  }
}

/** `outer`, with the names of `namespace` before its own. */
export function nestedTypeScope(outer: TypeScope, namespace: Namespace): TypeScope {
  return {
    library: outer.library,
    lookupType: (name) => namespace.get(name)?.read ?? outer.lookupType(name),
    names: () => [...namespace.keys(), ...outer.names()],
  };
}

/** The name by which `library` means `name` in a selector: a private one carries its library. */
export function selectorName(name: string, library: Library): string {
  return name.startsWith('_') ? `${name}@${library.privateKey}` : name;
}

/** Whether code in `library` may mention this member or constructor. */
export function isVisible(element: { name: string; library: Library }, library: Library): boolean {
  return !element.name.startsWith('_') || element.library.privateKey === library.privateKey;
}
