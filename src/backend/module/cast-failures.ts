import { Effect, type Expression, Variable } from '../js/ast.ts';
import { call, literal, name } from '../js/build.ts';
import type { RuntimeLinker } from './runtime-linker.ts';

/**
 * How a cast fails that the class decides. It asks no value to carry its type, and no module to print one. But
 * where the module can print types anyway, the message has the arguments that the value happens to carry.
 */
export class CastFailures {
  /** Known after `link`. */
  printsTypes = false;
  readonly #runtime: RuntimeLinker;
  readonly #thrower = new Variable('failCastTo');
  #isUsed = false;

  constructor(runtime: RuntimeLinker) {
    this.#runtime = runtime;
  }

  call(value: Expression, target: string): Expression {
    this.#isUsed = true;
    // Either thrower ends in this, which needs a function of the library to be written.
    this.#runtime.reference('throwCastError');
    return call(name(this.#thrower), [value, literal(target)], Effect.acts);
  }

  /** Call it when all functions are written. */
  link(): void {
    if (!this.#isUsed) return;
    const runtime = this.#runtime;
    this.printsTypes = runtime.has('typeToString') && runtime.has('runtimeTypeOf');
    this.#thrower.name = this.printsTypes ? 'failCastAs' : 'failCastTo';
    runtime.reference(this.#thrower.name);
  }
}
