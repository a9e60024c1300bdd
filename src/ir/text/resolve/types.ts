import { deepestType } from '../../../support/limits.ts';
import type { Span } from '../../../support/source.ts';
import type { Module } from '../../module.ts';
import { TypeBuilder } from '../../types/builder.ts';
import type { ClassDef, TypeVariable } from '../../types/declarations.ts';
import type { TypeStore } from '../../types/store.ts';
import { type InterfaceType, partsOf, type Type } from '../../types/type.ts';
import { withoutQuestionMark } from '../../types/unions.ts';
import { localKey } from '../read/scanner.ts';
import type {
  AliasSyntax,
  FieldTypeSyntax,
  LocalName,
  Name,
  QualifiedSyntax,
  SignatureSyntax,
  TypeSyntax,
} from '../syntax.ts';
import { declare, TextError, unknown } from '../text-error.ts';

/** Type variables by the keys of their names. */
export type Variables = ReadonlyMap<string, TypeVariable>;

/** What the names in a type mean at one place. An alias is worked out once for each scope. */
export class Scope {
  readonly variables: Variables;
  /** The parameters of the generic signatures around, innermost first. */
  readonly binders: readonly (readonly string[])[];
  readonly aliases = new Map<string, Type>();
  readonly #inner = new Map<string, Scope>();

  constructor(variables: Variables = new Map(), binders: Scope['binders'] = []) {
    this.variables = variables;
    this.binders = binders;
  }

  enter(keys: readonly string[]): Scope {
    if (keys.length === 0) return this;
    const id = JSON.stringify(keys);
    const scope = this.#inner.get(id) ?? new Scope(this.variables, [keys, ...this.binders]);
    this.#inner.set(id, scope);
    return scope;
  }
}

/** Turns written types into types. */
export class TypeResolver {
  readonly builder: TypeBuilder;
  /** The module's classes, and over them the file's own. */
  readonly classes: Map<string, ClassDef>;
  readonly aliases = new Map<string, AliasSyntax>();
  readonly moduleScope = new Scope();
  readonly #types: TypeStore;
  readonly #variablesOf = new Map<ClassDef, Variables>();
  readonly #unfilled = new Map<string, ClassDef>();
  readonly #depths = new Map<Type, number>();

  constructor(module: Module) {
    this.#types = module.types;
    this.builder = new TypeBuilder(module.types);
    this.classes = new Map(module.allClasses().map((cls) => [cls.name, cls]));
  }

  class(name: Name): ClassDef {
    return this.classes.get(name.text) ?? unknown('type', name, this.classes.keys());
  }

  declareVariables(cls: ClassDef, names: readonly LocalName[]): TypeVariable[] {
    const variables = new Map<string, TypeVariable>();
    this.#variablesOf.set(cls, variables);
    for (const name of names) {
      declare(
        variables,
        'the type variable',
        name,
        this.builder.reserveVariable(name.text, name.span),
        name.key,
      );
    }
    return [...variables.values()];
  }

  variablesOf(cls: ClassDef): Variables {
    // The printer gives a suffix to a variable that shares its name with a class.
    const keyOf = ({ name }: TypeVariable): string =>
      localKey(name, this.classes.has(name) || name === 'FutureOr' ? '.2' : undefined);
    return (
      this.#variablesOf.get(cls) ?? new Map(cls.typeParameters.map((variable) => [keyOf(variable), variable]))
    );
  }

  qualified({ owner, name }: QualifiedSyntax): TypeVariable {
    const cls = this.class(owner);
    const names = cls.typeParameters.map((variable) => variable.name);
    return (
      this.variablesOf(cls).get(name.key) ??
      cls.typeParameters[names.indexOf(name.text)] ??
      unknown('type variable', name, names)
    );
  }

  type(syntax: TypeSyntax, scope: Scope = this.moduleScope): Type {
    return this.#resolve(syntax, scope, 0);
  }

  interfaceType(syntax: TypeSyntax, scope: Scope = this.moduleScope): InterfaceType {
    const type = this.type(syntax, scope);
    if (type.kind !== 'Interface')
      throw new TextError('not-a-class', syntax.span, 'this type must be a class');
    return type;
  }

