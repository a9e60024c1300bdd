import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import type { Note } from '../../../support/diagnostics.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import { LocalVariable } from '../../tree/index.ts';
import type { Checked, Context, Destination } from '../context.ts';
import { type Place, placeOf } from '../expressions/assignment.ts';
import { requireAsyncFrame } from '../expressions/await.ts';
import { coerce } from '../expressions/coercion.ts';
import { checkCondition } from '../expressions/conditions.ts';
import { infer, inferValue } from '../expressions/expression.ts';
import { denoteValue, resolveName } from '../expressions/names.ts';
import { unreachable } from '../flow/facts.ts';
import { checkAnnotations } from '../members/annotations.ts';
import { block, cast, checked, declare, evaluate, fit, localGet, temporary } from '../nodes.ts';
import { checkForInPattern, checkPatternDeclaration, patternSchema } from '../patterns/index.ts';
import { aValueOf } from '../wording.ts';
import { overStream } from './await-for.ts';
import { arriveAt, newDestination, withTargets } from './jumps.ts';
import { announce, checkVariables, declareLocal } from './locals.ts';
import { checkNested, checkStatement } from './statement.ts';

/** A `for` statement or element. An element's body becomes a statement only later. */
export interface CheckedFor<Body> {
  readonly body: Body;
  readonly around: (body: tree.Statement) => tree.Statement;
}

type For = ast.For | ast.ForElement;

class LoopTarget {
  readonly isImplicit = true;
  readonly names: readonly string[];
  readonly onBreak: Destination;
  readonly onContinue: Destination;

  constructor(names: readonly string[]) {
    this.names = names;
    this.onBreak = newDestination(names);
    this.onContinue = newDestination(names);
  }

  get labels(): { readonly breakLabel: tree.Label; readonly continueLabel: tree.Label } {
    return { breakLabel: this.onBreak.label, continueLabel: this.onContinue.label };
  }
}

export function checkWhile(cx: Context, node: ast.While, names: readonly string[]): tree.Loop {
  const { flow } = cx;
  const target = new LoopTarget(names);
  flow.forgetWritesIn(node);
  const condition = checkCondition(cx, node.condition);
  flow.state = condition.whenTrue;
  const body = withTargets(cx, [target], () => checkNested(cx, node.body));
  flow.leaveLoop(flow.join(target.onBreak.state, condition.whenFalse), flow.state);
  const { span } = node;
  return {
    kind: 'Loop',
    variables: [],
    condition: condition.node,
    body,
    updates: [],
    ...target.labels,
    span,
  };
}

export function checkDoWhile(cx: Context, node: ast.DoWhile, names: readonly string[]): tree.DoWhile {
  const target = new LoopTarget(names);
  cx.flow.forgetWritesIn(node);
  const body = withTargets(cx, [target], () => checkNested(cx, node.body));
  arriveAt(cx, target.onContinue);
  const condition = checkCondition(cx, node.condition);
  cx.flow.state = condition.whenFalse;
  arriveAt(cx, target.onBreak);
  return { kind: 'DoWhile', body, condition: condition.node, ...target.labels, span: node.span };
}

export function checkFor<Body>(
  cx: Context,
  node: For,
  names: readonly string[],
  checkBody: () => Body,
): CheckedFor<Body> {
  const { header } = node;
  const target = new LoopTarget(names);
  const checkInside = (): Body => withTargets(cx, [target], checkBody);
  return cx.inScope(() =>
    header.kind === 'ForLoopHeader'
      ? checkForLoop(cx, node, header, target, checkInside)
      : checkForIn(cx, node, header, target, checkInside),
  );
}

function checkForLoop<Body>(
  cx: Context,
  node: For,
  { initializer, condition: written, updates: writtenUpdates }: ast.ForLoopHeader,
  target: LoopTarget,
  checkBody: () => Body,
): CheckedFor<Body> {
  const { flow } = cx;
  const { span } = node;
  const start: tree.Statement[] = [];
  if (initializer?.kind === 'VariableDeclaration') {
    announce(cx, [initializer]);
    start.push(...checkVariables(cx, initializer));
  } else if (initializer?.kind === 'PatternDeclaration') {
    announce(cx, [initializer]);
    start.push(...checkPatternDeclaration(cx, initializer));
  } else if (initializer) {
    start.push(checkStatement(cx, initializer));
  }
  const variables = start.flatMap((statement) =>
    statement.kind === 'Declare' && statement.variable.name !== '' ? [statement.variable] : [],
  );
  flow.forgetWritesIn(node);
  const condition = written && checkCondition(cx, written);
  const exit = condition?.whenFalse ?? unreachable(flow.state);
  flow.state = condition?.whenTrue ?? flow.state;
  const body = checkBody();
  arriveAt(cx, target.onContinue);
  const updates = writtenUpdates.map((update) => infer(cx, update).node);
  flow.leaveLoop(flow.join(target.onBreak.state, exit), flow.state);
  const loop = {
    kind: 'Loop',
    variables,
    condition: condition?.node,
    updates,
    ...target.labels,
    span,
  } as const;
  return { body, around: (statement) => block([...start, { ...loop, body: statement }], span) };
}

