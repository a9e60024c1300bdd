/**
 * Turns ordered blocks into statements. Every edge starts as a `break` or a `continue`; as each scope
 * closes, the jumps that `if`, `while` and `for` can express are absorbed into them.
 */
import type { Block } from '../../ir/block.ts';
import { Branch, Guard, Return, Unreachable } from '../../ir/ops/index.ts';
import { at, fault } from '../../support/fault.ts';
import { deepestControlFlow, LimitExceeded } from '../../support/limits.ts';
import { type Statement, Variable } from '../js/ast.ts';
import { name, not } from '../js/build.ts';
import type { BlockCode } from './block-code.ts';
import { makeIf } from './conditionals.ts';
import { isHandler } from './edges.ts';
import { closeBlock, closeFunction, closeLoop } from './jumps.ts';
import type { Scope, Scopes } from './scopes.ts';
import { StatementList } from './statement-list.ts';

export function structure(scopes: Scopes, code: ReadonlyMap<Block, BlockCode>): readonly Statement[] {
  return new Structurer(scopes, code).run();
}

function isMove(statement: Statement): boolean {
  return (
    statement.kind === 'assign' && (statement.value.kind === 'name' || statement.value.kind === 'literal')
  );
}

class Structurer {
  readonly #scopes: Scopes;
  readonly #code: ReadonlyMap<Block, BlockCode>;
  readonly #hasHandlers: boolean;
  readonly #open: StatementList[] = [];

  constructor(scopes: Scopes, code: ReadonlyMap<Block, BlockCode>) {
    this.#scopes = scopes;
    this.#code = code;
    this.#hasHandlers = scopes.blocks.some(isHandler);
  }

  run(): readonly Statement[] {
    const scopes = this.#scopes;
    this.#openLists(1);
    for (const [index, block] of scopes.blocks.entries()) {
      this.#openLists(scopes.openingAt(2 * index));
      this.#emit(this.#codeOf(block).statements);
      this.#openLists(scopes.openingAt(2 * index + 1));
      if (block.terminator.op === Guard) this.#emit(this.#guarded(block));
      this.#emit(this.#terminator(block));
      for (const scope of scopes.closingBefore(index + 1)) this.#emit(this.#close(scope, this.#takeList()));
    }
    return closeFunction(this.#takeList());
  }

  #codeOf(block: Block): BlockCode {
    return this.#code.get(block) ?? fault('a block has no code');
  }

  #openLists(count: number): void {
    for (let i = 0; i < count; i++) this.#open.push(new StatementList(this.#hasHandlers));
    if (this.#open.length <= deepestControlFlow) return;
    const message = `the control flow is nested too deeply: the limit is ${deepestControlFlow} levels`;
    throw new LimitExceeded('nesting-limit', message);
  }

  #takeList(): readonly Statement[] {
    return this.#open.pop()?.statements ?? fault('a scope closes twice');
  }

  #emit(statements: readonly Statement[]): void {
    const list = at(this.#open, this.#open.length - 1);
    for (const statement of statements) list.push(statement);
  }

  #close({ kind, label, target }: Scope, body: readonly Statement[]): readonly Statement[] {
    if (kind === 'loop') return [closeLoop(label, body)];
    if (kind === 'block') return closeBlock(label, body);
    // Leading moves read better above the `try`.
    const start = Math.max(
      0,
      body.findIndex((each) => !isMove(each)),
    );
    return [...body.slice(0, start), this.#try(body.slice(start), target, [])];
  }

  #try(body: readonly Statement[], handler: Block, then: readonly Statement[]): Statement {
    const exception = new Variable('exception');
    const keep = this.#codeOf(handler).keepException?.(name(exception));
    return { kind: 'try', body, exception, handler: keep ? [keep, ...then] : then };
  }

  #guarded(block: Block): readonly Statement[] {
    const { guarded } = this.#codeOf(block);
    const handler = block.successor(1);
    if (guarded.length === 0 || this.#scopes.scopeFor(block, handler).kind === 'try') return guarded;
    return [this.#try(guarded, handler, this.#edge(block, 1, false))];
  }

  #terminator(block: Block): readonly Statement[] {
    const { op, span } = block.terminator;
    const { operand } = this.#codeOf(block);
    if (op === Return) return [{ kind: 'return', value: operand, span }];
    if (op === Unreachable) return [{ kind: 'unreachable' }];
    if (op !== Branch || !operand) return this.#edge(block, 0, true);
    const [yes, no] = [0, 1].map((edge) => this.#scopes.destination(block.successor(edge)));
    if (yes && yes !== no && this.#scopes.fallsThrough(block, yes)) {
      return [...makeIf(not(operand), this.#edge(block, 1, false), []), ...this.#edge(block, 0, true)];
    }
    return [...makeIf(operand, this.#edge(block, 0, false), []), ...this.#edge(block, 1, true)];
  }

  #edge(from: Block, edge: number, isLast: boolean): readonly Statement[] {
    const scopes = this.#scopes;
    const moves = at(this.#codeOf(from).moves, edge);
    const to = scopes.destination(from.successor(edge));
    if (isLast && scopes.fallsThrough(from, to)) return moves;
    return [
      ...moves,
      { kind: scopes.isBackward(from, to) ? 'continue' : 'break', label: scopes.scopeFor(from, to).label },
    ];
  }
}
