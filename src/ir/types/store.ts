import { at } from '../../support/fault.ts';
import { type CoreClasses, createCoreClasses, defineCoreClasses } from './core-classes.ts';
import { ClassDef, type DeclarationState, TypeVariable } from './declarations.ts';
import { normalize } from './substitution.ts';
import { Hierarchy, SubtypeRelation } from './subtyping.ts';
import {
  byName,
  CHECKER_BITS,
  EXTENSION_TYPE_BIT,
  type InterfaceType,
  type Interned,
  type NamedType,
  newType,
  partsOf,
  type SignatureInfo,
  type SignatureType,
  type TupleType,
  type Type,
  type TypeInfo,
} from './type.ts';
import { isUnion, simplerUnion } from './unions.ts';

/** Interns the types of one compilation, and answers questions about them. */
export class TypeStore {
  #nextId = 0;
  readonly #interfaces = new Map<ClassDef, Trie<InterfaceType>>();
  readonly #signatures = new Map<string, SignatureType>();
  readonly #nullables = new Map<Type, Type>();
  readonly #tuples = new Map<string, TupleType>();
  readonly #others = new Map<string, Type>();
  readonly #holes: TypeVariable[] = [];
  #hierarchy = new Hierarchy(this);
  #subtypes = new SubtypeRelation(this);

  /** The latest module over these types, which holds the state of their declarations. @internal */
  module: DeclarationState | undefined = undefined;
  readonly core: CoreClasses = createCoreClasses((name) => this.newClass(name));
  readonly dynamic: Type = this.intern({ kind: 'Dynamic' });
  readonly void: Type = this.intern({ kind: 'Void' });
  readonly never: Type = this.intern({ kind: 'Never' });
  /** @internal */
  readonly error: Type = this.intern({ kind: 'Error' });
  /** @internal */
  readonly unknown: Type = this.intern({ kind: 'Unknown' });
  readonly null: InterfaceType = this.interface(this.core.Null);
  readonly object: InterfaceType = this.interface(this.core.Object);
  readonly nullableObject: Type = this.nullable(this.object);
  readonly bool: InterfaceType = this.interface(this.core.bool);
  readonly num: InterfaceType = this.interface(this.core.num);
  readonly int: InterfaceType = this.interface(this.core.int);
  readonly double: InterfaceType = this.interface(this.core.double);
  readonly string: InterfaceType = this.interface(this.core.String);
  readonly function: InterfaceType = this.interface(this.core.Function);
  /** The type of run-time types. */
  readonly type: InterfaceType = this.interface(this.core.Type);
  /**
   * What a running program has in the place of an erased type argument, where the IR passes `null`. A type that holds it
   * prints as its class alone. It is a subtype of the top types alone. @internal
   */
  readonly erased: InterfaceType = this.interface(this.newClass('?'));

  /** @internal */
  constructor() {
    defineCoreClasses(this);
  }

