import type { Annotation, TypeAnnotation, VariableDeclaration, VariableDeclarator } from '../ast.ts';
import type { Token } from '../lexer/token.ts';
import { parseExpression } from './expressions.ts';
import type { Modifiers } from './modifiers.ts';
import { checkVarOrType } from './parameters.ts';
import type { Parser } from './parser.ts';

/** What comes before the name of a variable or a function. */
export interface DeclarationHead {
  readonly first: Token;
  readonly annotations: readonly Annotation[];
  readonly modifiers: Modifiers;
  readonly type: TypeAnnotation | undefined;
}

export function checkVariableHead(p: Parser, { modifiers, type }: DeclarationHead): void {
  checkVarOrType(p, modifiers, type);
  if (type || modifiers.declaresVariable) return;
  if (!p.at('identifier')) p.expected('a declaration');
  p.fail(
    'missing-variable-keyword',
    p.spanOf(p.peek()),
    "a variable needs 'var', 'final', 'const' or a type before its name",
  );
}

/** `a = 1, b`, without the `;`. */
export function parseVariables(p: Parser, head: DeclarationHead): VariableDeclaration {
  checkVariableHead(p, head);
  const { modifiers } = head;
  const variables = p.commaSeparated(parseDeclarator);
  const isConst = modifiers.has('const');
  for (const { name, initializer } of variables) {
    if (isConst && !initializer)
      p.error('missing-initializer', name.span, `the constant '${name.name}' needs a value`);
  }
  return {
    kind: 'VariableDeclaration',
    span: p.spanFrom(head.first),
    annotations: head.annotations,
    isStatic: modifiers.has('static'),
    isAbstract: modifiers.has('abstract'),
    isExternal: modifiers.has('external'),
    isCovariant: modifiers.has('covariant'),
    isLate: modifiers.has('late'),
    isFinal: modifiers.has('final'),
    isConst,
    type: head.type,
    variables,
  };
}

function parseDeclarator(p: Parser): VariableDeclarator {
  const name = p.identifier();
  const initializer = p.eat('=') ? parseExpression(p) : undefined;
  return { kind: 'VariableDeclarator', span: p.spanFrom(name.span), name, initializer };
}
