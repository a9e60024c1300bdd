/** Record and object patterns. */

import { bind, functionType, substitute } from '../../../ir/types/substitution.ts';
import type { TupleType, Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import { at } from '../../../support/fault.ts';
import type { ClassElement, TypedefElement } from '../../declarations/elements.ts';
import { selectorName } from '../../declarations/scope.ts';
import { OBJECT_MEMBERS } from '../../declarations/types/records.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Checked, Context } from '../context.ts';
import { type FoundMember, findMember, readMember } from '../expressions/members.ts';
import { fieldNamesOf, readRecordField } from '../expressions/records.ts';
import { Inference } from '../inference/inference.ts';
import { isPrimitive } from './comparisons.ts';
import { type Property, type Space, typeSpace } from './exhaustiveness/spaces.ts';
import type { Matcher } from './matcher.ts';
import { checkPattern } from './pattern.ts';
import { currentValue, type Subject, viewAs } from './subject.ts';

export function checkRecordPattern(m: Matcher, node: ast.RecordPattern, subject: Subject): Space {
  const { cx } = m;
  const { types, system } = cx;
  const { fields, span } = node;
  checkDistinctNames(cx, fields);
  const { type: matched } = currentValue(cx, subject, span);
  const required = recordTypeOf(cx, node, () =>
    matched.kind === 'Dynamic' ? matched : types.nullableObject,
  );
  if (!canExist(required)) m.neverMatch(span);
  m.requireType(subject, required, span);
  const bound = withoutQuestionMark(matched);
  const unknownField =
    matched.kind === 'Dynamic' || matched === system.error ? matched : types.nullableObject;
  const type =
    bound.kind === 'Tuple' && types.isSubtype(bound, required)
      ? bound
      : recordTypeOf(cx, node, () => unknownField);

  const record = viewAs(cx, subject, type, span);
  const names = fieldNamesOf(type);
  const properties = new Map<string, Property>();
  const shown = new Map<ast.PatternField, Type>();
  let position = 0;
  for (const field of fields) {
    const index = field.name ? names.lastIndexOf(field.name.name) : position++;
    const name = at(names, index);
    const part = m.read(
      `${subject.id}.${name}`,
      readRecordField(cx, record, type, index, field.span),
      () => true,
    );
    const space = checkPattern(m, field.pattern, part);
    properties.set(name, { access: { kind: 'getter', name, selector: name }, type: part.type, space });
    shown.set(field, system.demote(currentValue(cx, part, span).type));
  }
  // A record's type follows from those of its fields.
  const demonstrated = recordTypeOf(cx, node, (field) => shown.get(field) ?? unknownField);
  if (demonstrated !== matched) cx.flow.state = m.askType(subject, demonstrated, span).whenTrue;
  return typeSpace(cx.declarations, subject.type, required, properties);
}

export function checkObjectPattern(m: Matcher, node: ast.ObjectPattern, subject: Subject): Space {
  const { cx } = m;
  checkDistinctNames(cx, node.fields);
  const type = objectTypeOf(cx, node.type, currentValue(cx, subject, node.span).type);
  const object = m.requireType(subject, type, node.type.span);
  const properties = new Map<string, Property>();
  for (const { name, pattern } of node.fields) {
    const found = findMember(cx, object, name, 'read');
    const selector = selectorName(name.name, cx.scope.library);
    const key = idOfMember(found, selector);
    const value = widenOnDynamic(type, readMember(cx, found, name.span));
    const part = m.read(`${subject.id}.${key}`, value, () => isRepeatable(cx, found));
    properties.set(key, {
      access: {
        kind: 'getter',
        name: name.name,
        selector: found.kind === 'extension' || found.kind === 'representation' ? undefined : selector,
      },
      type: found.kind === 'declared' ? found.type : value.type,
      space: checkPattern(m, pattern, part),
    });
  }
  return typeSpace(cx.declarations, subject.type, type, properties);
}

/** The record type that has the shape of `node`. Of two fields with one name, it has the last. */
export function recordTypeOf(
  { types }: Context,
  { fields }: ast.RecordPattern,
  typeOf: (field: ast.PatternField) => Type,
): TupleType {
  const named = new Map(fields.flatMap((field) => (field.name ? [[field.name.name, field] as const] : [])));
  return types.tuple(
    fields.filter(({ name }) => !name).map(typeOf),
    [...named].map(([name, field]) => ({ name, type: typeOf(field) })),
  );
}

/** A pattern may name a field that no record is allowed to have. */
function canExist(type: TupleType): boolean {
  const names = fieldNamesOf(type);
  const isReserved = (name: string): boolean => name.startsWith('_') || OBJECT_MEMBERS.has(name);
  return new Set(names).size === names.length && !names.some(isReserved);
}

/** An extension's member is another for each list of type arguments. A class's is known by its name. */
export function idOfMember(found: FoundMember, selector: string): string {
  if (found.kind === 'representation') return `${found.member.irName}<${found.type.id}>`;
  if (found.kind !== 'extension') return selector;
  return `${found.member.irName}<${found.typeArguments.map(({ id }) => id)}>`;
}

/** The type arguments that are not written are those for which it fits the matched type. */
function objectTypeOf(cx: Context, written: ast.NamedType, matched: Type): Type {
  const { types } = cx;
  const raw = cx.resolveType(written);
  const generic = written.typeArguments || raw === cx.system.error ? undefined : genericNamedBy(cx, written);
  if (!generic) return raw;
  const { typeParameters } = generic;
  const result = generic.kind === 'class' ? generic.thisType : generic.aliased;
  const signature = functionType(types, typeParameters, {
    positional: [],
    requiredCount: 0,
    named: [],
    result,
  });
  const inference = new Inference(cx, signature, generic.ast.typeParameters);
  inference.constrainResult(matched, false);
  return substitute(types, result, bind(typeParameters, inference.solve()));
}

function genericNamedBy(
  cx: Context,
  { prefix, name }: ast.NamedType,
): ClassElement | TypedefElement | undefined {
  const outer = prefix && cx.scope.lookupType(prefix.name);
  const scope = outer !== 'value' && outer?.kind === 'prefix' ? outer.scope : cx.scope;
  const element = scope.lookupType(name.name);
  if (element === 'value' || (element?.kind !== 'class' && element?.kind !== 'typedef')) return undefined;
  return element.typeParameters.length > 0 ? element : undefined;
}

/** In `dynamic(...)`, even the getters of `Object` give a `dynamic`. */
function widenOnDynamic(objectType: Type, value: Checked): Checked {
  return objectType.kind === 'Dynamic' ? { node: value.node, type: objectType } : value;
}

function isRepeatable(cx: Context, found: FoundMember): boolean {
  if (found.kind !== 'declared') return found.kind === 'recordField' || found.kind === 'representation';
  const { member, receiverType, type } = found;
  if (isPrimitive(cx, receiverType)) return isPrimitive(cx, type);
  const isFinalField = member.kind === 'variable' && member.isFinal;
  return isFinalField && cx.userHierarchy().allRun(receiverType.class, 'subtypes', member, 'read');
}

function checkDistinctNames(cx: Context, fields: readonly ast.PatternField[]): void {
  const seen = new Map<string, ast.Identifier>();
  for (const { name } of fields) {
    if (!name) continue;
    const earlier = seen.get(name.name);
    if (earlier) {
      const notes = [{ message: 'the first is here', span: earlier.span }];
      cx.error('duplicate-name', name.span, `'${name.name}' is matched twice in this pattern`, {
        notes,
        help: "join the two patterns with '&&'",
      });
    }
    seen.set(name.name, name);
  }
}
