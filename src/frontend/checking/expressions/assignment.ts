import type { Type } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { after, checked, evaluate, spill } from '../nodes.ts';
import { parameterNote } from './arguments.ts';
import { calleeOf, invoke } from './calls.ts';
import { read, withChain } from './chains.ts';
import { coerce, requireValue } from './coercion.ts';
import { infer } from './expression.ts';
import {
  type FoundMember,
  findMember,
  spillReceiver,
  withStaticType,
  writeMember,
  writeTypeOf,
} from './members.ts';
import { classNamedBy, type Denotation, reportUnknownStatic, sideOf } from './names.ts';
import { callOperator, ifNull } from './operators.ts';
import { staticWriteType, writeLocal, writeStatic } from './variables.ts';

/** Something that can be assigned. */
export interface Place {
  /** They evaluate the receiver and the index, where those must be evaluated ahead. */
  readonly statements: tree.Statement[];
  /** The context for a value that is written to it. */
  readonly context: Type;
  read(): Checked;
  /** Converts `value` to the place's type and stores it. It yields the converted value. */
  write(value: Checked, span: Span): Checked;
}

export function checkAssignment(cx: Context, node: ast.Assignment, context: Type): Checked {
  const { operator, operatorSpan, value, span } = node;
  return withChain(cx, node.target, cx.system.unknown, (target) => {
    const place = placeOf(cx, target, operator !== undefined);
    const assign = (): Checked => store(cx, place, infer(cx, value, place.context), span);
    if (operator === undefined) return complete(place, assign());
    const old = requireValue(cx, place.read());
    if (operator === '??') return ifNull(cx, place.statements, old, assign, context, span);
    const result = callOperator(
      cx,
      old,
      { name: operator, span: operatorSpan },
      [value],
      span,
      place.context,
    );
    return complete(place, store(cx, place, result, span));
  });
}

export function checkUpdate(cx: Context, { operator, isPrefix, target, span }: ast.Update): Checked {
  return withChain(cx, target, cx.system.unknown, (denotation) => {
    const place = placeOf(cx, denotation, true);
    const old = isPrefix ? place.read() : spill(place.statements, place.read());
    const one: ast.IntegerLiteral = {
      kind: 'IntegerLiteral',
      value: 1,
      exactValue: undefined,
      isHex: false,
      span,
    };
    const result = store(
      cx,
      place,
      callOperator(cx, old, { name: operator.charAt(0), span }, [one], span),
      span,
    );
    if (isPrefix) return complete(place, result);
    place.statements.push(evaluate(result.node));
    return complete(place, old, span);
  });
}

/** `isRead` tells that the place is read before it is written. */
export function placeOf(cx: Context, target: Denotation, isRead: boolean): Place {
  const { span } = target;
  const statements: tree.Statement[] = [];
  const place = (context: Type, write: Place['write'], from = target): Place => ({
    statements,
    context,
    read: () => read(cx, from),
    write,
  });
  const refuse = (what: string): void => void cx.error('not-assignable', span, `${what} can't be assigned`);
  switch (target.kind) {
    case 'local': {
      const { local } = target;
      if (local.kind === 'local' && !local.isFunction) {
        const context = cx.flow.variable(local.declaration).promotions.at(-1) ?? local.variable.type;
        return place(cx.system.demote(context), (value, where) => writeLocal(cx, local, value, where));
      }
      refuse(`the ${local.kind === 'local' ? 'function' : 'constant'} '${local.declaration.name}'`);
      break;
    }
    case 'static': {
      const setter = sideOf(cx, target, 'write');
      if (!setter) break;
      return place(staticWriteType(cx, setter), (value, where) => writeStatic(cx, setter, value, where));
    }
    case 'member': {
      const receiver = isRead ? spillReceiver(statements, target.receiver) : target.receiver;
      const found = findMember(cx, receiver, target.name, 'write');
      if (isInvalid(cx, found)) break;
      const write: Place['write'] = (value, where) => writeMember(cx, found, value, where);
      return place(writeTypeOf(cx, found), write, { ...target, receiver });
    }
    case 'index':
      return indexPlace(cx, target, isRead);
    case 'constructor': {
      const cls = classNamedBy(cx, target.type);
      if (cls && !cls.constructors.has(target.name.name)) reportUnknownStatic(cx, cls, target.name);
      else refuse('a constructor');
      break;
    }
    case 'type':
    case 'prefix':
    case 'extension':
      refuse(`the ${target.kind} '${target.element.name}'`);
      break;
    default:
  }
  return {
    statements,
    context: cx.system.error,
    read: () => cx.invalid(span),
    write: () => cx.invalid(span),
  };
}

