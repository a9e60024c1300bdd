import type {
  Expression,
  GuardedPattern,
  Identifier,
  MapPatternEntry,
  Pattern,
  PatternField,
  RestPattern,
  TypeAnnotation,
} from '../ast.ts';
import { parseBinary, parseExpression } from './expressions.ts';
import { noMatch, skipBracket, skipOuterPattern, skipType, skipTypeArguments } from './lookahead.ts';
import { binaryOperators, Precedence, peekOperator, skipOperator } from './operators.ts';
import type { Parser } from './parser.ts';
import { isGrouping, parsePrimary, parseRecordOrGroup } from './primaries.ts';
import { parseProperty } from './selectors.ts';
import { parseNamedType, parseOptionalTypeArguments, parseType } from './types.ts';

/** It decides what a bare name means: a constant, a new variable, or one that exists. */
export type PatternContext = 'match' | 'var' | 'final' | 'assignment';

const relationalOperators = ['==', '!=', '<', '<=', '>', '>='] as const;

export function parseGuardedPattern(p: Parser): GuardedPattern {
  const pattern = parsePattern(p, 'match');
  return { pattern, guard: p.eatWord('when') ? parseExpression(p) : undefined };
}

/** Before there were patterns, a `case` held any constant expression: `case 1 + 2`, `case [1, 2]`. */
export function parseConstantCase(p: Parser): GuardedPattern {
  if (p.at('var') || p.at('final') || (p.at('identifier') && p.at('identifier', 1) && !p.atWord('as', 1))) {
    p.require('patterns');
    return parseGuardedPattern(p);
  }
  const expression = parseExpression(p);
  if (p.atWord('when')) p.require('patterns');
  return {
    pattern: { kind: 'ConstantPattern', span: expression.span, expression },
    guard: p.eatWord('when') ? parseExpression(p) : undefined,
  };
}

export function parsePattern(p: Parser, context: PatternContext): Pattern {
  p.enter();
  return p.leave(parseLogicalPattern(p, context, '||'));
}

function parseLogicalPattern(p: Parser, context: PatternContext, operator: '||' | '&&'): Pattern {
  const parseOperand = (): Pattern =>
    operator === '||' ? parseLogicalPattern(p, context, '&&') : parseOperandPattern(p, context);
  const first = parseOperand();
  if (!p.at(operator)) return first;
  const operands = [first];
  while (p.eat(operator)) operands.push(parseOperand());
  const pattern: Pattern = { kind: 'LogicalPattern', span: p.spanFrom(first.span), operator, operands };
  return operator === '||' ? refutable(p, context, pattern) : pattern;
}

function refutable(p: Parser, context: PatternContext, pattern: Pattern): Pattern {
  if (context !== 'match') {
    const place = context === 'assignment' ? 'an assignment' : 'a declaration';
    p.error(
      'refutable-pattern',
      pattern.span,
      `this pattern can fail to match, so it can't be used in ${place}`,
      {
        help: "use 'if (value case pattern)'",
      },
    );
  }
  return pattern;
}

function parseOperandPattern(p: Parser, context: PatternContext): Pattern {
  const first = p.peek();
  const written = peekOperator(p);
  const operator = relationalOperators.find((candidate) => candidate === written);
  if (operator && skipTypeArguments(p, p.index) === noMatch) {
    skipOperator(p, operator);
    const operand = parseBinary(p, Precedence.bitwiseOr);
    return refutable(p, context, { kind: 'RelationalPattern', span: p.spanFrom(first), operator, operand });
  }
  const pattern = parsePrimaryPattern(p, context);
  if (p.eat('?'))
    return refutable(p, context, { kind: 'NullCheckPattern', span: p.spanFrom(first), pattern });
  if (p.eat('!')) return { kind: 'NullAssertPattern', span: p.spanFrom(first), pattern };
  if (!p.eatWord('as')) return pattern;
  const type = parseType(p);
  return { kind: 'CastPattern', span: p.spanFrom(first), pattern, type };
}

function parsePrimaryPattern(p: Parser, context: PatternContext): Pattern {
  if (p.at('var') || p.at('final') || atTypedVariable(p)) return parseVariablePattern(p, context);
  if (p.at('(')) return parseRecordOrGroupPattern(p, context);
  if (p.at('[') || p.at('{') || p.at('<')) return parseCollectionPattern(p, context);
  if (p.at('identifier')) {
    if (skipOuterPattern(p, p.index) !== noMatch) return parseObjectPattern(p, context);
    if (!p.at('.', 1) && (context !== 'match' || p.atWord('_'))) return parseVariablePattern(p, context);
  }
  const expression = parseConstant(p);
  if (binaryOperators.has(peekOperator(p)) && !p.at('&&') && !p.at('||')) {
    p.fail('bad-constant-pattern', p.spanOf(p.peek()), `a pattern can't contain '${peekOperator(p)}' here`, {
      help: "write the expression inside 'const (...)'",
    });
  }
  return refutable(p, context, { kind: 'ConstantPattern', span: expression.span, expression });
}

function atTypedVariable(p: Parser): boolean {
  // Checking what follows a parenthesis first keeps nested record patterns linear.
  const afterGroup = p.at('(') ? p.kindAt(skipBracket(p, p.index)) : 'identifier';
  if (afterGroup !== 'identifier' && afterGroup !== '?') return false;
  const name = skipType(p, p.index);
  return p.kindAt(name) === 'identifier' && !p.isWordAt(name, 'when') && !p.isWordAt(name, 'as');
}

