import type { FunctionBody } from '../ast.ts';
import { defer, skim } from './deferred.ts';
import { parseExpression } from './expressions.ts';
import type { Parser } from './parser.ts';
import { parseBlock } from './statements.ts';

/** The body of a declared function, which may be `;`, and ends with `;` after an arrow. */
export function parseDeclarationBody(p: Parser): FunctionBody {
  if (p.at(';')) return { kind: 'EmptyBody', span: p.spanOf(p.advance()) };
  const body = parseBody(p, p.input.skimsBodies);
  if (body.kind === 'ExpressionBody') p.expectSemicolon();
  return body;
}

export function parseBody(p: Parser, skims = false): FunctionBody {
  const { inAsync, inGenerator } = p;
  p.inAsync = p.eatWord('async');
  p.inGenerator = p.inAsync ? p.eat('*') : p.eatWord('sync');
  if (p.inGenerator && !p.inAsync) p.expect('*');
  const body = p.at('=>') ? parseArrowBody(p, skims) : parseBlockBody(p, skims);
  p.inAsync = inAsync;
  p.inGenerator = inGenerator;
  return body;
}

function parseArrowBody(p: Parser, skims: boolean): FunctionBody {
  const arrow = p.advance();
  const isAsync = p.inAsync;
  if (p.inGenerator)
    p.error('generator-body', p.spanOf(arrow), "a generator needs a block for its body, not '=>'");
  if (!skims && !p.at('deferred')) {
    const expression = parseExpression(p);
    return { kind: 'ExpressionBody', span: p.spanFrom(arrow), isAsync, expression };
  }
  const expression = skims ? skim(p, 'expression', parseExpression) : defer(p, parseExpression);
  return {
    kind: 'ExpressionBody',
    span: p.spanFrom(arrow),
    isAsync,
    get expression() {
      return expression();
    },
  };
}

function parseBlockBody(p: Parser, skims: boolean): FunctionBody {
  const { inAsync: isAsync, inGenerator: isGenerator } = p;
  const first = p.peek();
  if (!p.at('{') && !p.at('deferred')) p.expected("a body, which starts with '{' or '=>'");
  if (!skims && !p.at('deferred')) {
    const block = parseBlock(p);
    return { kind: 'BlockBody', span: block.span, isAsync, isGenerator, block };
  }
  const block = skims ? skim(p, 'block', parseBlock) : defer(p, parseBlock);
  return {
    kind: 'BlockBody',
    span: p.spanFrom(first),
    isAsync,
    isGenerator,
    get block() {
      return block();
    },
  };
}
