// The straight-line code of each block and edge. Only what an effect, a branch or a result needs is written.
import type { DominatorTree } from '../../ir/analysis/dominators.ts';
import type { LoopForest } from '../../ir/analysis/loops.ts';
import { type Block, blockOf } from '../../ir/block.ts';
import { isObservable } from '../../ir/effects.ts';
import type { Instruction } from '../../ir/instruction.ts';
import { Branch, Catch, Return } from '../../ir/ops/index.ts';
import { memoized } from '../../support/memoized.ts';
import type { Span } from '../../support/source.ts';
import type { Expression, Statement, Variable } from '../js/ast.ts';
import { spanExpression, spanStatement } from '../js/spans.ts';
import { bodiesOf, expressionOf, forEachRead } from '../js/walk.ts';
import type { Output } from '../module/output.ts';
import { readThatChecks } from './checks.ts';
import { coalesce } from './coalescing.ts';
import { countersOf } from './counters.ts';
import { canThrow, findEarlyHandlers, firstGuarded, sequenceMoves } from './edges.ts';
import { writeInstruction } from './instructions.ts';
import type { Values } from './values.ts';

export interface BlockCode {
  readonly statements: readonly Statement[];
  /** Whether those can throw. No handler of this function may then lie around them. */
  readonly throwsUnguarded: boolean;
  /** Those that the block's `Guard` covers, which come next. */
  readonly guarded: readonly Statement[];
  /** What a `Branch` tests or a `Return` gives. */
  readonly operand: Expression | undefined;
  /** For each successor, the assignments to its phis. */
  readonly moves: readonly (readonly Statement[])[];
  /** In a handler: what puts the thrown value in the exception's variable, if anything reads that. */
  readonly keepException: ((thrown: Expression) => Statement) | undefined;
}

export interface FunctionContext {
  readonly output: Output;
  readonly values: Values;
  readonly dominators: DominatorTree;
  readonly loops: LoopForest;
  readonly depth: number;
}

interface Written {
  readonly statements: readonly Statement[];
  readonly value: Expression | undefined;
  readonly after?: readonly Statement[];
}

function withSpan({ statements, value, after = [] }: Written, span: Span): Written {
  return {
    statements: statements.map((statement) => spanStatement(statement, span)),
    value: value && spanExpression(value, span),
    after: after.map((statement) => spanStatement(statement, span)),
  };
}

export function writeBlocks(context: FunctionContext): Map<Block, BlockCode> {
  return new BlockWriter(context).writeAll();
}

class BlockWriter {
  readonly #context: FunctionContext;
  readonly #written = new Map<Instruction, Written>();
  /** By the edge's source, then its target: each phi with what it gets. */
  readonly #moves = new Map<Block, Map<Block, [Instruction, Expression][]>>();
  readonly #earlyHandlers: ReadonlySet<Block>;

  constructor(context: FunctionContext) {
    this.#context = context;
    this.#earlyHandlers = findEarlyHandlers(context.dominators);
  }

  writeAll(): Map<Block, BlockCode> {
    const { dominators, output, values } = this.#context;
    for (const block of dominators.blocks) {
      for (let next = block.first; next; next = next.next) {
        if (isObservable(next.effects)) this.#write(readThatChecks(output, next) ?? next, next.span);
      }
      const { terminator } = block;
      if (
        terminator.op === Branch ||
        (terminator.op === Return && output.reached.isResultUsed(block.function))
      ) {
        this.#written.set(terminator, { statements: [], value: values.use(terminator.input(0), terminator) });
      }
    }
    // The map grows as it is walked, until every value that is read has been written.
    for (const { definition } of values.locals.values()) {
      if (definition.kind === 'parameter' || definition.op === Catch) continue;
      if (definition.op.isPhi) this.#writePhi(definition);
      else if (!this.#written.has(definition)) this.#write(definition);
    }
    coalesce(dominators, this.#earlyHandlers, values);
    return new Map(dominators.blocks.map((block) => [block, this.#assemble(block)]));
  }

  #write(instruction: Instruction, span = instruction.span): void {
    const { output, values, loops, depth } = this.#context;
    const statements: Statement[] = [];
    const after: Statement[] = [];
    const value = writeInstruction(
      { output, values, loops, depth, statements, after, use: (input) => values.use(input, instruction) },
      instruction,
    );
    const written = { statements, value, after };
    this.#written.set(instruction, output.keepsSpans && span ? withSpan(written, span) : written);
  }

  #writePhi(phi: Instruction): void {
    const { dominators, values } = this.#context;
    const to = blockOf(phi);
    const edges = to.predecessors.map((from, index) => ({
      from,
      index,
      position: dominators.position(from),
    }));
    for (const { from, index, position } of edges.sort((a, b) => a.position - b.position)) {
      if (position < 0) continue;
      const source = values.use(phi.input(index), { kind: 'edge', from, to });
      const leaving = memoized(this.#moves, from, () => new Map());
      memoized(leaving, to, () => []).push([phi, source]);
    }
  }

  #assemble(block: Block): BlockCode {
    const { dominators, output, values } = this.#context;
    const statements: Statement[] = [];
    const guarded: Statement[] = [];
    const covered = firstGuarded(dominators, block);
    let list = statements;
    const counters = output.segments && countersOf(block, this.#context, output.segments);
    for (let next = block.first; next; next = next.next) {
      if (next === covered && next !== block.last) list = guarded;
      if (counters) list.push(...(counters.get(next) ?? []));
      const written = next !== block.last && this.#written.get(next);
      if (!written) continue;
      for (const statement of written.statements) list.push(statement);
      const { value } = written;
      const variable = values.locals.get(next)?.reference.variable;
      const { span } = next;
      if (value)
        list.push(variable ? { kind: 'assign', variable, value, span } : { kind: 'evaluate', value, span });
      if (written.after) list.push(...written.after);
    }
    const moves = block.successors.map((successor) => {
      const sequence = this.#movesOn(block, successor);
      if (!this.#earlyHandlers.has(successor)) return sequence;
      for (const move of sequence) statements.push(move);
      return [];
    });
    let operand = this.#written.get(block.terminator)?.value;
    // Coalescing is over, so a name can now be copied.
    if (operand && output.keepsSpans) operand = { ...operand, span: block.terminator.span };
    for (const list of [statements, guarded, ...moves]) this.#countReads(list);
    if (operand) this.#countReadsIn(operand);
    const first = block.firstAfterPhis;
    const variable = first?.op === Catch ? values.locals.get(first)?.reference.variable : undefined;
    const keepException =
      variable &&
      ((thrown: Expression): Statement => ({ kind: 'assign', variable, value: output.caught(thrown) }));
    return { statements, throwsUnguarded: canThrow(block, covered), guarded, operand, moves, keepException };
  }

  #movesOn(from: Block, to: Block): Statement[] {
    const { values } = this.#context;
    const sources = new Map(this.#moves.get(from)?.get(to));
    if (sources.size === 0) return [];
    const moves = new Map<Variable, Expression>();
    for (const phi of to.phis()) {
      const source = sources.get(phi);
      if (source) moves.set(values.localOf(phi).reference.variable, source);
    }
    return sequenceMoves(moves, (hint) => values.newVariable(hint));
  }

  #countReads(statements: readonly Statement[]): void {
    for (const statement of statements) {
      const expression = expressionOf(statement);
      if (expression) this.#countReadsIn(expression);
      for (const body of bodiesOf(statement)) this.#countReads(body);
    }
  }

  #countReadsIn(expression: Expression): void {
    forEachRead(expression, (variable) => {
      if (this.#context.values.variables.has(variable)) variable.reads++;
    });
  }
}