function parseVariablePattern(p: Parser, context: PatternContext): Pattern {
  const first = p.peek();
  const hasKeyword = p.eat('var') || p.eat('final');
  const type: TypeAnnotation | undefined = atTypedVariable(p) ? parseType(p) : undefined;
  const name = p.identifier();
  const span = p.spanFrom(first);
  const report = (message: string): void => p.error('bad-variable-pattern', span, message);
  if (type && first.kind === 'var') report("write either 'var' or a type, not both");
  if (hasKeyword && (context === 'var' || context === 'final'))
    report(`the declaration already says '${context}'`);
  if (name.name === 'when' || name.name === 'as')
    report(`a variable in a pattern can't be named '${name.name}'`);
  if (name.name === '_') return { kind: 'WildcardPattern', span, type };
  if (context !== 'assignment') {
    return {
      kind: 'VariablePattern',
      span,
      isFinal: context === 'final' || first.kind === 'final',
      type,
      name,
    };
  }
  if (hasKeyword || type) report("an assignment can't declare a variable");
  return { kind: 'AssignedVariablePattern', span, name };
}

function parseConstant(p: Parser): Expression {
  const first = p.peek();
  switch (first.kind) {
    case 'identifier': {
      let name: Expression = p.identifier();
      for (let dots = 0; dots < 2 && p.eat('.'); dots++) name = parseProperty(p, name, false);
      if (name.kind === 'Identifier' && (name.name === 'when' || name.name === 'as'))
        p.error('bad-constant-pattern', name.span, `a constant in a pattern can't be named '${name.name}'`);
      return name;
    }
    case '-': {
      p.advance();
      if (!p.at('integer') && !p.at('double')) p.expected("a number after the '-' of a pattern");
      const operand = parsePrimary(p);
      return { kind: 'Unary', span: p.spanFrom(first), operator: '-', operand };
    }
    case 'const':
      return p.at('(', 1) ? parseRecordOrGroup(p, true) : parsePrimary(p);
    case 'integer':
    case 'double':
    case 'string':
    case 'true':
    case 'false':
    case 'null':
    case '#':
    case '.':
      return parsePrimary(p);
    default:
      return p.expected('a pattern');
  }
}

function parseCollectionPattern(p: Parser, context: PatternContext): Pattern {
  const first = p.peek();
  const typeArguments = parseOptionalTypeArguments(p);
  if (p.eat('[')) {
    const elements = p.listUntil(']', () => parseListElement(p, context));
    const secondRest = elements.filter(({ kind }) => kind === 'RestPattern')[1];
    if (secondRest) p.error('second-rest', secondRest.span, "a list pattern can have only one '...'");
    return { kind: 'ListPattern', span: p.spanFrom(first), typeArguments, elements };
  }
  p.expect('{');
  const entries = p.listUntil('}', () => parseMapEntry(p, context));
  const span = p.spanFrom(first);
  if (entries.length === 0) p.error('empty-map-pattern', span, 'a map pattern needs at least one entry');
  return { kind: 'MapPattern', span, typeArguments, entries };
}

function parseListElement(p: Parser, context: PatternContext): Pattern | RestPattern {
  const first = p.peek();
  if (!p.eat('...')) return parsePattern(p, context);
  const pattern = p.at(',') || p.at(']') ? undefined : parsePattern(p, context);
  return { kind: 'RestPattern', span: p.spanFrom(first), pattern };
}

function parseMapEntry(p: Parser, context: PatternContext): MapPatternEntry {
  const key = parseExpression(p);
  p.expect(':');
  const value = parsePattern(p, context);
  return { kind: 'MapPatternEntry', span: p.spanFrom(key.span), key, value };
}

function parseRecordOrGroupPattern(p: Parser, context: PatternContext): Pattern {
  const first = p.peek();
  const fields = parseFields(p, context);
  const span = p.spanFrom(first);
  if (fields[0] && isGrouping(p, fields))
    return { kind: 'ParenthesizedPattern', span, pattern: fields[0].pattern };
  return { kind: 'RecordPattern', span, fields };
}

function parseObjectPattern(p: Parser, context: PatternContext): Pattern {
  const type = parseNamedType(p);
  const fields = parseFields(p, context).map((field) => ({
    ...field,
    name:
      field.name ??
      p.fail('unnamed-field', field.span, "a field of an object pattern needs a getter's name and ':'"),
  }));
  return { kind: 'ObjectPattern', span: p.spanFrom(type.span), type, fields };
}

function parseFields(p: Parser, context: PatternContext): PatternField[] {
  p.expect('(');
  return p.listUntil(')', () => {
    const first = p.peek();
    const written = p.at('identifier') && p.at(':', 1) ? p.identifier() : undefined;
    const isNamed = p.eat(':');
    const pattern = parsePattern(p, context);
    const name = isNamed ? (written ?? impliedName(p, pattern)) : undefined;
    return { kind: 'PatternField', span: p.spanFrom(first), name, pattern };
  });
}

function impliedName(p: Parser, pattern: Pattern): Identifier {
  switch (pattern.kind) {
    case 'VariablePattern':
    case 'AssignedVariablePattern':
      return pattern.name;
    case 'CastPattern':
    case 'NullCheckPattern':
    case 'NullAssertPattern':
    case 'ParenthesizedPattern':
      return impliedName(p, pattern.pattern);
    default:
      return p.fail(
        'unnamed-field',
        pattern.span,
        "the name before ':' can be left out only if a variable follows",
      );
  }
}
