import type { TupleType, Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import { at } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import { checkRecordFieldNames } from '../../declarations/types/records.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { cast, checked, fit } from '../nodes.ts';
import { adaptToFunction } from './coercion.ts';
import { requireConstant } from './constants.ts';
import { inferValue } from './expression.ts';

export function checkRecordLiteral(cx: Context, node: ast.RecordLiteral, context: Type): Checked {
  checkRecordFieldNames(
    cx.diagnostics,
    {
      positional: node.fields.filter(({ name }) => !name),
      named: node.fields.filter(({ name }) => name),
    },
    cx.version,
  );
  const contextOf = fieldContexts(cx, node, context);
  const fields = cx.withConstness(cx.isConstant || node.isConst, () =>
    node.fields.map(({ name, value }, index) => ({
      name: name?.name,
      value: checkField(cx, value, at(contextOf, index)),
    })),
  );
  const type = cx.types.tuple(
    fields.flatMap(({ name, value }) => (name === undefined ? [value.type] : [])),
    fields.flatMap(({ name, value }) => (name === undefined ? [] : [{ name, type: value.type }])),
  );
  const literal: tree.RecordLiteral = { kind: 'RecordLiteral', fields, type, span: node.span };
  // As in Dart's compilers, there is one empty record.
  return checked(node.isConst || fields.length === 0 ? requireConstant(cx, literal) : literal);
}

/** The getters of a record type, in the order of its fields. Any other type has none. */
export function fieldNamesOf(type: Type): string[] {
  if (type.kind !== 'Tuple') return [];
  return [...type.positional.map((_, index) => `$${index + 1}`), ...type.named.map(({ name }) => name)];
}

export function readRecordField(
  cx: Context,
  value: Checked,
  receiverType: TupleType,
  index: number,
  span: Span,
): Checked {
  const { positional, named } = receiverType;
  const type = positional[index] ?? at(named, index - positional.length).type;
  return {
    node: { kind: 'RecordGet', receiver: fit(cx, value, receiverType), receiverType, index, type, span },
    type,
    reference: {
      slot: undefined,
      version: {},
      obstacle: () => ({
        message: "a test can't promote a record's field; copy it to a local variable first",
      }),
    },
  };
}

/** A context tells the fields something only if it has the literal's shape. */
function fieldContexts({ system }: Context, { fields }: ast.RecordLiteral, context: Type): Type[] {
  const wanted = withoutQuestionMark(context);
  if (wanted.kind === 'Tuple' && wanted.positional.length + wanted.named.length === fields.length) {
    let position = 0;
    const contexts = fields.map(({ name }) =>
      name ? wanted.named.find((field) => field.name === name.name)?.type : wanted.positional[position++],
    );
    if (contexts.every((type) => type !== undefined)) return contexts;
  }
  return fields.map(() => (context === system.error ? context : system.unknown));
}

/** Converts a field where its context asks for that. A mismatch is left for the whole record to show. */
function checkField(cx: Context, node: ast.Expression, context: Type): tree.Expression {
  const value = adaptToFunction(cx, inferValue(cx, node, context), context);
  const wanted = cx.system.greatestClosure(context);
  if (cx.types.isSubtype(value.type, wanted)) return fit(cx, value, wanted);
  return value.type.kind === 'Dynamic' ? cast(value.node, wanted) : value.node;
}
