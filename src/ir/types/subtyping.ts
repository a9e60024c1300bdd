import { at } from '../../support/fault.ts';
import { deepestSubtyping, LimitExceeded } from '../../support/limits.ts';
import { memoized } from '../../support/memoized.ts';
import type { ClassDef } from './declarations.ts';
import { formatType } from './format.ts';
import { hasShape, isRecordClass, tupleOf } from './records.ts';
import type { TypeStore } from './store.ts';
import { boundsFor, freshVariables, instantiate, substituteArguments } from './substitution.ts';
import type { InterfaceType, SignatureType, TupleType, Type } from './type.ts';
import { acyclicBound, isUnion, membersOf } from './unions.ts';

export function endlessSubtyping(sub: Type, sup: Type): LimitExceeded {
  const question = `whether '${formatType(sub)}' is a subtype of '${formatType(sup)}'`;
  return new LimitExceeded(
    'subtyping-limit',
    `${question} can't be decided: the limit is ${deepestSubtyping} nested steps`,
  );
}

/** Dart's subtype relation, shared by the checker and the optimizer through `TypeStore.isSubtype`. */
export class SubtypeRelation {
  readonly #types: TypeStore;
  readonly #answers = new Map<Type, Map<Type, boolean>>();
  /** The outermost question that is open, and how many are. */
  #question: readonly [Type, Type] | undefined;
  #depth = 0;
  readonly #view: ((type: Type) => Type) | undefined;

  /** With a `view`, it takes each type that it meets, supertypes and bounds too, for what that makes of it. */
  constructor(types: TypeStore, view?: (type: Type) => Type) {
    this.#types = types;
    this.#view = view;
  }

  holds(sub: Type, sup: Type): boolean {
    if (this.#view) [sub, sup] = [this.#view(sub), this.#view(sup)];
    if (sub === sup || sub.kind === 'Never') return true;
    if (sub.kind === 'Descriptor') return sup.kind === 'Descriptor' && sup.describes === undefined;
    if (this.#types.isTop(sup)) return true;
    let answers = this.#answers.get(sub);
    if (!answers) {
      answers = new Map();
      this.#answers.set(sub, answers);
    }
    let answer = answers.get(sup);
    if (answer === undefined) {
      if (this.#depth === 0 || !this.#question) this.#question = [sub, sup];
      if (++this.#depth > deepestSubtyping) {
        this.#depth = 0;
        throw endlessSubtyping(...this.#question);
      }
      answer = this.#decide(sub, sup);
      this.#depth--;
      answers.set(sup, answer);
    }
    return answer;
  }

  #decide(sub: Type, sup: Type): boolean {
    const types = this.#types;
    if (sub === types.error || sup === types.error || sub === types.unknown || sup === types.unknown)
      return true;
    if (sup.kind === 'Intersection') return this.holds(sub, sup.variable.type) && this.holds(sub, sup.bound);
    if (sub.kind === 'Dynamic' || sub.kind === 'Void') return this.holds(types.nullableObject, sup);
    if (isUnion(sub)) return membersOf(types, sub).every((member) => this.holds(member, sup));
    if (isUnion(sup) && membersOf(types, sup).some((member) => this.holds(sub, member))) return true;
    switch (sub.kind) {
      case 'Variable':
        return this.holds(acyclicBound(types, sub.variable), sup);
      case 'Intersection':
        return this.holds(sub.variable.type, sup) || this.holds(sub.bound, sup);
      case 'Interface':
        if (sup.kind === 'Tuple')
          return isRecordClass(types, sub.class) && this.#tuples(tupleOf(types, sub.class), sup);
        return sub !== types.null && sup.kind === 'Interface' && this.#interfaces(sub, sup);
      case 'Signature':
        if (sup.kind === 'Signature') return this.#signatures(sub, sup);
        return sup === types.function || sup === types.object;
      case 'Tuple':
        if (sup.kind === 'Tuple') return this.#tuples(sub, sup);
        if (sup.kind !== 'Interface') return false;
        return sup === types.object || sup.class === types.core.Record || hasShape(types, sup.class, sub);
      default:
        return false;
    }
  }

  #interfaces(sub: InterfaceType, sup: InterfaceType): boolean {
    const seen = this.#types.asInstanceOf(sub, sup.class);
    return seen !== undefined && this.#all(seen.arguments, sup.arguments);
  }

  #signatures(sub: SignatureType, sup: SignatureType): boolean {
    if (sub.bounds.length !== sup.bounds.length) return false;
    if (sub.bounds.length > 0) return this.#genericSignatures(sub, sup);
    if (sub.requiredCount > sup.requiredCount || sub.positional.length < sup.positional.length) return false;
    return (
      this.holds(sub.result, sup.result) &&
      this.#all(sup.positional, sub.positional) &&
      sup.named.every(({ name, type }) =>
        sub.named.some((own) => own.name === name && this.holds(type, own.type)),
      ) &&
      sub.named.every(
        (own) => !own.required || sup.named.some(({ name, required }) => required && name === own.name),
      )
    );
  }

  #genericSignatures(sub: SignatureType, sup: SignatureType): boolean {
    const types = this.#types;
    const variables = freshVariables(types, sub);
    const fresh = variables.map(({ type }) => type);
    const subBounds = variables.map(({ bound }) => bound);
    const supBounds = boundsFor(types, sup, fresh);
    return (
      this.#all(subBounds, supBounds) &&
      this.#all(supBounds, subBounds) &&
      this.holds(instantiate(types, sub, fresh), instantiate(types, sup, fresh))
    );
  }

