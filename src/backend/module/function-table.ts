import type { IrFunction } from '../../ir/function.ts';
import { memoized } from '../../support/memoized.ts';
import { writeFunction } from '../function/index.ts';
import { hintOf } from '../function/values.ts';
import { type Callable, Effect, type Expression, type TopLevel, Variable } from '../js/ast.ts';
import { call, callable, name } from '../js/build.ts';
import { identifierFor } from '../js/names.ts';
import { THIS } from './class-table.ts';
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
  variableOf(fn: IrFunction): Variable {
    this.need(fn);
    return memoized(this.#variables, fn, () =>
      isHelper(fn.name) ? Variable.fixed(fn.name) : new Variable(identifierFor(fn.name)),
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
  writeAll(): TopLevel[][] {
    const { classes, members, module } = this.#output;
    const written = new Map<IrFunction, Callable>();
    for (const fn of this.#needed) written.set(fn, this.#write(fn));
    const declarations: TopLevel[][] = [];
    for (const fn of module.functions.values()) {
      const code = written.get(fn);
      const home = code && members.homeOf(fn);
      if (home) classes.addMethod(home.owner, { name: home.name, ...code });
      else if (code) declarations.push([{ kind: 'function', variable: this.variableOf(fn), callable: code }]);
    }
    return declarations;
  }

  #write(fn: IrFunction): Callable {
    const output = this.#output;
    if (fn.kind === 'plain' || this.#ownClosures.has(fn)) {
      return writeFunction(output, fn, output.members.homeOf(fn) ? [THIS] : []);
    }
    const captures = fn.parameters
      .filter(({ isCaptured }) => isCaptured)
      .map((parameter) => new Variable(hintOf(parameter)));
    const value: Expression = {
      kind: 'arrow',
      callable: writeFunction(output, fn, captures.map(name)),
      captures,
    };
    return { ...callable(captures, [{ kind: 'return', value }]), origin: fn };
  }
}