  /** The one `Type` that `info` describes. @internal */
  intern(info: TypeInfo): Type {
    switch (info.kind) {
      case 'Interface':
        return this.interface(info.class, info.arguments);
      case 'Signature':
        return this.signature(info);
      case 'Tuple':
        return this.tuple(info.positional, info.named);
      case 'Nullable':
        return this.nullable(info.inner);
      case 'FutureOr':
        return this.futureOr(info.future);
      case 'Variable':
        return info.variable.type;
      case 'Bound':
        return this.#find<TypeInfo>(this.#others, `^${info.depth},${info.index}`, info);
      case 'Struct':
        return this.#find<TypeInfo>(
          this.#others,
          `{${namedKey(info.fields)}${info.fields.map((f) => f.mutable)}`,
          info,
        );
      case 'Array':
        return this.#find<TypeInfo>(this.#others, `[${info.element.id}`, info);
      case 'Descriptor':
        return this.#find<TypeInfo>(this.#others, `#${info.describes?.id}`, info);
      case 'Intersection':
        return this.#find<TypeInfo>(this.#others, `${info.variable.id}&${info.bound.id}`, info);
      case 'Invariant':
        return this.#find<TypeInfo>(this.#others, `=${info.inner.id}`, info);
      default:
        return this.#find<TypeInfo>(this.#others, info.kind, info);
    }
  }

  interface(cls: ClassDef, typeArguments: readonly Type[] = []): InterfaceType {
    let node = stepIn(this.#interfaces, cls);
    for (const argument of typeArguments) {
      node.longer ??= new Map();
      node = stepIn(node.longer, argument);
    }
    node.type ??= this.#make({ kind: 'Interface', class: cls, arguments: typeArguments });
    return node.type;
  }

  /** Takes a signature whose own type parameters are `Bound`s. `functionType` takes variables. @internal */
  signature(info: Omit<SignatureInfo, 'kind'>): SignatureType {
    const { bounds, positional, requiredCount, result } = info;
    const named = info.named.length > 1 ? info.named.toSorted(byName) : info.named;
    const namedPart = named.length === 0 ? '' : `${namedKey(named)}${named.map(({ required }) => required)}`;
    const key = `${result.id}<${listKey(bounds)}(${listKey(positional)}/${requiredCount}{${namedPart}`;
    return this.#find(this.#signatures, key, {
      kind: 'Signature',
      bounds,
      positional,
      requiredCount,
      named,
      result,
    });
  }

  tuple(positional: readonly Type[], namedFields: readonly NamedType[] = []): TupleType {
    const named = namedFields.toSorted(byName);
    return this.#find(this.#tuples, `${listKey(positional)}{${namedKey(named)}`, {
      kind: 'Tuple',
      positional,
      named,
    });
  }

  /** `inner?`, normalized: `T??` is `T?`, `dynamic?` is `dynamic` and `Never?` is `Null`. */
  nullable(inner: Type): Type {
    if (inner.kind === 'Never') return this.null;
    if (inner.kind === 'Nullable' || inner.kind === 'Dynamic' || inner.kind === 'Void') return inner;
    if (inner === this.null) return inner;
    return (
      this.#nullables.get(inner) ??
      this.#find<TypeInfo, Type>(this.#nullables, inner, { kind: 'Nullable', inner })
    );
  }

  /** `FutureOr<T>`, given `Future<T>`. @internal */
  futureOr(future: InterfaceType): Type {
    const inner = at(future.arguments, 0);
    return this.#find<TypeInfo>(this.#others, `|${future.id}`, { kind: 'FutureOr', inner, future });
  }

  list(element: Type): InterfaceType {
    return this.interface(this.core.List, [element]);
  }

  descriptor(describes: ClassDef | undefined): Type {
    return this.intern({ kind: 'Descriptor', describes });
  }

  /** `C<T1, ..., Tn>` over the class's own parameters. */
  thisType(cls: ClassDef): InterfaceType {
    return this.interface(
      cls,
      cls.typeParameters.map(({ type }) => type),
    );
  }

  /** `C<dynamic, ...>`: every instance of the class has this type. */
  rawType(cls: ClassDef): InterfaceType {
    return this.interface(
      cls,
      cls.typeParameters.map(() => this.dynamic),
    );
  }

  /** A variable that differs from all others: a new type parameter, or a skolem, which stands for one type that is not known. */
  newVariable(name: string, bound: Type = this.nullableObject): TypeVariable {
    return new TypeVariable(this, this.#nextId++, name, bound);
  }

  /** For `TypeBuilder`, which is how classes are declared. @internal */
  newClass(name: string): ClassDef {
    return new ClassDef(this, this.#nextId++, name);
  }

  /** `$index`, the variable that input `index` of a type expression fills. */
  hole(index: number): TypeVariable {
    let variable = this.#holes[index];
    if (!variable) {
      variable = this.newVariable(`$${index}`);
      variable.hole = index;
      this.#holes[index] = variable;
    }
    return variable;
  }

  isSubtype(sub: Type, sup: Type): boolean {
    return sub === sup || this.#subtypes.holds(sub, sup);
  }

  /** `dynamic`, `void`, `Object?`, and the unions that are equal to one of them. */
  isTop(type: Type): boolean {
    const normal = type.isNormal || !isUnion(type) ? type : normalize(this, type);
    return normal === this.dynamic || normal === this.void || normal === this.nullableObject;
  }

  /** Every class that `cls` extends or implements, itself first, in terms of its own parameters. */
  supertypesOf(cls: ClassDef): ReadonlyMap<ClassDef, InterfaceType> {
    return this.#hierarchy.supertypesOf(cls);
  }

  /** `type` seen as an instance of `target`: `List<int>` as an `Iterable` is `Iterable<int>`. */
  asInstanceOf(type: InterfaceType, target: ClassDef): InterfaceType | undefined {
    return this.#hierarchy.asInstanceOf(type, target);
  }

  /** After a change to the supertypes or the bounds of published declarations. @internal */
  forgetAnswers(): void {
    this.#hierarchy = new Hierarchy(this);
    this.#subtypes = new SubtypeRelation(this);
  }

  #find<I extends TypeInfo, Key = string>(table: Map<Key, I & Interned>, key: Key, info: I): I & Interned {
    const known = table.get(key);
    if (known) return known;
    const type = this.#make(info);
    table.set(key, type);
    return type;
  }

  #make<I extends TypeInfo>(info: I): I & Interned {
    let hasVariables = false;
    let checkerBits = CHECKER_BITS[info.kind] ?? 0;
    if (info.kind === 'Interface' && info.class.isExtensionType) checkerBits = EXTENSION_TYPE_BIT;
    let height = 0;
    let isNormal = (info.kind !== 'Nullable' && info.kind !== 'FutureOr') || !simplerUnion(this, info);
    let looseDepth = info.kind === 'Bound' ? info.depth + 1 : 0;
    for (const part of partsOf(info)) {
      hasVariables ||= part.hasVariables;
      isNormal &&= part.isNormal;
      checkerBits |= part.checkerBits;
      looseDepth = Math.max(looseDepth, part.looseDepth);
      height = Math.max(height, part.height + 1);
    }
    if (info.kind === 'Signature' && info.bounds.length > 0 && looseDepth > 0) looseDepth--;
    return newType(info, { id: this.#nextId++, hasVariables, checkerBits, looseDepth, height, isNormal });
  }
}

/** Holds a type for each list of arguments. */
interface Trie<T> {
  type: T | undefined;
  longer: Map<Type, Trie<T>> | undefined;
}

function stepIn<Key, T>(nodes: Map<Key, Trie<T>>, key: Key): Trie<T> {
  let node = nodes.get(key);
  if (!node) {
    node = { type: undefined, longer: undefined };
    nodes.set(key, node);
  }
  return node;
}

function listKey(types: readonly Type[]): string {
  let key = '';
  for (const type of types) key += `${type.id},`;
  return key;
}

function namedKey(named: readonly NamedType[]): string {
  return named.map(({ name, type }) => `${name.length}:${name}${type.id},`).join('');
}
