/** The part of an API that can cross, with the classes and the type arguments that it leads to. */
import type { ClassDef } from '../ir/types/declarations.ts';
import { formatType } from '../ir/types/format.ts';
import type { TypeStore } from '../ir/types/store.ts';
import { replaceVariables, substituteArguments } from '../ir/types/substitution.ts';
import type { Type } from '../ir/types/type.ts';
import type { Diagnostics } from '../support/diagnostics.ts';
import type { Crossings } from './crossing.ts';
import {
  type Api,
  type ApiClass,
  type Callable,
  callablesOf,
  type Declared,
  type Export,
  type TypeParameter,
} from './model.ts';

export class Surface {
  readonly exports: readonly Export[];
  /** The exported classes, and those that a signature mentions. Only the first kind has a constructor and statics. */
  readonly classes = new Map<ClassDef, ApiClass>();
  readonly exportedClasses: ReadonlySet<ClassDef>;
  /** The closed types that JavaScript can see in the place of a type parameter, by the names that `$types` takes. */
  readonly typeArguments = new Map<string, Type>();
  readonly #types: TypeStore;
  readonly #crossings: Crossings;
  readonly #diagnostics: Diagnostics;
  readonly #mentioned = new Set<ClassDef>();
  readonly #seen = new Set<Type>();
  readonly #defaults = new Map<Type, Type>();

  constructor(api: Api, types: TypeStore, crossings: Crossings, diagnostics: Diagnostics) {
    this.#types = types;
    this.#crossings = crossings;
    this.#diagnostics = diagnostics;
    this.exports = this.#distinct(api.exports, '').filter((each) => this.#admitExport(each));
    this.exportedClasses = new Set(this.exports.flatMap((each) => (each.kind === 'class' ? each.def : [])));
    for (const type of [types.int, types.double, types.num, types.bool, types.string])
      this.#noteArgument(type);
    for (const def of this.exportedClasses) {
      this.#mentioned.add(def);
      if (def.typeParameters.length === 0) this.#noteArgument(types.thisType(def));
    }
    for (const def of this.#mentioned) this.classes.set(def, this.#admitClass(api.describe(def)));
  }

  /** The API's classes among the supertypes of a class, itself included. */
  classesAbove(def: ClassDef): ApiClass[] {
    return [...this.#types.supertypesOf(def).keys()].flatMap((each) => this.classes.get(each) ?? []);
  }

  /** A type in the signature of a member, as a class that inherits the member sees it. */
  seenFrom(def: ClassDef | undefined, { receiver }: Callable, type: Type): Type {
    const owner = def && receiver && this.#types.supertypesOf(def).get(receiver);
    return owner ? substituteArguments(this.#types, type, owner) : type;
  }

  #admitExport(entry: Export): boolean {
    switch (entry.kind) {
      case 'refused':
        return this.#leaveOut(entry, entry.name, entry.reason);
      case 'class':
        return true;
      case 'type':
        return this.#admitTypes(entry, entry.name, entry.typeParameters, [entry.type]);
      default:
        return this.#admitCallable(entry, entry.callable, undefined);
    }
  }

  #admitClass(cls: ApiClass): ApiClass {
    const { def, construct } = cls;
    const isExported = this.exportedClasses.has(def);
    this.#noteTypeParameters(cls.typeParameters);
    const [statics, others] = [true, false].map((isStatic) =>
      this.#distinct(
        cls.members.filter((member) => member.isStatic === isStatic && (isExported || !isStatic)),
        `${def.displayName}.`,
      ),
    );
    const members = [...(statics ?? []), ...(others ?? [])].filter((member) => {
      const reserved = member.isStatic ? 'prototype' : 'constructor';
      if (member.name === reserved)
        return this.#leaveOut(
          member,
          `${def.displayName}.${reserved}`,
          'JavaScript has its own use for the name',
        );
      return callablesOf(member).every((callable) => this.#admitCallable(member, callable, def));
    });
    const canConstruct = isExported && construct && this.#admitCallable(construct, construct.callable, def);
    return { ...cls, members, construct: canConstruct ? construct : undefined };
  }

  #admitCallable(declared: Declared, callable: Callable, def: ClassDef | undefined): boolean {
    const { title, receiver, typeParameters, parameters, result } = callable;
    const own = [...parameters.map(({ type }) => type), result];
    const seen = own.map((type) => this.seenFrom(def, callable, type));
    if (!this.#admitTypes(declared, title, typeParameters, [...own, ...seen])) return false;
    const owner = def && receiver && this.#types.supertypesOf(def).get(receiver);
    for (const argument of owner?.arguments ?? []) this.#noteArgument(argument);
    return true;
  }

  #admitTypes(
    declared: Declared,
    title: string,
    typeParameters: readonly TypeParameter[],
    types: readonly Type[],
  ): boolean {
    for (const type of types) {
      const obstacle = this.#crossings.obstacleIn(type);
      if (obstacle) return this.#leaveOut(declared, title, obstacle);
    }
    this.#noteTypeParameters(typeParameters);
    for (const type of types) this.#note(type);
    return true;
  }

  /** Of several declarations that JavaScript would call the same, the first. */
  #distinct<T extends Declared>(declarations: readonly T[], prefix: string): T[] {
    const names = new Set<string>();
    return declarations.filter((each) => {
      if (names.has(each.name))
        return this.#leaveOut(each, prefix + each.name, 'another declaration has that name');
      names.add(each.name);
      return true;
    });
  }

  #leaveOut({ span }: Declared, title: string, reason: string): false {
    const message = `'${title}' is not exported, because ${reason}`;
    if (span) this.#diagnostics.add({ id: 'not-exported', severity: 'warning', message, span });
    return false;
  }

  #noteTypeParameters(parameters: readonly TypeParameter[]): void {
    for (const { variable, defaultType } of parameters) this.#defaults.set(variable.type, defaultType);
    for (const { variable, defaultType } of parameters) {
      this.#noteArgument(defaultType);
      if (!this.#crossings.obstacleIn(variable.bound)) this.#note(variable.bound);
    }
  }

  #note(type: Type): void {
    if (this.#seen.has(type)) return;
    this.#seen.add(type);
    const crossing = this.#crossings.of(type);
    if (crossing.kind === 'instance') {
      this.#mentioned.add(crossing.type.class);
      for (const argument of crossing.type.arguments) this.#noteArgument(argument);
    }
    for (const part of this.#crossings.partsOf(type)) this.#note(part);
  }

  /** `Shelf<List<T>>` is a `Shelf<List<dynamic>>` for a caller that names no type. */
  #noteArgument(argument: Type): void {
    if (argument.kind === 'Variable' || this.#crossings.obstacleIn(argument)) return;
    const types = this.#types;
    const closed = replaceVariables(types, argument, ({ type }) => {
      const known = this.#defaults.get(type);
      return known && !known.hasVariables ? known : types.dynamic;
    });
    const name = formatType(closed);
    if (!this.typeArguments.has(name)) this.typeArguments.set(name, closed);
    this.#note(argument);
    this.#note(closed);
  }
}