function checkForIn<Body>(
  cx: Context,
  node: For,
  header: ast.ForInHeader,
  target: LoopTarget,
  checkBody: () => Body,
): CheckedFor<Body> {
  const { flow, system } = cx;
  const { span } = node;
  const written = header.variable;
  const declared =
    written.kind === 'ForInVariable' ? written.type && cx.resolveType(written.type) : undefined;
  const place = written.kind === 'Identifier' ? existingVariable(cx, written) : undefined;
  const { iterable, iterableType, elementType } = checkIterable(
    cx,
    header,
    written.kind === 'ForInPattern'
      ? patternSchema(cx, written.pattern)
      : (declared ?? place?.context ?? system.unknown),
  );
  flow.forgetWritesIn(node);
  const skipped = flow.state;

  let variable = temporary(elementType, written.span);
  const each = checked(localGet(variable));
  const first: tree.Statement[] = [];
  if (place) first.push(evaluate(place.write(each, written.span).node));
  if (written.kind === 'ForInPattern') first.push(...checkForInPattern(cx, written, each));
  if (written.kind === 'ForInVariable') {
    checkAnnotations(cx, written.annotations);
    const { name, isFinal } = written;
    const own = new LocalVariable(name.name, declared ?? elementType, name.span);
    own.isFinal = isFinal;
    const value = convertElement(cx, each, own.type, iterable);
    if (value.node === each.node) variable = own;
    else first.push(declare(own, value.node));
    declareLocal(cx, name, own);
    flow.initialize(name, value, declared, isFinal);
  }
  const body = checkBody();
  arriveAt(cx, target.onContinue);
  arriveAt(cx, target.onBreak);
  flow.state = flow.join(flow.state, skipped);
  const loop = { kind: 'ForIn', iterable, iterableType, variable, ...target.labels, span } as const;
  const isAwait = header.isAwait && requireAsyncFrame(cx, header.span);
  return {
    body,
    around(statement) {
      const whole = { ...loop, body: block([...first, statement], statement.span) };
      return isAwait ? overStream(cx, whole, elementType) : whole;
    },
  };
}

function existingVariable(cx: Context, name: ast.Identifier): Place {
  const target = resolveName(cx, name);
  const variable =
    target.kind === 'local' && target.local.kind === 'local' ? target.local.variable : undefined;
  if (!variable?.isFinal || variable.isLate) return placeOf(cx, target, false);
  const message = `'${name.name}' is final, so a loop can't assign it each element`;
  return placeOf(cx, denoteValue(cx.error('not-assignable', name.span, message)), false);
}

function convertElement(cx: Context, each: Checked, type: Type, iterable: tree.Expression): Checked {
  if (cx.types.isSubtype(each.type, type)) return each;
  const origin = (): Note => ({
    message: `the loop is over ${aValueOf(iterable.type)}`,
    span: iterable.span,
  });
  return coerce(cx, each, { type, use: 'assigned', origin });
}

function checkIterable(
  cx: Context,
  { iterable: node, isAwait }: ast.ForInHeader,
  elementContext: Type,
): { iterable: tree.Expression; iterableType: InterfaceType; elementType: Type } {
  const { system, types } = cx;
  const iterableClass = isAwait ? cx.declarations.platformClass('Stream').def : types.core.Iterable;
  const value = inferValue(cx, node, types.interface(iterableClass, [elementContext]));
  const bound = system.unwrapAs(system.resolveBound(value.type), iterableClass);
  const elementType = system.asInstanceOf(bound, iterableClass)?.arguments[0];
  if (elementType && bound.kind === 'Interface') {
    return { iterable: fit(cx, value, bound), iterableType: bound, elementType };
  }
  const isUniform = value.type.kind === 'Dynamic' || types.isSubtype(bound, types.never);
  if (!isUniform) {
    const mayBeNull = system.asInstanceOf(system.nonNull(bound), iterableClass) !== undefined;
    const reason = mayBeNull ? 'it may be null' : `it is not ${isAwait ? 'a Stream' : 'an Iterable'}`;
    const obstacle = value.reference?.obstacle?.();
    cx.error(
      'not-iterable',
      node.span,
      `'${isAwait ? 'await for' : 'for'}' can't go over ${aValueOf(value.type)}, because ${reason}`,
      {
        notes: mayBeNull && obstacle ? [obstacle] : [],
      },
    );
  }
  const each = isUniform ? bound : system.error;
  const iterableType = types.interface(iterableClass, [each]);
  return { iterable: cast(value.node, iterableType), iterableType, elementType: each };
}
