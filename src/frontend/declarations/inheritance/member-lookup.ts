import type { TypeStore } from '../../../ir/types/store.ts';
import { mapParts, substituteArguments } from '../../../ir/types/substitution.ts';
import { type InterfaceType, partsOf, type Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import { dependenciesFirst } from '../../../support/order.ts';
import type { Context } from '../context.ts';
import type {
  Access,
  ClassElement,
  FunctionElement,
  MemberElement,
  MemberSignature,
  VariableElement,
} from '../elements.ts';
import { isVisible, selectorName } from '../scope.ts';
import { createForwarder } from './derived-members.ts';

/** The type of a member in terms of its own class: a method's function type, or a value's type. */
export function memberType(member: MemberElement): Type {
  if (member.kind === 'getter') return member.returnType;
  return member.kind === 'setter' ? at(member.parameters, 0).type : member.type;
}

/** The instance member that `cls` itself declares. */
export function ownMember(cls: ClassElement, name: string, access: Access): MemberElement | undefined {
  const member = cls.declared.get(name)?.[access];
  return member?.isStatic ? undefined : member;
}

/** The instance field with storage that `cls` itself declares under this written name. */
export function ownField(cls: ClassElement, name: string): VariableElement | undefined {
  const member = ownMember(cls, selectorName(name, cls.library), 'read');
  return member?.kind === 'variable' && !member.isAbstract && !member.isExternal ? member : undefined;
}

/** The written member that `cls` has or inherits from a superclass. */
function implementation(cls: ClassElement, name: string, access: Access): MemberElement | undefined {
  for (let next: ClassElement | undefined = cls; next; next = next.superclass) {
    const member = ownMember(next, name, access);
    if (member?.isAbstract === false) return member;
  }
  return undefined;
}

function forwarderKind(cls: ClassElement, wanted: MemberElement): FunctionElement['forwarder'] {
  if (!isVisible(wanted, cls.library)) {
    // The platform never calls its private members on a class that merely implements one of its own.
    return wanted.library.isPlatform ? undefined : 'throw';
  }
  if (implementation(cls, 'noSuchMethod', 'read')?.owner?.superclass) return 'noSuchMethod';
  // A superclass from another library could not implement this library's private member, and throws for it.
  for (let above = cls.superclass; above && wanted.name.startsWith('_'); above = above.superclass) {
    if (!above.isAbstract && above.library !== cls.library && inherits(above, wanted)) return 'throw';
  }
  return undefined;
}

function inherits(cls: ClassElement, { owner }: MemberElement): boolean {
  return dependenciesFirst([cls.def], (def) => def.directSupertypes.map((type) => type.class)).some(
    (def) => def === owner?.def,
  );
}

/** Its type waits to be asked for, because finding it may mean inferring an initializer. */
class Signature implements MemberSignature {
  readonly element: MemberElement;
  /** The element's class, with the arguments that it has from here. */
  readonly declaringType: InterfaceType;
  readonly #types: TypeStore;
  /** Takes the place of the element's own type, where several signatures were merged. */
  readonly #merged: Type | undefined;
  #type: Type | undefined;

  constructor(types: TypeStore, element: MemberElement, declaringType: InterfaceType, merged?: Type) {
    this.element = element;
    this.declaringType = declaringType;
    this.#types = types;
    this.#merged = merged;
  }

  get type(): Type {
    this.#type ??=
      this.#merged ?? substituteArguments(this.#types, memberType(this.element), this.declaringType);
    return this.#type;
  }

  /** This signature of `instance`'s class, with `instance`'s arguments put in. */
  seenFrom(instance: InterfaceType): Signature {
    if (instance.arguments.length === 0) return this;
    const types = this.#types;
    const put = (type: Type): Type => substituteArguments(types, type, instance);
    const declaringType = types.interface(this.declaringType.class, this.declaringType.arguments.map(put));
    return new Signature(types, this.element, declaringType, this.#merged && put(this.#merged));
  }
}

type Found = Map<ClassElement, Signature | undefined>;

/** Finds instance members one name at a time, so that no class's other members are resolved. */
export class MemberLookup {
  readonly #context: Context;
  readonly #found: Record<Access, Map<string, Found>> = { read: new Map(), write: new Map() };
  readonly #names = new Map<ClassElement, readonly string[]>();
  readonly #namesBelowObject = new Map<ClassElement, ReadonlySet<string>>();
  readonly #forwarders = new Map<string, MemberElement>();

  constructor(context: Context) {
    this.#context = context;
  }

  inInterface(type: InterfaceType, name: string, access: Access): MemberSignature | undefined {
    const found = this.#find(this.#context.classOf(type.class), name, access)?.seenFrom(type);
    // An extension type has the members of `Object` without being one.
    return (
      found ??
      (type.class.isExtensionType ? this.inInterface(this.#context.types.object, name, access) : undefined)
    );
  }

  concrete(type: InterfaceType, name: string, access: Access): MemberSignature | undefined {
    const { types } = this.#context;
    const start = this.#context.classOf(type.class);
    const member = implementation(start, name, access) ?? this.#forwarder(start, name, access);
    if (!member?.owner) return undefined;
    return new Signature(types, member, types.asInstanceOf(type, member.owner.def) ?? member.owner.thisType);
  }

  /** What `super.name` means inside `cls`. */
  afterSuper(cls: ClassElement, name: string, access: Access): MemberSignature | undefined {
    const { superclass } = cls.def;
    if (cls.form !== 'mixin') return superclass && this.concrete(superclass, name, access);
    const candidates = this.inEach(cls.onTypes, name, access);
    return this.combine(candidates, access) ?? candidates[0];
  }

  /** What the direct supertypes of `cls` have under this name, each declaration once. */
  inherited(cls: ClassElement, name: string, access: Access): Signature[] {
    const all = this.inEach(cls.def.directSupertypes, name, access);
    if (!cls.def.isExtensionType) return all;
    // In an extension type, a method and a setter of one name preclude each other.
    const other = ownMember(cls, name, access === 'read' ? 'write' : 'read');
    return other
      ? all.filter(({ element }) => element.kind !== 'function' && other.kind !== 'function')
      : all;
  }

  inEach(supertypes: readonly InterfaceType[], name: string, access: Access): Signature[] {
    const all: Signature[] = [];
    for (const supertype of supertypes) {
      const found = this.#find(this.#context.classOf(supertype.class), name, access)?.seenFrom(supertype);
      const isSame = (other: Signature): boolean =>
        other.element === found?.element && other.declaringType === found.declaringType;
      if (found && !all.some(isSame)) all.push(found);
    }
    return all;
  }

  /** Every declaration of this name in a supertype of `cls`, direct or not. */
  overridden(cls: ClassElement, name: string, access: Access): MemberSignature[] {
    const { types } = this.#context;
    return [...types.supertypesOf(cls.def).values()].slice(1).flatMap((supertype) => {
      const member = ownMember(this.#context.classOf(supertype.class), name, access);
      return member ? [new Signature(types, member, supertype)] : [];
    });
  }

  /** The candidate that can stand in for all the others, if there is one. */
  combine(candidates: readonly Signature[], access: Access): Signature | undefined {
    if (candidates.length < 2) return candidates[0];
    const { types } = this.#context;
    const standsIn = (own: Signature, other: Signature): boolean =>
      access === 'read' ? types.isSubtype(own.type, other.type) : types.isSubtype(other.type, own.type);
    const best = candidates.filter((own) => candidates.every((other) => standsIn(own, other)));
    const [first] = best;
    if (!first) return undefined;
    const merged = best.map(({ type }) => type).reduce((a, b) => mergeTops(types, a, b));
    return merged === first.type ? first : new Signature(types, first.element, first.declaringType, merged);
  }

  instanceMembers(cls: ClassElement): MemberElement[] {
    return this.#context
      .hierarchyOf(cls)
      .flatMap(({ members }) => members.filter(({ isStatic }) => !isStatic));
  }

  names(cls: ClassElement): readonly string[] {
    let names = this.#names.get(cls);
    if (!names) {
      names = [...new Set(this.instanceMembers(cls).map((member) => member.selectorName))];
      this.#names.set(cls, names);
    }
    return names;
  }

  /** The names that `root` and its supertypes declare, but for those of `Object` alone. */
  namesBelowObject(root: ClassElement): ReadonlySet<string> {
    const known = this.#namesBelowObject;
    const above = (cls: ClassElement): ClassElement[] => this.#context.directSupertypesOf(cls);
    const waitingFor = (cls: ClassElement): ClassElement[] => above(cls).filter((each) => !known.has(each));
    for (const cls of known.has(root) ? [] : dependenciesFirst([root], waitingFor)) {
      const inherited = above(cls).flatMap((each) => [...(known.get(each) ?? [])]);
      known.set(
        cls,
        new Set(cls.def !== this.#context.types.core.Object ? [...cls.declared.keys(), ...inherited] : []),
      );
    }
    return known.get(root) ?? new Set();
  }

  /** For a member that nothing implements: the forwarder of the nearest concrete class, if it has one. */
  #forwarder(start: ClassElement, name: string, access: Access): MemberElement | undefined {
    let cls: ClassElement | undefined = start;
    while (cls?.isAbstract) cls = cls.superclass;
    if (!cls || cls.library.isPlatform) return undefined;
    const wanted = this.#find(cls, name, access);
    if (!wanted) return undefined;
    const kind = forwarderKind(cls, wanted.element);
    if (!kind) return undefined;
    const key = `${cls.def.id} ${access} ${name}`;
    const forwarder = this.#forwarders.get(key) ?? createForwarder(this.#context, cls, wanted, access, kind);
    this.#forwarders.set(key, forwarder);
    return forwarder;
  }

  /** In terms of the type parameters of `root`. */
  #find(root: ClassElement, name: string, access: Access): Signature | undefined {
    const context = this.#context;
    if (!context.inheritedNames.mayHave(root, name)) return undefined;
    let found = this.#found[access].get(name);
    if (!found) {
      found = new Map();
      this.#found[access].set(name, found);
    }
    if (found.has(root)) return found.get(root);
    const waitingFor = (cls: ClassElement): ClassElement[] =>
      ownMember(cls, name, access)
        ? []
        : context
            .directSupertypesOf(cls)
            .filter((above) => !found.has(above) && context.inheritedNames.mayHave(above, name));
    for (const cls of dependenciesFirst([root], waitingFor)) {
      const own = ownMember(cls, name, access);
      const candidates = own
        ? [new Signature(context.types, own, cls.thisType)]
        : this.inherited(cls, name, access);
      // Where they do not combine, validation says so.
      found.set(cls, this.combine(candidates, access) ?? candidates[0]);
    }
    return found.get(root);
  }
}

/** Of two types that differ only in how they spell the top type, the one with `Object?` where they do. */
function mergeTops(types: TypeStore, first: Type, second: Type): Type {
  const known = new Map<string, Type>();
  const merge = (a: Type, b: Type): Type => {
    if (a === b) return a;
    if (types.isTop(a) && types.isTop(b)) return types.nullableObject;
    if (a.kind !== b.kind) return a;
    const key = `${a.id} ${b.id}`;
    const merged = known.get(key) ?? mergeParts(a, b);
    known.set(key, merged);
    return merged;
  };
  const mergeParts = (a: Type, b: Type): Type => {
    if (a.kind === 'Signature' && b.kind === 'Signature') {
      return types.signature({
        ...a,
        positional: a.positional.map((type, index) => merge(type, b.positional[index] ?? type)),
        named: a.named.map((own, index) => ({
          ...own,
          type: merge(own.type, b.named[index]?.type ?? own.type),
        })),
        result: merge(a.result, b.result),
      });
    }
    const others = partsOf(b).values();
    return mapParts(types, a, (part) => merge(part, others.next().value ?? part));
  };
  return merge(first, second);
}
