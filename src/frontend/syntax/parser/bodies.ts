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
  const { inAsync, inGenerator } = p;
  p.inAsync = p.eatWord('async');
  p.inGenerator = p.inAsync ? p.eat('*') : p.eatWord('sync');
  if (p.inGenerator && !p.inAsync) p.expect('*');
  const body = p.at('=>') ? parseArrowBody(p) : parseBlockBody(p);
  p.inAsync = inAsync;
  p.inGenerator = inGenerator;
  return body;
}

function parseArrowBody(p: Parser): FunctionBody {
  const arrow = p.advance();
  const isAsync = p.inAsync;
  if (p.inGenerator)
    p.error('generator-body', p.spanOf(arrow), "a generator needs a block for its body, not '=>'");
  if (!p.at('deferred')) {
    const expression = parseExpression(p);
    return { kind: 'ExpressionBody', span: p.spanFrom(arrow), isAsync, expression };
  }
  const expression = defer(p, parseExpression);
  return {
    kind: 'ExpressionBody',
    span: p.spanFrom(arrow),
    isAsync,
    get expression() {
      return expression();
    },
  };
}

function parseBlockBody(p: Parser): FunctionBody {
  const { inAsync: isAsync, inGenerator: isGenerator } = p;
  const span = p.spanOf(p.peek());
  if (!p.at('deferred')) {
    if (!p.at('{')) p.expected("a body, which starts with '{' or '=>'");
    const block = parseBlock(p);
    return { kind: 'BlockBody', span: block.span, isAsync, isGenerator, block };
  }
  const block = defer(p, parseBlock);
  return {
    kind: 'BlockBody',
    span,
    isAsync,
    isGenerator,
    get block() {
      return block();
    },
  };
}
