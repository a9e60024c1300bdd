import { ifElse, jump, promotion, switchCases, tryStatement } from './branches.ts';
import { anyCall } from './calls.ts';
import { anyType } from './choose-types.ts';
import { capturingLoop, escapingClosure, genericClosure } from './closures.ts';
import { assignment, condition, value } from './expressions.ts';
import { freshHeader, functionText, operationsOf } from './functions.ts';
import { countedLoop, doWhile, forIn, indexedLoop } from './loops.ts';
import {
  memberCall,
  observe,
  showTest,
  showType,
  showValue,
  testLadder,
  widenedAlias,
} from './observations.ts';
import { deeper, type Local, type Production, produce, type Scope, shallow } from './scope.ts';
import * as types from './types.ts';
import { simpleValue, spellLocals } from './values.ts';

/** Statements, each on lines of its own. `last` sees the variables that they declare. */
export function block(outer: Scope, count: number, last?: (scope: Scope) => string): string {
  const { random, program } = outer;
  let scope = outer;
  const lines: string[] = [];
  for (let index = 0; index < count; index++) {
    if (random.chance(0.2)) {
      const local = { name: program.freshName('v'), type: anyType(scope), isMutable: random.chance(0.7) };
      const initial = random.chance(0.6) ? simpleValue(scope, local.type) : value(scope, local.type);
      const isLate = program.uses('late', 0.1);
      lines.push(`${isLate ? 'late ' : ''}${spellLocals([local])} = ${initial};`);
      scope = { ...scope, locals: [...scope.locals, local] };
    } else if (scope.depth > 1 && program.uses('local function', 0.04)) {
      const header = freshHeader(scope, program.freshName('local'));
      const operations = operationsOf(header);
      lines.push(functionText(deeper(scope), header, { isLocal: true }));
      const called = anyCall(shallow(scope), random.pick(operations));
      if (called) lines.push(observe(scope, called));
      scope = { ...scope, operations: [...scope.operations, ...operations] };
    } else {
      const text = statement(scope);
      lines.push(!scope.returns && scope.depth > 1 ? guarded(text) : text);
    }
  }
  return [...lines, ...(last ? [last(scope)] : [])].join('\n');
}

/** Lets the program go on after a failure. */
export function guarded(statements: string): string {
  return `try {\n${statements}\n} catch (e) { show(e); }`;
}

function statement(scope: Scope): string {
  const simple: Production<[]>[] = [
    [2, showValue],
    [3, store],
    [2, showTest],
    [scope.variables.length > 0 ? 6 : 1, showType],
    [1, jump],
    [2, widenedAlias],
    [3, memberCall],
  ];
  const nested: Production<[]>[] = [
    [2, ifElse],
    [1, promotion],
    [1, countedLoop],
    [1, indexedLoop],
    [1, forIn],
    [0.5, doWhile],
    [0.5, switchCases],
    [2, tryStatement],
    [3, testLadder],
    [1, genericClosure],
    [scope.variables.length > 0 ? 4 : 1, escapingClosure],
    [1, capturingLoop],
    [0.5, lateLocal],
  ];
  const called = scope.random.chance(0.2) ? anyCall(shallow(scope)) : undefined;
  if (called) return scope.random.chance(0.7) ? observe(scope, called) : `${called.text};`;
  return produce(scope, scope.depth > 0 ? [...simple, ...nested] : simple) ?? showValue(scope);
}

export function body(scope: Scope, ...locals: Local[]): string {
  return `{\n${block(deeper(scope, ...locals), scope.random.between(1, 2))}\n}`;
}

function store(scope: Scope): string | undefined {
  const text = assignment(shallow(scope), types.top());
  return text && `${text};`;
}

function lateLocal(scope: Scope): string {
  const local = { name: scope.program.freshName('v'), type: anyType(scope) };
  const maybeSet = (): string =>
    `if (id<bool>(${condition(scope)})) ${local.name} = ${value(scope, local.type)};`;
  const modifier = scope.random.pick(['late', 'late final']);
  return `${modifier} ${spellLocals([local])};\n${maybeSet()}\n${maybeSet()}\nshow(${local.name});`;
}
