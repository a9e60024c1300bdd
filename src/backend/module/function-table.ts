import type { IrFunction } from '../../ir/function.ts';
import { memoized } from '../../support/memoized.ts';
import { type Callable, Effect, type Expression, type TopLevel, Variable } from '../js/ast.ts';
import { call, name } from '../js/build.ts';
import { identifierFor } from '../js/names.ts';
import type { Output } from './output.ts';
import { isHelper } from './runtime-linker.ts';

/**
 * The functions that the written code names. A closure's function is written where its one instruction
 * is, or as a plain function if one constant is its only closure, or else inside a maker.
 */
export class FunctionTable {
  readonly #output: Output;
  readonly #needed = new Set<IrFunction>();
  readonly #variables = new Map<IrFunction, Variable>();
  readonly #ownClosures = new Set<IrFunction>();

  constructor(output: Output) {
    this.#output = output;
  }

  need(fn: IrFunction): void {
    this.#needed.add(fn);
  }

  /** Of a free function, or of a closure's maker. */
  variableOf(fn: IrFunction, hint?: string): Variable {
    this.need(fn);
    return memoized(this.#variables, fn, () =>
      isHelper(fn.name) ? Variable.fixed(fn.name) : new Variable(hint ?? identifierFor(fn.name)),
    );
  }

  reference(fn: IrFunction): Expression {
    return name(this.variableOf(fn));
  }

  makeClosure(fn: IrFunction, captures: readonly Expression[]): Expression {
    return call(this.reference(fn), captures, Effect.none);
  }

  /** For a constant. */
  closureWithoutCaptures(fn: IrFunction): Expression {
    if (this.#output.reached.closureSites.get(fn) !== 1) return this.makeClosure(fn, []);
    this.#ownClosures.add(fn);
    return this.reference(fn);
  }

  /** Writes every function that is needed, and those that they need. Methods go to their classes. */
  writeAll(write: (fn: IrFunction, needsMaker: boolean) => Callable): TopLevel[][] {
    const { classes, members, module } = this.#output;
    const written = new Map<IrFunction, Callable>();
    for (const fn of this.#needed)
      written.set(fn, write(fn, fn.kind !== 'plain' && !this.#ownClosures.has(fn)));
    const declarations: TopLevel[][] = [];
    for (const fn of module.functions.values()) {
      const code = written.get(fn);
      const home = code && members.homeOf(fn);
      if (home) classes.addMethod(home.owner, { name: home.name, ...code });
      else if (code) declarations.push([{ kind: 'function', variable: this.variableOf(fn), callable: code }]);
    }
    return declarations;
  }
}
