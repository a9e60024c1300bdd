import type { Annotation, Expression } from '../ast.ts';
import type { Parser } from './parser.ts';
import { parseCall, parseProperty } from './selectors.ts';
import { parseOptionalTypeArguments } from './types.ts';

const none: readonly Annotation[] = [];

export function parseAnnotations(p: Parser): readonly Annotation[] {
  if (!p.at('@')) return none;
  const annotations: Annotation[] = [];
  while (p.at('@')) {
    const mark = p.advance();
    const expression = parseAnnotationBody(p);
    annotations.push({ kind: 'Annotation', span: p.spanFrom(mark), expression });
  }
  return annotations;
}

function parseAnnotationBody(p: Parser): Expression {
  let target: Expression = p.identifier('the name of a constant or a class');
  for (let dots = 0; dots < 2 && p.eat('.'); dots++) target = parseProperty(p, target, false);
  if (p.at('<')) p.require('genericMetadata');
  const typeArguments = parseOptionalTypeArguments(p);
  // After a space, a parenthesis starts the record type of the annotated declaration.
  if (!typeArguments) return p.at('(') && p.isAdjacent(0) ? parseCall(p, target, undefined) : target;

  const generic: Expression = { kind: 'Instantiation', span: p.spanFrom(target.span), target, typeArguments };
  const named = p.eat('.') ? parseProperty(p, generic, false) : undefined;
  if (p.at('(') && !p.isAdjacent(0)) {
    p.error(
      'annotation-space',
      p.spanOf(p.peek()),
      "an annotation's arguments must follow it without a space",
    );
  }
  return named ? parseCall(p, named, undefined) : parseCall(p, target, typeArguments);
}
