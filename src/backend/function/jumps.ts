/**
 * Removes the jumps to the end of a body, where structure can say the same.
 *
 *   done: { if (c) { a(); break done; } b(); }     becomes     if (c) { a(); } else { b(); }
 */
import {
  type Assign,
  Effect,
  type Expression,
  type Jump,
  type Label,
  type Loop,
  type Statement,
  type Variable,
} from '../js/ast.ts';
import { binary, isName, not } from '../js/build.ts';
import { completes, contains, effectOf, forEachRead, mapBodies, nestingOf, readCount } from '../js/walk.ts';
import { fit, makeIf } from './conditionals.ts';

/** No jump is traded for nesting deeper than this, so a long `else if` ladder stays flat. */
const MAX_NESTING = 24;

type Statements = readonly Statement[];

export function closeBlock(label: Label, body: Statements): Statements {
  const jump: Jump = { kind: 'break', label };
  const absorbed = absorb(body, jump);
  const first = absorbed.findIndex((statement) => mentions(statement, jump));
  return first < 0
    ? absorbed
    : [...absorbed.slice(0, first), { kind: 'block', label, body: absorbed.slice(first) }];
}

export function closeLoop(label: Label, body: Statements): Loop {
  return { kind: 'loop', label, body: absorb(body, { kind: 'continue', label }) };
}

export function closeFunction(body: Statements): Statements {
  const last = body.at(-1);
  return absorb(last?.kind === 'return' && !last.value ? body.slice(0, -1) : body, undefined);
}

function isSameJump(statement: Statement | undefined, jump: Jump | undefined): boolean {
  return jump !== undefined && statement?.kind === jump.kind && statement.label === jump.label;
}

function mentions(statement: Statement, jump: Jump | undefined): boolean {
  return jump !== undefined && contains(statement, (inner) => isSameJump(inner, jump));
}

function retarget(statements: Statements, from: Jump, to: Jump): Statements {
  return statements.map((statement) =>
    isSameJump(statement, from) ? to : mapBodies(statement, (body) => retarget(body, from, to)),
  );
}

/** Running off the end of `statements` has the effect of `jump`. */
function absorb(statements: Statements, jump: Jump | undefined): Statements {
  const list = isSameJump(statements.at(-1), jump) ? statements.slice(0, -1) : statements;
  const last = list.at(-1);
  if (!last) return list;
  const turns: number[] = [];
  for (let index = list.length - 2; index >= 0; index--) {
    const statement = list[index];
    const isExit = statement?.kind === 'if' && statement.no.length === 0 && !completes(statement.yes);
    if (statement?.kind === 'try' ? !completes(statement.body) : isExit && mentions(statement, jump))
      turns.push(index);
  }
  let end = list.length - 1;
  let rest = jump && mentions(last, jump) ? absorbLast(last, jump) : [last];
  for (const index of turns) {
    const statement = list[index];
    const after = [...list.slice(index + 1, end), ...rest];
    if (statement?.kind === 'if' && turns.length > MAX_NESTING) continue;
    const nesting = nestingOf(after);
    if (nesting >= MAX_NESTING) break;
    // A `continue` costs no label, so it stays where the rest would have to be nested in its place.
    if (jump?.kind === 'continue' && statement?.kind === 'if' && nesting > 0 && !completes(after)) break;
    if (statement?.kind === 'if') rest = makeIf(statement.test, absorb(statement.yes, jump), after);
    if (statement?.kind === 'try') {
      rest = [
        { ...statement, body: absorb(statement.body, jump), handler: [...statement.handler, ...after] },
      ];
    }
    end = index;
  }
  return [...list.slice(0, end), ...rest];
}

function absorbLast(last: Statement, jump: Jump): Statements {
  switch (last.kind) {
    case 'if':
      return makeIf(last.test, absorb(last.yes, jump), absorb(last.no, jump));
    case 'block':
      return absorb(retarget(last.body, { kind: 'break', label: last.label }, jump), jump);
    case 'loop':
      return withTest({ ...last, body: retarget(last.body, jump, { kind: 'break', label: last.label }) });
    default:
      return [mapBodies(last, (body) => absorb(body, jump))];
  }
}

/** Moves the exits that open a loop's body into its test. */
function withTest(loop: Loop): Statements {
  const exit: Jump = { kind: 'break', label: loop.label };
  let { test } = loop;
  let taken = 0;
  for (const statement of loop.body) {
    if (statement.kind !== 'if' || statement.no.length > 0 || !isSameJump(statement.yes.at(-1), exit)) break;
    if (statement.yes.length > 1) {
      // What only this exit does can follow the loop, if there is no other way out.
      const [onExit, body] = [statement.yes.slice(0, -1), loop.body.slice(1)];
      const isOnlyExit =
        !test && onExit.every(({ kind }) => kind === 'assign') && !body.some((s) => mentions(s, exit));
      if (isOnlyExit) return [withStep({ ...loop, test: not(statement.test), body }), ...onExit];
      break;
    }
    if (test && !fit(test, statement.test)) break;
    test = test ? binary('&&', test, not(statement.test)) : not(statement.test);
    taken++;
  }
  return [withStep({ ...loop, test, body: loop.body.slice(taken) })];
}

/** Makes a `for` of a loop whose body ends by advancing a variable that its test reads. */
function withStep(loop: Loop): Loop {
  const { label, test } = loop;
  const again: Jump = { kind: 'continue', label };
  const step = test && !loop.step ? findStep(loop.body, test) : undefined;
  if (!step || loop.body.some((statement) => mentions(statement, again))) return loop;
  const body = loop.body.filter((statement) => statement !== step);
  const last = body.at(-1);
  if (last?.kind !== 'block' || step !== loop.body.at(-1)) return { ...loop, step, body };
  const rest = retarget(last.body, { kind: 'break', label: last.label }, again);
  return { ...loop, step, body: [...body.slice(0, -1), ...rest] };
}

/** It may be followed by moves, if they leave its variable alone. */
function findStep(body: Statements, test: Expression): Assign | undefined {
  const touched = new Set<Variable>();
  for (const statement of body.toReversed()) {
    if (statement.kind !== 'assign') break;
    const { variable, value } = statement;
    if (advancesItself(statement) && readCount(test, variable) > 0 && !touched.has(variable))
      return statement;
    if (effectOf(value) === Effect.acts) break;
    touched.add(variable);
    forEachRead(value, (read) => touched.add(read));
  }
  return undefined;
}

/** Such a step reads no variable of the body, which would be out of its scope. */
function advancesItself({ variable, value }: Assign): boolean {
  const isStep = (from: Expression, by: Expression): boolean =>
    isName(from, variable) && by.kind === 'literal';
  if (value.kind === 'member') return isStep(value.object, value.property);
  return value.kind === 'binary' && isStep(value.left, value.right);
}
