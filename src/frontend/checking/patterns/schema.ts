import type { Type } from '../../../ir/types/type.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import { writtenArguments } from './collections.ts';
import { recordTypeOf } from './objects.ts';

/** The context that the pattern of a declaration or an assignment gives to the value that it takes apart. */
export function patternSchema(cx: Context, pattern: ast.Pattern): Type {
  const { types, system } = cx;
  const schemaOf = (inner: ast.Pattern): Type => patternSchema(cx, inner);
  const lowest = (schemas: readonly Type[]): Type =>
    schemas.reduce((a, b) => cx.bounds.down(a, b), system.unknown);
  switch (pattern.kind) {
    case 'ParenthesizedPattern':
      return schemaOf(pattern.pattern);
    case 'LogicalPattern':
      return lowest(pattern.operands.map(schemaOf));
    case 'NullAssertPattern':
      return system.nullable(schemaOf(pattern.pattern));
    case 'VariablePattern':
    case 'WildcardPattern':
    case 'ObjectPattern':
      return pattern.type ? cx.resolveType(pattern.type) : system.unknown;
    case 'AssignedVariablePattern':
      return assignedSchema(cx, pattern.name);
    case 'ListPattern':
      return types.list(
        writtenArguments(cx, pattern)?.[0] ??
          lowest(pattern.elements.map((element) => elementSchema(cx, element))),
      );
    case 'MapPattern':
      return types.interface(
        cx.declarations.platformClass('Map').def,
        writtenArguments(cx, pattern) ?? [
          system.unknown,
          lowest(pattern.entries.map(({ value }) => schemaOf(value))),
        ],
      );
    case 'RecordPattern':
      return recordTypeOf(cx, pattern, (field) => schemaOf(field.pattern));
    default:
      return system.unknown;
  }
}

function elementSchema(cx: Context, element: ast.Pattern | ast.RestPattern): Type {
  if (element.kind !== 'RestPattern') return patternSchema(cx, element);
  const rest = element.pattern && patternSchema(cx, element.pattern);
  return (rest && cx.system.asInstanceOf(rest, cx.types.core.Iterable)?.arguments[0]) ?? cx.system.unknown;
}

function assignedSchema({ scope, flow, system }: Context, { name }: ast.Identifier): Type {
  const local = scope.lookup(name);
  if (local?.kind !== 'local' || local.isFunction) return system.unknown;
  return system.demote(flow.read(local.declaration, local.variable.type).type);
}