/** A `dynamic` value is cast on its way into the place, but the assignment itself stays `dynamic`. */
function store(cx: Context, place: Place, value: Checked, span: Span): Checked {
  const stored = place.write(value, span);
  const staysDynamic = value.type.kind === 'Dynamic' && stored.type !== cx.system.error;
  return staysDynamic ? withStaticType(cx, stored.node, value.type) : stored;
}

function complete({ statements }: Place, { node, type }: Checked, span?: Span): Checked {
  return { node: after(statements, node, span), type };
}

function isInvalid(cx: Context, found: FoundMember): boolean {
  return found.kind === 'none' && found.receiver.type === cx.system.error;
}

function indexPlace(cx: Context, target: Extract<Denotation, { kind: 'index' }>, isRead: boolean): Place {
  const { span } = target;
  const statements: tree.Statement[] = [];
  const receiver = spillReceiver(statements, target.receiver);
  const setter = findMember(cx, receiver, { name: '[]=', span }, 'read');
  const getter =
    isRead && !isInvalid(cx, setter) ? findMember(cx, receiver, { name: '[]', span }, 'read') : setter;
  const index = spill(statements, infer(cx, target.index, operandType(cx, getter, 0)));
  return {
    statements,
    context: operandType(cx, setter, 1),
    read: () => applyOperator(cx, getter, [convertOperand(cx, getter, 0, index)], span),
    write(value, where) {
      const steps: tree.Statement[] = [];
      const key = spill(steps, convertOperand(cx, setter, 0, index));
      const stored = spill(steps, convertOperand(cx, setter, 1, value));
      steps.push(evaluate(applyOperator(cx, setter, [key, stored], where).node));
      return withStaticType(cx, after(steps, stored.node, where), stored.type);
    },
  };
}

function operandType(cx: Context, found: FoundMember, position: number): Type {
  if (!('member' in found)) return isInvalid(cx, found) ? cx.system.error : cx.types.dynamic;
  return (found.type.kind === 'Signature' && found.type.positional[position]) || cx.system.error;
}

export function convertOperand(cx: Context, found: FoundMember, position: number, value: Checked): Checked {
  const type = operandType(cx, found, position);
  return coerce(cx, value, {
    type,
    use: position === 0 ? 'passed' : 'assigned',
    origin: () =>
      'member' in found && found.member.kind === 'function'
        ? parameterNote(calleeOf(found.member, found.member.type), position, type)
        : undefined,
  });
}

export function applyOperator(
  cx: Context,
  found: FoundMember,
  operands: readonly Checked[],
  span: Span,
): Checked {
  const passed = {
    typeArguments: [],
    arguments: operands.map(({ node }) => ({ name: undefined, value: node })),
  };
  if (found.kind === 'declared' || found.kind === 'extension') {
    return invoke(
      cx,
      found,
      passed,
      found.type.kind === 'Signature' ? found.type.result : cx.system.error,
      span,
    );
  }
  if (found.kind !== 'dynamic') return found.receiver;
  const { receiver, name } = found;
  return checked({
    kind: 'DynamicCall',
    receiver: receiver.node,
    name,
    ...passed,
    type: cx.types.dynamic,
    span,
  });
}
