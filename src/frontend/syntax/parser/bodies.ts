import type { FunctionBody } from '../ast.ts';
import { defer } from './deferred.ts';
import { parseExpression } from './expressions.ts';
import type { Parser } from './parser.ts';
import { parseBlock } from './statements.ts';

/** The body of a declared function, which may be `;`, and ends with `;` after an arrow. */
export function parseDeclarationBody(p: Parser): FunctionBody {
  if (p.at(';')) return { kind: 'EmptyBody', span: p.spanOf(p.advance()) };
  const body = parseBody(p);
  if (body.kind === 'ExpressionBody') p.expectSemicolon();
  return body;
}

export function parseBody(p: Parser): FunctionBody {
  if (p.atWord('async')) p.refuse("'async'");
  const isGenerator = p.eatWord('sync');
  if (isGenerator) p.expect('*');
  const wasInGenerator = p.inGenerator;
  p.inGenerator = isGenerator;
  const body = p.at('=>') ? parseArrowBody(p) : parseBlockBody(p, isGenerator);
  p.inGenerator = wasInGenerator;
  return body;
}

function parseArrowBody(p: Parser): FunctionBody {
  const arrow = p.advance();
  if (p.inGenerator)
    p.error('generator-body', p.spanOf(arrow), "a generator needs a block for its body, not '=>'");
  if (!p.at('deferred')) {
    const expression = parseExpression(p);
    return { kind: 'ExpressionBody', span: p.spanFrom(arrow), expression };
  }
  const expression = defer(p, parseExpression);
  return {
    kind: 'ExpressionBody',
    span: p.spanFrom(arrow),
    get expression() {
      return expression();
    },
  };
}

function parseBlockBody(p: Parser, isGenerator: boolean): FunctionBody {
  const span = p.spanOf(p.peek());
  if (!p.at('deferred')) {
    if (!p.at('{')) p.expected("a body, which starts with '{' or '=>'");
    const block = parseBlock(p);
    return { kind: 'BlockBody', span: block.span, isGenerator, block };
  }
  const block = defer(p, (inner) => {
    inner.inGenerator = isGenerator;
    return parseBlock(inner);
  });
  return {
    kind: 'BlockBody',
    span,
    isGenerator,
    get block() {
      return block();
    },
  };
}
