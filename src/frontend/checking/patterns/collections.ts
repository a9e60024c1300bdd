/** List and map patterns. */
import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import { primitiveValue } from '../../tree/values.ts';
import type { Context } from '../context.ts';
import { requireConstant } from '../expressions/constants.ts';
import { inferValue } from '../expressions/expression.ts';
import { compare } from '../expressions/operators.ts';
import { checked, constant, isNull, narrow, not, nullConstant, useCoreMember } from '../nodes.ts';
import { counted } from '../wording.ts';
import { type Access, type Length, type Property, type Space, typeSpace } from './exhaustiveness/spaces.ts';
import type { Matcher } from './matcher.ts';
import { checkPattern } from './pattern.ts';
import { idOfConstant } from './steps.ts';
import { currentValue, newSubject, type Subject, viewAs } from './subject.ts';

export function checkListPattern(m: Matcher, node: ast.ListPattern, subject: Subject): Space {
  const { cx } = m;
  const { elements, span } = node;
  const elementType = at(typeArgumentsOf(cx, node, cx.types.core.List, subject), 0);
  const type = cx.types.list(elementType);
  const list = m.requireType(subject, type, span).node;
  const restIndex = elements.findIndex(({ kind }) => kind === 'RestPattern');
  const hasRest = restIndex >= 0;
  const head = hasRest ? restIndex : elements.length;
  const tail = hasRest ? elements.length - head - 1 : 0;
  const length =
    hasRest && elements.length === 1 ? undefined : { kind: 'length' as const, head, tail, hasRest };
  const size = length && checkLength(m, subject, list, length);

  const fromEnd = (count: number): tree.Expression[] => {
    const difference = size && count > 0 && useCoreMember(cx, size, '-', [integer(cx, count, span)]);
    return difference ? [narrow(cx, checked(difference), cx.types.int).node] : [];
  };
  const properties = new Map<string, Property>();
  const match = (
    pattern: ast.Pattern | undefined,
    key: string,
    access: Access,
    call: tree.Expression,
  ): void => {
    if (!pattern || isBlank(pattern)) return;
    const part = m.read(`${subject.id}${key}`, checked({ ...call, span: pattern.span }));
    properties.set(key, { access, type: part.type, space: checkPattern(m, pattern, part) });
  };
  for (const [index, element] of elements.entries()) {
    if (element.kind === 'RestPattern') {
      const sublist = useCoreMember(cx, list, 'sublist', [integer(cx, head, span), ...fromEnd(tail)]);
      match(element.pattern, `.sublist(${head}, ${tail})`, { kind: 'rest' }, sublist);
    } else if (index < head) {
      const call = useCoreMember(cx, list, '[]', [integer(cx, index, span)]);
      match(element, `[${index}]`, { kind: 'head', index }, call);
    } else {
      const count = elements.length - index;
      const call = useCoreMember(cx, list, '[]', fromEnd(count));
      match(element, `[length - ${count}]`, { kind: 'tail', index: count - 1 }, call);
    }
  }
  if (!length) return typeSpace(cx.declarations, subject.type, type, properties);
  return [{ type: cx.declarations.reified(type), excludesNull: true, restriction: length, properties }];
}

/** A map may always lack a key, so this covers nothing for certain. */
export function checkMapPattern(m: Matcher, node: ast.MapPattern, subject: Subject): Space {
  const { cx } = m;
  const { def } = cx.declarations.platformClass('Map');
  const typeArguments = typeArgumentsOf(cx, node, def, subject);
  const [keyType, valueType] = [at(typeArguments, 0), at(typeArguments, 1)];
  const isKeyKnown = node.typeArguments || argumentsInSubject(cx, def, subject, node.span);
  const map = m.requireType(subject, cx.types.interface(def, typeArguments), node.span).node;
  m.mayFail();
  const keys = new Map<string, Span>();
  for (const entry of node.entries) {
    const key = requireConstant(cx, inferValue(cx, entry.key, isKeyKnown ? keyType : undefined).node);
    const keyId = key.kind === 'Constant' ? idOfConstant(key.value) : undefined;
    const earlier = keyId === undefined ? undefined : keys.get(keyId);
    if (earlier) {
      const notes = [{ message: 'the first is here', span: earlier }];
      cx.error('duplicate-key', entry.key.span, 'this key is in the pattern twice', { notes });
    }
    if (keyId !== undefined) keys.set(keyId, entry.key.span);
    const found = m.read(
      `${subject.id}[${keyId}]`,
      checked({ ...useCoreMember(cx, map, '[]', [key]), span: entry.span }),
    );
    requirePresence(m, found, valueType, () =>
      m.read(`${subject.id}.containsKey(${keyId})`, checked(useCoreMember(cx, map, 'containsKey', [key]))),
    );
    checkPattern(m, entry.value, newSubject(cx, found.id, found.variable, { type: valueType }));
  }
  return [];
}

