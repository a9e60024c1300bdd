import type { Element, Library, TypeParameterElement } from '../declarations/elements.ts';
import type { Scope, TypeScope } from '../declarations/scope.ts';
import type * as ast from '../syntax/ast.ts';
import type * as tree from '../tree/index.ts';
import type { Frame } from './context.ts';

export interface Local {
  readonly kind: 'local';
  readonly declaration: ast.Identifier;
  readonly variable: tree.LocalVariable;
  readonly frame: Frame;
  readonly isFunction: boolean;
  /** It is mentioned somewhere. */
  isUsed: boolean;
}

export interface LocalConstant {
  readonly kind: 'localConstant';
  readonly declaration: ast.Identifier;
  readonly value: tree.Expression;
}

/** A name whose declaration lies further on in its block. It hides outer names already. */
export interface Upcoming {
  readonly kind: 'upcoming';
  readonly declaration: ast.Identifier;
  /** Set if it will never be usable. It follows the name in the message. */
  readonly complaint?: string;
}

export type LocalName = Local | LocalConstant | Upcoming | TypeParameterElement;

/** The names of one block, parameter list or list of type parameters inside a body. */
export class LocalScope implements TypeScope {
  /** What surrounds the whole body. */
  readonly outside: Scope;
  readonly parent: LocalScope | undefined;
  readonly own = new Map<string, LocalName>();

  constructor(outside: Scope, parent: LocalScope | undefined) {
    this.outside = outside;
    this.parent = parent;
  }

  get library(): Library {
    return this.outside.library;
  }

  lookup(name: string): LocalName | undefined {
    for (let scope: LocalScope | undefined = this; scope; scope = scope.parent) {
      const found = scope.own.get(name);
      if (found) return found;
    }
    return undefined;
  }

  lookupType(name: string): Element | 'value' | undefined {
    const found = this.lookup(name);
    if (!found) return this.outside.lookupType(name);
    return found.kind === 'typeParameter' ? found : 'value';
  }

  names(): string[] {
    return [...this.own.keys(), ...(this.parent ?? this.outside).names()];
  }
}
