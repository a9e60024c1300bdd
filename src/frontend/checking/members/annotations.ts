import type * as ast from '../../syntax/ast.ts';
import type { ConstantValue } from '../../tree/values.ts';
import type { Context } from '../context.ts';
import { infer } from '../expressions/expression.ts';

export function checkAnnotations(cx: Context, annotations: readonly ast.Annotation[]): void {
  for (const annotation of annotations) checkAnnotation(cx, annotation);
}

export function checkAnnotation(
  cx: Context,
  { expression, span }: ast.Annotation,
): ConstantValue | undefined {
  // A constant's name and a const constructor call are the only chains that are evaluated at once.
  const { node } = cx.withConstness(true, () => infer(cx, expression));
  if (node.kind === 'Constant') return node.value;
  if (node.kind !== 'Invalid')
    cx.error('bad-annotation', span, 'an annotation must name a constant, or call a const constructor');
  return undefined;
}

/** A declaration or a part of a type, with the types that are written directly in it. */
export interface Annotated {
  readonly annotations: readonly ast.Annotation[];
  readonly type?: ast.TypeAnnotation | undefined;
  readonly returnType?: ast.TypeAnnotation | undefined;
  readonly bound?: ast.TypeAnnotation | undefined;
  readonly onType?: ast.TypeAnnotation | undefined;
  readonly superclass?: ast.TypeAnnotation | undefined;
  readonly mixins?: readonly ast.TypeAnnotation[];
  readonly onTypes?: readonly ast.TypeAnnotation[];
  readonly interfaces?: readonly ast.TypeAnnotation[];
}

/** Its own annotations, and those inside its types. */
export function annotationsOf(node: Annotated): ast.Annotation[] {
  const { type, returnType, bound, onType, superclass, mixins = [], onTypes = [], interfaces = [] } = node;
  const types = [type, returnType, bound, onType, superclass, ...mixins, ...onTypes, ...interfaces];
  return [...node.annotations, ...types.flatMap(annotationsInType)];
}

/** Those on the parameters of function types and on the fields of record types. */
export function annotationsInType(type: ast.TypeAnnotation | undefined): ast.Annotation[] {
  if (!type) return [];
  if (type.kind === 'NamedType') return type.typeArguments?.flatMap(annotationsInType) ?? [];
  if (type.kind === 'RecordType') return [...type.positional, ...type.named].flatMap(annotationsOf);
  return [
    ...annotationsInType(type.returnType),
    ...[...type.typeParameters, ...type.parameters].flatMap(annotationsOf),
  ];
}