/** The written type arguments of a list or map pattern, if it has the right number. */
export function writtenArguments(cx: Context, node: ast.ListPattern | ast.MapPattern): Type[] | undefined {
  const written = node.typeArguments?.map((annotation) => cx.resolveType(annotation));
  const [noun, count] = node.kind === 'ListPattern' ? ['list', 1] : ['map', 2];
  if (!written || written.length === count) return written;
  const message = `a ${noun} pattern takes ${counted(count, 'type argument')}, not ${written.length}`;
  const { type } = cx.error('type-argument-count', node.span, message);
  return Array.from({ length: count }, () => type);
}

function typeArgumentsOf(
  cx: Context,
  node: ast.ListPattern | ast.MapPattern,
  cls: ClassDef,
  subject: Subject,
): readonly Type[] {
  const { type } = currentValue(cx, subject, node.span);
  const fallback = type.kind === 'Dynamic' || type === cx.system.error ? type : cx.types.nullableObject;
  return (
    writtenArguments(cx, node) ??
    argumentsInSubject(cx, cls, subject, node.span) ??
    cls.typeParameters.map(() => fallback)
  );
}

function argumentsInSubject(
  cx: Context,
  cls: ClassDef,
  subject: Subject,
  span: Span,
): readonly Type[] | undefined {
  return cx.system.asInstanceOf(cx.system.nonNull(currentValue(cx, subject, span).type), cls)?.arguments;
}

/** Gives a read of the length. One that is negative counts as empty, so that `[]` and `[_, ...]` cover all. */
function checkLength(m: Matcher, subject: Subject, list: tree.Expression, length: Length): tree.Expression {
  const { cx } = m;
  const { span } = list;
  const read = m.read(`${subject.id}.length`, checked(useCoreMember(cx, list, 'length')));
  const size = currentValue(cx, read, span);
  const count = length.head + length.tail;
  const operator = length.hasRest ? '>=' : count === 0 ? '<=' : '==';
  const limit = integer(cx, count, span);
  m.test(
    `${read.id} ${operator} ${count}`,
    operator === '=='
      ? compare(cx, size, checked(limit), span).node
      : useCoreMember(cx, size.node, operator, [limit]),
  );
  m.mayFail();
  return size.node;
}

/** `found != null || null is V && map.containsKey(key)`. */
function requirePresence(m: Matcher, found: Subject, valueType: Type, containsKey: () => Subject): void {
  const { cx } = m;
  const { span } = found.variable;
  const testValue = (): void =>
    m.test(`${found.id} != null`, not(isNull(cx, viewAs(cx, found, found.type, span).node)));
  if (cx.system.isNonNullable(valueType)) {
    testValue();
    return;
  }
  const testKey = (): void => {
    const type = cx.types.bool;
    if (!cx.system.isNullable(valueType)) {
      m.test(`null is ${valueType.id}`, {
        kind: 'Is',
        operand: nullConstant(cx, span),
        tested: valueType,
        type,
        span,
      });
    }
    const contains = containsKey();
    m.test(`(${contains.id})`, viewAs(cx, contains, type, span).node);
  };
  m.add({ kind: 'either', alternatives: [m.gather(testValue), m.gather(testKey)] });
}

/** For a plain `_`, the list is not even asked. */
function isBlank(pattern: ast.Pattern): boolean {
  if (pattern.kind === 'ParenthesizedPattern') return isBlank(pattern.pattern);
  return pattern.kind === 'WildcardPattern' && !pattern.type;
}

function integer(cx: Context, value: number, span: Span): tree.Constant {
  return constant(primitiveValue(value), cx.types.int, span);
}
