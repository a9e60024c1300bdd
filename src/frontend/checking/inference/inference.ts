import type { TypeVariable } from '../../../ir/types/declarations.ts';
import { bind, substitute } from '../../../ir/types/substitution.ts';
import type { SignatureType, Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context, Program } from '../context.ts';
import { gatherConstraints } from './constraints.ts';

interface Unknown {
  readonly variable: TypeVariable;
  /** `T extends Object?` differs from a bare `T`: with no constraint, only the latter is `dynamic`. */
  readonly hasBound: boolean;
  lower: Type;
  upper: Type;
  /** Once it is a type, and no mere schema, it stays. */
  choice: Type;
}

/**
 * Infers the type arguments of one use of a generic function, in rounds: add constraints, take a
 * `partial` solution as the context of the next arguments, and at last `solve`. It never fails; the
 * caller checks the solution as if it had been written.
 */
export class Inference {
  readonly variables: readonly TypeVariable[];
  /** The function's type, in terms of `variables`. */
  readonly signature: SignatureType;
  readonly #program: Program;
  readonly #usesBounds: boolean;
  readonly #unknowns: readonly Unknown[];

  constructor(cx: Context, generic: SignatureType, declared?: readonly ast.TypeParameter[]) {
    const { types, system } = cx;
    this.#program = cx;
    this.#usesBounds = cx.version.has('inferenceUsingBounds');
    ({ variables: this.variables, signature: this.signature } = system.open(generic));
    this.#unknowns = this.variables.map((variable, index) => ({
      variable,
      hasBound: variable.bound !== types.nullableObject || declared?.[index]?.bound !== undefined,
      lower: system.unknown,
      upper: system.unknown,
      choice: system.unknown,
    }));
  }

  /** Asks for `sub <: sup`. Only one of them may mention `variables`. */
  constrain(sub: Type, sup: Type): void {
    const { system, bounds } = this.#program;
    for (const { variable, side, schema } of gatherConstraints(
      system,
      this.variables,
      sub,
      sup,
      this.#usesBounds,
    )) {
      const unknown = at(this.#unknowns, this.variables.indexOf(variable));
      unknown[side] = (side === 'lower' ? bounds.up : bounds.down)(unknown[side], schema);
    }
  }

  /** Asks for a result that fits `context`. A constant can mention none of the context's variables. */
  constrainResult(context: Type, isConstant: boolean): void {
    const { system } = this.#program;
    if (context === system.unknown || context.kind === 'Dynamic') return;
    const schema = isConstant ? system.eliminate(context, 'lower', () => true) : context;
    this.constrain(this.signature.result, schema);
  }

  /** A schema for each variable, from what is known so far. */
  partial(): Type[] {
    const { system } = this.#program;
    for (const unknown of this.#unknowns) {
      if (system.isKnown(unknown.choice)) continue;
      const schema = this.#choose(unknown.lower, unknown.upper, false);
      unknown.choice = system.isKnown(schema) ? this.#chooseWithinBound(unknown, false) : schema;
    }
    return this.#choices();
  }

  solve(): Type[] {
    const { system, types, declarations } = this.#program;
    for (const unknown of this.#unknowns) {
      if (!system.isKnown(unknown.choice)) unknown.choice = this.#chooseWithinBound(unknown, true);
    }
    const choices = this.#choices();
    if (!choices.includes(system.unknown)) return choices;

    // What nothing constrains is instantiated to its bound, given the other choices.
    const standIns = this.variables.map(({ name }) => types.newVariable(name));
    const renaming = bind(
      this.variables,
      standIns.map(({ type }) => type),
    );
    for (const [index, { variable, hasBound, choice }] of this.#unknowns.entries()) {
      const bound = hasBound ? substitute(types, variable.bound, renaming) : types.dynamic;
      at(standIns, index).bound = choice === system.unknown ? bound : choice;
    }
    const defaults = declarations.instantiateToBounds(standIns);
    return choices.map((choice, index) => (choice === system.unknown ? at(defaults, index) : choice));
  }

  #choices(): Type[] {
    return this.#unknowns.map(({ choice }) => choice);
  }

  #chooseWithinBound(unknown: Unknown, isFinal: boolean): Type {
    const { system, types, bounds } = this.#program;
    if (!unknown.hasBound) return this.#choose(unknown.lower, unknown.upper, isFinal);
    const { bound } = unknown.variable;
    if (this.#usesBounds && unknown.lower !== system.unknown) this.constrain(unknown.lower, bound);
    const limit = substitute(types, bound, bind(this.variables, this.#choices()));
    return this.#choose(unknown.lower, bounds.down(unknown.upper, limit), isFinal);
  }

  #choose(lower: Type, upper: Type, isFinal: boolean): Type {
    const { system } = this.#program;
    if (system.isKnown(lower)) return system.demote(lower);
    if (system.isKnown(upper)) return system.demote(upper);
    if (lower !== system.unknown) return isFinal ? system.leastClosure(lower) : lower;
    return isFinal && upper !== system.unknown ? system.greatestClosure(upper) : upper;
  }
}
