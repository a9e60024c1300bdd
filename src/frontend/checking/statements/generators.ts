/** The bodies of `sync*` and `async*` functions. */

import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import { unionFree } from '../../../ir/types/unions.ts';
import type { Note } from '../../../support/diagnostics.ts';
import { fault } from '../../../support/fault.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { adaptToFunction, coerce } from '../expressions/coercion.ts';
import { inferValue } from '../expressions/expression.ts';
import { aValueOf, quoteType } from '../wording.ts';
import type { Returns } from './returns.ts';

/** A `yield`, whose value is converted once the type of the elements is settled. */
interface Step {
  readonly statement: { -readonly [Key in keyof tree.Yield]: tree.Yield[Key] };
  readonly value: Checked;
}

/** The yields of one generator. They are checked together, for they may be what tells its return type. */
export class Yields {
  /** Of the elements. It is a schema until `finish` settles it. */
  type: Type;
  readonly #cx: Context;
  readonly #returns: Returns;
  readonly #isAsync: boolean;
  /** `Iterable` or `Stream`. */
  readonly #sequence: ClassDef;
  readonly #steps: Step[] = [];

  constructor(cx: Context, returns: Returns, isAsync: boolean) {
    const { system, types } = cx;
    this.#cx = cx;
    this.#returns = returns;
    this.#isAsync = isAsync;
    this.#sequence = isAsync ? cx.declarations.platformClass('Stream').def : types.core.Iterable;
    const wanted = unionFree(returns.type);
    this.type = this.#elementTypeOf(wanted) ?? (returns.isDeclared ? types.dynamic : system.unknown);
  }

  add({ isEach, value: node, span }: ast.Yield): tree.Yield {
    const cx = this.#cx;
    const value = isEach
      ? inferValue(cx, node, this.#sequenceOf(this.type))
      : adaptToFunction(cx, inferValue(cx, node, this.type), this.type);
    const statement = { kind: 'Yield', isEach, value: value.node, span } as const;
    this.#steps.push({ statement, value });
    return statement;
  }

  finish(reachesEnd: boolean): void {
    const cx = this.#cx;
    const returns = this.#returns;
    const { span } = returns.subject;
    if (!returns.isDeclared) {
      this.type = this.#inferType(reachesEnd);
      returns.type = this.#sequenceOf(this.type);
    } else if (
      returns.type.kind === 'Void' ||
      !cx.types.isSubtype(this.#sequenceOf(cx.types.never), returns.type)
    ) {
      const claim = this.#isAsync ? "'async*', so it returns a Stream" : "'sync*', so it returns an Iterable";
      const message = `${returns.name} is ${claim}, and not ${aValueOf(returns.type)}`;
      cx.error('generator-return-type', span, message);
      return;
    }
    const origin = (): Note => ({ message: `${returns.name} returns ${quoteType(returns.type)}`, span });
    for (const { statement, value } of this.#steps) {
      const type = statement.isEach ? this.#sequenceOf(this.type) : this.type;
      statement.value = coerce(cx, value, { type, use: 'yielded', origin }).node;
    }
  }

  #inferType(reachesEnd: boolean): Type {
    const { system, types, bounds } = this.#cx;
    const yielded = this.#steps.map(({ statement, value }) =>
      statement.isEach ? (this.#elementTypeOf(value.type) ?? types.dynamic) : value.type,
    );
    const actual = system.demote(
      yielded.reduce(bounds.up, yielded.length === 0 && reachesEnd ? types.null : types.never),
    );
    const wanted = system.greatestClosure(this.type);
    // Unlike a plain closure, a generator takes its context's type, as it does in Dart's own compilers.
    return types.isSubtype(this.#sequenceOf(actual), this.type) && types.isSubtype(actual, wanted)
      ? actual
      : wanted;
  }

  #elementTypeOf(sequence: Type): Type | undefined {
    const { system } = this.#cx;
    if (sequence === system.error || sequence.kind === 'Never') return sequence;
    return system.asInstanceOf(sequence, this.#sequence)?.arguments[0];
  }

  #sequenceOf(element: Type): InterfaceType {
    return this.#cx.types.interface(this.#sequence, [element]);
  }
}

export function checkYield(cx: Context, node: ast.Yield): tree.Yield {
  return (cx.frame.yields ?? fault("a 'yield' lies outside a generator")).add(node);
}
