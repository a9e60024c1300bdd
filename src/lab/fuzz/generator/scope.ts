import { memoized } from '../../../support/memoized.ts';
import type { Random } from '../../random.ts';
import type { Named, Type, Variable } from './types.ts';

export interface Local {
  readonly name: string;
  readonly type: Type;
  readonly isMutable?: boolean;
}

/** An expression, and a supertype of its static type. */
export interface Typed {
  readonly text: string;
  readonly type: Type;
}

export interface Header {
  readonly name: string;
  readonly variables: readonly Variable[];
  readonly parameters: readonly Type[];
  readonly result: Type;
  /** An `int` that callers may leave out. */
  readonly extra: 'optional' | 'named' | undefined;
}

/** Anything that takes operands and gives a value: a function, a constructor, a member, an operator. */
export interface Operation {
  /** Those of the class, then its own. */
  readonly variables: readonly Variable[];
  readonly receiver?: Type | undefined;
  readonly parameters: readonly Type[];
  readonly result: Type;
  /** `@` stands for the receiver, `#0` for the first argument, and `%T` for the argument of the variable `T`. */
  readonly template: string;
  /** The same, for the operation as a function value. */
  readonly tearOff?: string | undefined;
  /** Of a function or a method of the program. */
  readonly header?: Header;
  /** It needs the static type of its receiver, as a member of an extension does. */
  readonly isStatic?: boolean;
}

export interface ClassModel {
  readonly type: Named;
  readonly variables: readonly Variable[];
  readonly create: Operation;
  /** Its values are those of another type, and have no class of their own. */
  readonly isExtensionType?: boolean;
}

/** A top-level declaration, with what it adds to the program. */
export interface Declaration {
  readonly text: string;
  readonly operations: readonly Operation[];
}

/** One way to make an expression or a statement. It gives nothing where it does not apply. */
export type Production<Input extends unknown[]> = readonly [
  weight: number,
  make: (scope: Scope, ...input: Input) => string | undefined,
];

/** What the whole program shares. */
export class Program {
  readonly random: Random;
  /** Whether it uses `dart:async`, which takes longer to compile than all the rest. */
  readonly isAsynchronous: boolean;
  readonly classes: ClassModel[] = [];
  /** Those of mixins and abstract classes, of which there is no value for every choice of arguments. */
  readonly abstractMembers: Operation[] = [];
  readonly #emphasis = new Map<unknown, number>();
  #nameCount = 0;

  constructor(random: Random, isAsynchronous = false) {
    this.random = random;
    this.isAsynchronous = isAsynchronous;
  }

  freshName(prefix: string): string {
    return `${prefix}${this.#nameCount++}`;
  }

  /**
   * Each program leaves many features out and dwells on a few. One that used them all would observe
   * every type argument and let every object escape, and leave the optimizer nothing to do.
   */
  emphasisOn(feature: unknown): number {
    return memoized(this.#emphasis, feature, () => this.random.pick([0, 0, 0, 1, 1, 1, 4]));
  }

  /** Whether to use a feature at one place, with this probability in a program that does not dwell on it. */
  uses(feature: string, probability: number): boolean {
    return this.random.chance(Math.min(0.9, probability * this.emphasisOn(feature)));
  }
}

/** What the code at one place can name. */
export interface Scope {
  readonly program: Program;
  readonly random: Random;
  readonly locals: readonly Local[];
  readonly variables: readonly Variable[];
  /** Only what was declared earlier, so that calls by name never form a cycle. */
  readonly operations: readonly Operation[];
  readonly library: readonly Operation[];
  /** How much deeper the code may nest. */
  readonly depth: number;
  readonly returns?: Type | undefined;
  /** The labels of the loops around it. */
  readonly loops: readonly string[];
}

export function deeper(scope: Scope, ...locals: Local[]): Scope {
  return { ...scope, depth: scope.depth - 1, locals: [...scope.locals, ...locals] };
}

/** The scope for the expressions of a statement. */
export function shallow(scope: Scope): Scope {
  return { ...scope, depth: scope.random.pick([1, 1, 2]) };
}

export function produce<Input extends unknown[]>(
  scope: Scope,
  productions: readonly Production<Input>[],
  ...input: Input
): string | undefined {
  for (let attempt = 0; attempt < 6; attempt++) {
    const [, make] = scope.random.weighted(
      productions,
      ([weight, feature]) => weight * scope.program.emphasisOn(feature),
    );
    const text = make(scope, ...input);
    if (text !== undefined) return text;
  }
  return undefined;
}