  #tuples(sub: TupleType, sup: TupleType): boolean {
    return (
      sub.positional.length === sup.positional.length &&
      sub.named.length === sup.named.length &&
      this.#all(sub.positional, sup.positional) &&
      sub.named.every(({ name, type }, index) => {
        const other = at(sup.named, index);
        return name === other.name && this.holds(type, other.type);
      })
    );
  }

  #all(subs: readonly Type[], sups: readonly Type[]): boolean {
    return subs.every((sub, index) => this.holds(sub, at(sups, index)));
  }
}

/** Finds the supertypes of a class when first asked, which must be after it is published. */
export class Hierarchy {
  readonly #types: TypeStore;
  readonly #supertypes = new Map<ClassDef, ReadonlyMap<ClassDef, InterfaceType>>();
  readonly #views = new Map<InterfaceType, Map<ClassDef, InterfaceType>>();

  constructor(types: TypeStore) {
    this.#types = types;
  }

  supertypesOf(cls: ClassDef): ReadonlyMap<ClassDef, InterfaceType> {
    const known = this.#supertypes.get(cls);
    if (known) return known;
    const found = new Map<ClassDef, InterfaceType>();
    const pending = [this.#types.thisType(cls)];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (found.has(next.class)) continue;
      found.set(next.class, next);
      for (const direct of next.class.directSupertypes.toReversed()) {
        if (!found.has(direct.class)) pending.push(this.#seenFrom(next, direct));
      }
    }
    this.#supertypes.set(cls, found);
    return found;
  }

  asInstanceOf(type: InterfaceType, target: ClassDef): InterfaceType | undefined {
    if (type.class === target) return type;
    const supertype = this.supertypesOf(type.class).get(target);
    if (!supertype?.hasVariables) return supertype;
    const views = memoized(this.#views, type, () => new Map());
    return memoized(views, target, () => this.#seenFrom(type, supertype));
  }

  #seenFrom(type: InterfaceType, supertype: InterfaceType): InterfaceType {
    if (!supertype.hasVariables) return supertype;
    return this.#types.interface(
      supertype.class,
      supertype.arguments.map((argument) => substituteArguments(this.#types, argument, type)),
    );
  }
}