  #resolve(syntax: TypeSyntax, scope: Scope, depth: number): Type {
    checkDepth(depth, syntax.span);
    const type = this.#build(syntax, scope, depth + 1);
    if (!this.#depths.has(type)) {
      const height = partsOf(type).reduce((most, part) => Math.max(most, this.#depths.get(part) ?? 0), 0) + 1;
      checkDepth(height, syntax.span);
      this.#depths.set(type, height);
    }
    return type;
  }

  #all(parts: readonly TypeSyntax[], scope: Scope, depth: number): Type[] {
    const types: Type[] = [];
    for (const part of parts) types.push(this.#resolve(part, scope, depth));
    return types;
  }

  #field({ name, type }: FieldTypeSyntax, scope: Scope, depth: number): { name: string; type: Type } {
    return { name: name.text, type: this.#resolve(type, scope, depth) };
  }

  #build(syntax: TypeSyntax, scope: Scope, depth: number): Type {
    const types = this.#types;
    switch (syntax.kind) {
      case 'dynamic':
      case 'void':
      case 'never':
        return types[syntax.kind];
      case 'named':
        return this.#named(syntax.name, this.#all(syntax.arguments, scope, depth), scope, syntax.span);
      case 'qualified':
        return this.qualified(syntax).type;
      case 'hole':
        return types.hole(syntax.index).type;
      case 'alias':
        return scope.aliases.get(syntax.name.text) ?? this.#expand(syntax.name, scope, depth);
      case 'nullable':
        return types.nullable(this.#resolve(syntax.inner, scope, depth));
      case 'signature':
        return this.#signature(syntax, scope, depth);
      case 'tuple': {
        const named = syntax.named.map((field) => this.#field(field, scope, depth));
        return types.tuple(this.#all(syntax.positional, scope, depth), named);
      }
      case 'descriptor':
        return types.descriptor(syntax.describes && this.class(syntax.describes));
    }
  }

  #named(name: LocalName, typeArguments: readonly Type[], scope: Scope, span: Span): Type {
    const variable = this.#variable(name, scope);
    if (variable && typeArguments.length > 0) {
      throw new TextError(
        'type-argument-count',
        span,
        `the type variable '${name.text}' takes no type arguments`,
      );
    }
    if (variable) return variable;
    // A file may have a class of that name.
    if (name.text !== 'FutureOr' || this.classes.has(name.text))
      return this.#applied(name, typeArguments, span);
    if (typeArguments.length !== 1) {
      const message = `'FutureOr' takes 1 type argument, not ${typeArguments.length}`;
      throw new TextError('type-argument-count', span, message);
    }
    return this.#types.futureOr(this.#applied({ text: 'Future', span: name.span }, typeArguments, span));
  }

  #applied(name: Name, typeArguments: readonly Type[], span: Span): InterfaceType {
    let cls = this.classes.get(name.text) ?? this.#unfilled.get(name.text);
    if (!cls) {
      // Its slot stays empty, which the builder reports.
      cls = this.builder.reserveClass(name.text, name.span);
      this.#unfilled.set(name.text, cls);
    }
    return this.builder.apply(cls, typeArguments, span);
  }

  #variable({ key }: LocalName, scope: Scope): Type | undefined {
    for (const [depth, keys] of scope.binders.entries()) {
      const index = keys.indexOf(key);
      if (index >= 0) return this.#types.intern({ kind: 'Bound', depth, index });
    }
    return scope.variables.get(key)?.type;
  }

  #expand(name: Name, scope: Scope, depth: number): Type {
    const definition = this.aliases.get(name.text) ?? unknown('type', name, this.aliases.keys());
    const type = this.#resolve(definition.type, scope, depth);
    scope.aliases.set(name.text, type);
    return type;
  }

  #signature(syntax: SignatureSyntax, outer: Scope, depth: number): Type {
    const scope = outer.enter(syntax.typeParameters.map(({ name }) => name.key));
    const bounds = syntax.typeParameters.map(({ bound }) =>
      bound ? this.#resolve(bound, scope, depth) : this.#types.nullableObject,
    );
    for (const [index, { name }] of syntax.typeParameters.entries()) {
      if (isOwnBound(bounds, index)) {
        throw new TextError('cyclic-bound', name.span, `'${name.text}' is a bound of itself`);
      }
    }
    return this.#types.signature({
      bounds,
      result: this.#resolve(syntax.result, scope, depth),
      positional: this.#all(syntax.positional, scope, depth),
      requiredCount: syntax.requiredCount,
      named: syntax.named.map((entry) => ({
        ...this.#field(entry, scope, depth),
        required: entry.isRequired,
      })),
    });
  }
}

function checkDepth(depth: number, span: Span): void {
  if (depth > deepestType)
    throw new TextError('too-deep', span, `this type nests more than ${deepestType} deep`);
}

function isOwnBound(bounds: readonly Type[], start: number): boolean {
  let index = start;
  for (let steps = 0; steps < bounds.length; steps++) {
    const bound = bounds[index];
    const type = bound && withoutQuestionMark(bound);
    if (type?.kind !== 'Bound' || type.depth > 0) return false;
    if (type.index === start) return true;
    index = type.index;
  }
  return false;
}

/** Checks that the aliases, used or not, mention only known ones and never themselves. */
export function checkAliases(aliases: ReadonlyMap<string, AliasSyntax>): void {
  const finished = new Set<AliasSyntax>();
  const onPath = new Set<AliasSyntax>();
  const path = [...aliases.values()].reverse();
  for (let alias = path.at(-1); alias !== undefined; alias = path.at(-1)) {
    if (finished.has(alias) || onPath.delete(alias)) {
      finished.add(alias);
      path.pop();
      continue;
    }
    onPath.add(alias);
    for (const name of alias.mentions) {
      const mentioned = aliases.get(name.text) ?? unknown('type', name, aliases.keys());
      if (onPath.has(mentioned)) {
        throw new TextError(
          'cyclic-alias',
          name.span,
          `the alias '${name.text}' is defined in terms of itself`,
        );
      }
      path.push(mentioned);
    }
  }
}
