import type { ClassDef } from '../../../ir/types/declarations.ts';
import { hasShape } from '../../../ir/types/records.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { approximate, type TypeRange } from '../../../ir/types/substitution.ts';
import { type InterfaceType, partsOf, type Type } from '../../../ir/types/type.ts';
import { isUnion, unionFree } from '../../../ir/types/unions.ts';
import { memoized } from '../../../support/memoized.ts';
import type { AbstractValue, ValueSet } from './abstract-values.ts';

/** A deeper type is forgotten when it goes into another, which is what ends polymorphic recursion. */
const DEEPEST_ARGUMENT = 4;
/** With more ways to choose types than this, the choices are forgotten. */
const MOST_COMBINATIONS = 24;

export type Verdict = 'always' | 'never' | 'maybe';

/** Closed types in which `?` stands for a part that is not known. Each `?` may be a different type. */
export class PartialTypes {
  readonly unknown: Type;
  readonly #types: TypeStore;
  readonly #anything: TypeRange;
  readonly #ranges = new Map<Type, TypeRange>();
  readonly #depths = new Map<Type, number>();
  readonly #verdicts = new Map<Type, Map<Type | AbstractValue, Verdict>>();

  constructor(types: TypeStore) {
    this.#types = types;
    this.unknown = types.newVariable('?').type;
    this.#anything = { lower: types.never, upper: types.nullableObject };
  }

  unknownInstance(cls: ClassDef): InterfaceType {
    return this.#types.interface(
      cls,
      cls.typeParameters.map(() => this.unknown),
    );
  }

  /** The types that these run-time types can be. An erased one is `null`, and counts as unknown, as a mixture does. */
  typesIn(values: ValueSet): Type[] {
    return values.map((value) => (value.kind === 'type' ? value.denotes : this.unknown));
  }

  shallow(type: Type): Type {
    return this.#depthOf(type) > DEEPEST_ARGUMENT ? this.unknown : type;
  }

  /** Every way to take one type from each list. */
  combinations(choices: readonly (readonly Type[])[]): Type[][] {
    if (choices.reduce((count, { length }) => count * length, 1) > MOST_COMBINATIONS) {
      return [choices.map(([only, other]) => (only && !other ? only : this.unknown))];
    }
    return choices.reduce<Type[][]>(
      (heads, types) => heads.flatMap((head) => types.map((type) => [...head, type])),
      [[]],
    );
  }

  /** Whether the run-time values behind an abstract one are instances of a type. Of a record it sees only the shape. */
  isInstance(value: AbstractValue, type: Type): Verdict {
    if (this.#types.isTop(type)) return 'always';
    return this.#judge(value, type, this.#verdictsFor(type));
  }

  isSubtype(sub: Type, sup: Type): Verdict {
    const [below, above] = [this.#rangeOf(sub), this.#rangeOf(sup)];
    if (this.#types.isSubtype(below.upper, above.lower)) return 'always';
    return this.#types.isSubtype(below.lower, above.upper) ? 'maybe' : 'never';
  }

  /** A type without `?` that has every instance of this one. */
  upperBound(type: Type): Type {
    return type.hasVariables ? this.#rangeOf(type).upper : type;
  }

  /** The values that can be instances of a type, and all the mixtures. */
  filter(values: ValueSet, type: Type): ValueSet {
    let verdicts: Map<Type | AbstractValue, Verdict> | undefined;
    for (let index = 0, value = values[0]; value; value = values[++index]) {
      if (value.kind === 'mixed' || value.type === type) continue;
      if (!verdicts && (type.kind === 'Descriptor' || this.#types.isTop(type))) return values;
      verdicts ??= this.#verdictsFor(type);
      if (this.#judge(value, type, verdicts) === 'never')
        return values.filter((each) => each.kind === 'mixed' || this.isInstance(each, type) !== 'never');
    }
    return values;
  }

  #verdictsFor(type: Type): Map<Type | AbstractValue, Verdict> {
    let verdicts = this.#verdicts.get(type);
    if (!verdicts) {
      verdicts = new Map();
      this.#verdicts.set(type, verdicts);
    }
    return verdicts;
  }

  #judge(value: AbstractValue, type: Type, verdicts: Map<Type | AbstractValue, Verdict>): Verdict {
    // The type of any other value tells all that a test can see.
    const key = value.kind === 'closure' ? value : value.type;
    let verdict = verdicts.get(key);
    if (!verdict) {
      verdict = this.#judgeInstance(value, type);
      verdicts.set(key, verdict);
    }
    return verdict;
  }

  #judgeInstance(value: AbstractValue, type: Type): Verdict {
    const types = this.#types;
    const asClass = this.isSubtype(value.kind === 'closure' ? types.function : value.type, type);
    if (asClass === 'always') return asClass;
    // Numbers are tested by value: a whole one is a `double` too.
    if (value.type === types.int) return asClass === 'never' ? this.isSubtype(types.double, type) : asClass;
    const tested = unionFree(type);
    if (tested.kind === 'Tuple' && hasShape(types, value.cls, tested)) return 'maybe';
    if (value.kind !== 'closure') return asClass;
    return tested.kind === 'Signature' ? this.isSubtype(value.type, tested) : asClass;
  }

  #rangeOf(type: Type): TypeRange {
    if (!type.hasVariables) return { lower: type, upper: type };
    return memoized(this.#ranges, type, () => ({
      lower: approximate(this.#types, type, 'lower', () => this.#anything),
      upper: approximate(this.#types, type, 'upper', () => this.#anything),
    }));
  }

  #depthOf(type: Type): number {
    return memoized(this.#depths, type, () => {
      const deepest = Math.max(0, ...partsOf(type).map((part) => this.#depthOf(part)));
      return isUnion(type) ? deepest : deepest + 1;
    });
  }
}
