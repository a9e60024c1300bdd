// Declares each local in the innermost list of statements that holds all its uses, as late as it can.
import { memoized } from '../../support/memoized.ts';
import { type Assign, type Expression, type Statement, Variable } from '../js/ast.ts';
import { isName } from '../js/build.ts';
import { bodiesOf, expressionOf, forEachRead, mapBodies, operandsOf, readCount } from '../js/walk.ts';

/** Each local takes a slot in the frame, so a function with more than this shares them. */
const MOST_LOCALS = 400;

/** A statement. Its times come from one walk over the function. */
interface Position {
  readonly list: List;
  readonly index: number;
  readonly entered: number;
  left: number;
}

interface List {
  readonly parent: Position | undefined;
  /** Absent once the walk has left it. */
  current: Position | undefined;
  /** By index, the locals whose first use lies in each statement. */
  readonly starting: Map<number, Variable[]>;
}

/** The statements of one list that hold the first use and the last. */
interface Extent {
  first: Position;
  last: Position;
  writes: number;
  isCaptured: boolean;
}

export function declareLocals(
  body: readonly Statement[],
  locals: ReadonlySet<Variable>,
): readonly Statement[] {
  const { lists, extents } = findExtents(body, locals);
  const pool = extents.size > MOST_LOCALS ? shareStorage(extents) : [];
  for (const [variable, { first }] of extents) {
    if (!variable.storage) memoized(first.list.starting, first.index, () => []).push(variable);
  }
  const pending = lists.reverse();
  const declareIn = (statements: readonly Statement[]): readonly Statement[] => {
    const list = pending.pop();
    const result: Statement[] = [];
    for (const [index, original] of statements.entries()) {
      let statement = mapBodies(original, declareIn);
      const starting = list?.starting.get(index) ?? [];
      const variables = starting.filter((variable) => !initializes(statement, variable));
      if (variables.length > 0) result.push({ kind: 'declare', variables });
      if (statement.kind === 'assign' && variables.length < starting.length) {
        statement = {
          ...statement,
          declares: extents.get(statement.variable)?.writes === 1 ? 'const' : 'let',
        };
      } else if (statement.kind === 'try') statement = withOwnException(statement);
      else if (statement.kind === 'loop' && statement.step) {
        const { variable } = statement.step;
        if (extents.get(variable)?.last.index === index)
          statement = { ...statement, start: takeStart(result, variable) };
      }
      result.push(statement);
    }
    return result;
  };
  const declared = declareIn(body);
  return pool.length > 0 ? [{ kind: 'declare', variables: pool }, ...declared] : declared;
}

function initializes(statement: Statement, variable: Variable): boolean {
  return (
    statement.kind === 'assign' &&
    statement.variable === variable &&
    readCount(statement.value, variable) === 0
  );
}

/** Takes the declaration of a loop's counter from among those just above the loop. */
function takeStart(above: Statement[], counter: Variable): Assign | undefined {
  for (let index = above.length - 1; index >= Math.max(0, above.length - 8); index--) {
    const statement = above[index];
    if (statement?.kind !== 'assign' || readCount(statement.value, counter) > 0) break;
    if (statement.variable !== counter) continue;
    if (!statement.declares || (index < above.length - 1 && statement.value.kind !== 'literal')) break;
    above.splice(index, 1);
    return statement;
  }
  return undefined;
}

/** `catch (e) { const x = e; ... }` as `catch (x) { ... }`. */
function withOwnException(statement: Statement & { readonly kind: 'try' }): Statement {
  const [first, ...handler] = statement.handler;
  if (first?.kind !== 'assign' || first.declares !== 'const' || !isName(first.value, statement.exception))
    return statement;
  first.variable.hint = statement.exception.hint;
  return { ...statement, exception: first.variable, handler };
}

function findExtents(
  body: readonly Statement[],
  locals: ReadonlySet<Variable>,
): { lists: List[]; extents: Map<Variable, Extent> } {
  const lists: List[] = [];
  const extents = new Map<Variable, Extent>();
  let time = 0;
  const touch = (variable: Variable, position: Position): Extent | undefined => {
    if (!locals.has(variable)) return undefined;
    const extent = memoized(extents, variable, () => ({
      first: position,
      last: position,
      writes: 0,
      isCaptured: false,
    }));
    while (!extent.first.list.current && extent.first.list.parent) extent.first = extent.first.list.parent;
    extent.last = extent.first.list.current ?? position;
    return extent;
  };
  const visitExpression = (expression: Expression, position: Position): void => {
    if (expression.kind === 'name' || expression.kind === 'arrow') {
      forEachRead(expression, (variable) => {
        const extent = touch(variable, position);
        if (extent && expression.kind === 'arrow') extent.isCaptured = true;
      });
    }
    for (const operand of operandsOf(expression)) visitExpression(operand, position);
  };
  const visit = (statement: Statement, position: Position): void => {
    const expression = expressionOf(statement);
    if (expression) visitExpression(expression, position);
    const assigned = statement.kind === 'assign' ? touch(statement.variable, position) : undefined;
    if (assigned) assigned.writes++;
    if (statement.kind === 'loop' && statement.step) visit(statement.step, position);
    for (const inner of bodiesOf(statement)) visitList(inner, position);
  };
  const visitList = (statements: readonly Statement[], parent: Position | undefined): void => {
    const list: List = { parent, current: undefined, starting: new Map() };
    lists.push(list);
    for (const [index, statement] of statements.entries()) {
      const position = { list, index, entered: time++, left: 0 };
      list.current = position;
      visit(statement, position);
      position.left = time++;
    }
    list.current = undefined;
  };
  visitList(body, undefined);
  return { lists, extents };
}

/** Lets locals whose extents are disjoint take turns with a few variables, which it returns. */
function shareStorage(extents: ReadonlyMap<Variable, Extent>): Variable[] {
  const events = [...extents]
    .filter(([, { isCaptured }]) => !isCaptured)
    .flatMap(([variable, { first, last }]) => [
      { variable, time: first.entered },
      { variable, time: last.left },
    ]);
  const pool: Variable[] = [];
  const free: Variable[] = [];
  for (const { variable } of events.sort((a, b) => a.time - b.time)) {
    if (variable.storage) free.push(variable.storage);
    else {
      if (free.length === 0) pool.push(new Variable(variable.hint));
      variable.storage = free.pop() ?? pool.at(-1);
    }
  }
  return pool;
}
