import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  indexLibraryFile,
  maxNesting,
  parseLibraryFile,
  parseUnit,
} from '../../src/frontend/syntax/index.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { SourceFile } from '../../src/support/source.ts';

function parse(text: string) {
  const diagnostics = new Diagnostics();
  const unit = parseUnit(new SourceFile('test.dart', text), diagnostics);
  const errors = diagnostics.sorted().map(({ span, message }) => {
    const { line, column } = span.file.position(span.start);
    return `${line}:${column} ${message}`;
  });
  return { unit, errors };
}

function statement(text: string) {
  const { unit, errors } = parse(`void main() { ${text} }`);
  expect(errors).toEqual([]);
  return unit.declarations[0].body.block.statements[0];
}

const expression = (text: string) => statement(`return ${text};`).value;

/** A tree in one line: names stand for themselves, and operators for their nodes. */
function shape(node): string {
  if (node.kind === 'Identifier') return node.name;
  if (node.kind === 'IntegerLiteral') return `${node.value}`;
  const children = Object.values(node)
    .flat()
    .filter((child) => child?.kind)
    .map(shape)
    .join(' ');
  if (['Argument', 'ArgumentList', 'NamedType', 'Parenthesized'].includes(node.kind)) {
    return children + (node.isNullable ? '?' : '');
  }
  return `${node.operator ?? node.kind}${node.isNullAware ? '?' : ''}(${children})`;
}

function dartFiles(folder: string): SourceFile[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.dart'))
    .sort()
    .map((name) => new SourceFile(name, readFileSync(`${folder}/${name}`, 'utf8')));
}

describe('expressions', () => {
  test.each([
    [
      'a ?? b || c && d == e < f | g ^ h & i << j + k * -l',
      '??(a ||(b &&(c ==(d <(e |(f ^(g &(h <<(i +(j *(k -(l))))))))))))',
    ],
    ['a - b - c', '-(-(a b) c)'],
    ['a >>> b >> c >= d', '>=(>>(>>>(a b) c) d)'],
    ['a >>>= b = c', '>>>(a Assignment(b c))'],
    ['f(a < b, c > (d))', 'Call(f Call(a b c d))'],
    ['f(a < b, c > d)', 'Call(f <(a b) >(c d))'],
    ['f(a < b, c >> (d))', 'Call(f <(a b) >>(c d))'],
    ['f(a < (b + 1), c > (d))', 'Call(f <(a +(b 1)) >(c d))'],
    ['f<List<List<int>>>(a)', 'Call(f List List int a)'],
    ['f<int> == g', '==(Instantiation(f int) g)'],
    ['List<int>.filled(a)', 'Call(PropertyAccess(Instantiation(List int) filled) a)'],
    ['a?[b]', 'Index?(a b)'],
    ['a ? [b] : c', 'Conditional(a ListLiteral(b) c)'],
    ['a?[b] ? c : d', 'Conditional(Index?(a b) c d)'],
    ['a ? [f<b, c>(d)] + g<b, c>(d) : e', 'Conditional(a +(ListLiteral(Call(f b c d)) Call(g b c d)) e)'],
    ['a is T ? b : c', 'Conditional(Is(a T) b c)'],
    ['a is T? ? b : c', 'Conditional(Is(a T?) b c)'],
    ['a ? b as T? : c', 'Conditional(a As(b T?) c)'],
    ['a ? b as T? Function() : c', 'Conditional(a As(b FunctionType(T?)) c)'],
    ['a as T? ?? b', '??(As(a T?) b)'],
    ['a ? b : c ? d : e = f', 'Conditional(a b Conditional(c d Assignment(e f)))'],
    [
      'a..b = c..d()',
      'Cascade(a Assignment(PropertyAccess(CascadeReceiver() b) c) Call(PropertyAccess(CascadeReceiver() d) ))',
    ],
    ['(a)', 'a'],
    ['(a,)', 'RecordLiteral(a)'],
    ['(a) => a', 'FunctionExpression(Parameter(a) ExpressionBody(a))'],
    [
      '(a, _) = b',
      'PatternAssignment(RecordPattern(PatternField(AssignedVariablePattern(a)) PatternField(WildcardPattern())) b)',
    ],
    ['switch (a) { _ when (b) => c }', 'SwitchExpression(a SwitchExpressionCase(WildcardPattern() b c))'],
    ['[?a, ...?b]', 'ListLiteral(NullAwareElement(a) SpreadElement?(b))'],
    ['.a(b).c', 'PropertyAccess(Call(DotShorthand(a) b) c)'],
    ['get as as_ == of', '==(As(get as_) of)'],
  ])('%s', (text, expected) => {
    expect(shape(expression(text))).toBe(expected);
  });

  test.each([
    ['0xFF_ff', 65535],
    ['1__000', 1000],
    ['.5e+1_0', 5e9],
    [String.raw`'\x41\u0042\u{1F600}\ud83d\q\$\n'`, 'AB😀\ud83dq$\n'],
    [String.raw`r'\n$a' "b" '''c'd'''`, "\\n$abc'd"],
    ["'''  \r\na\r\nb\rc'''", 'a\nb\nc'],
    ['/* a /* nested */ comment */ true', true],
  ])('the literal %j', (text, value) => {
    expect(expression(text).value).toBe(value);
  });

  test('interpolations nest, and join with adjacent strings', () => {
    const { parts } = expression(`'a$b$c.d' "e\${{'}': '$f'}}"`);
    expect(parts.map((part) => part.kind ?? part)).toEqual([
      'a',
      'Identifier',
      'Identifier',
      '.de',
      'SetOrMapLiteral',
    ]);
  });

  test('a large integer keeps its exact value', () => {
    expect(expression('9007199254740993').exactValue).toBe(9007199254740993n);
  });
});

test.each([
  ['a < b > c;', 'VariableDeclaration'],
  ['a < b;', 'ExpressionStatement'],
  ['a ? b = c;', 'VariableDeclaration'],
  ['a ? b = c : d;', 'ExpressionStatement'],
  ['a? b = c ? d : e;', 'VariableDeclaration'],
  ['(a, b) c;', 'VariableDeclaration'],
  ['(a, b) as c;', 'ExpressionStatement'],
  ['f<T>(T a) {}', 'FunctionDeclaration'],
  ['f<T>(a);', 'ExpressionStatement'],
  ['int Function(int)? Function() f;', 'VariableDeclaration'],
  ['const a = 1;', 'VariableDeclaration'],
  ['const A();', 'ExpressionStatement'],
  ['late(a);', 'ExpressionStatement'],
  ['late (a, b) c;', 'VariableDeclaration'],
  ['var as;', 'VariableDeclaration'],
  ['final (a, b) = c;', 'PatternDeclaration'],
  ['final (a, b) c = d;', 'VariableDeclaration'],
  ["{'a': b} = c;", 'ExpressionStatement'],
  ['{ a: b; }', 'Block'],
  ['try {} on A {} on (a, b) {}', 'Try'],
])('the statement %s is a %s', (text, kind) => {
  expect(statement(text).kind).toBe(kind);
});

test('a parenthesis that ends an initializer list starts no closure', () => {
  const [member] = parse('#!/bin/dart\nclass A { A({this._a}) : b = (c) { d; } }').unit.declarations[0]
    .members;
  expect(member.body.kind).toBe('BlockBody');
  expect(member.parameters[0].publicName).toBe('a');
});

describe('errors', () => {
  test.each([
    ['var a = 1\n\nvar b;', "1:9 expected ';' after this"],
    ["var a = f('b);\nvar c;", "1:11 this string is never closed by '"],
    ['f() {\n  g(1;\n}', "2:4 this '(' is never closed by ')'"],
    ['f() {\n  g(1));\n}', "2:7 this ')' closes nothing"],
    ['class A {\n  f() {\n    g();\n\n  h() {\n  }\n}', "2:7 this '{' is never closed by '}'"],
    ['/* a /* b */', "1:1 this comment is never closed by '*/'"],
    ['var é = 1;', "1:5 the character 'é' (U+00E9) can only appear in a string or a comment"],
    ['var a = 1_;', "1:9 '1_' is not a number: a '_' can only stand between digits"],
    ["var a = '\\xZ';", "1:10 '\\x' needs two hexadecimal digits"],
    ["var a = '$5';", "1:10 a '$' in a string needs a name or a '{' after it"],
    ['var a = b == c == d;', "1:16 '==' can't directly follow a comparison or a type test"],
    ['var a = b < c as bool > d;', "1:23 '>' can't directly follow a comparison or a type test"],
    ['var a = b as num as int;', "1:18 'as' can't directly follow a comparison or a type test"],
    ['var a = b as int + 1;', "1:18 '+' can't directly follow a comparison or a type test"],
    ['f() { if (a case when) {} }', "1:18 a constant in a pattern can't be named 'when'"],
    ['var a = b === c;', "1:11 Dart has no '===' operator"],
    ['f() { 1 = 2; }', '1:7 only a variable, a property or an indexed element can be assigned to'],
    ['int class;', "1:5 'class' is a reserved word, so it can't be a name"],
    ['class get {}', "1:7 'get' is a built-in identifier, so it can't name a class"],
    ['final final a = 1;', "1:7 'final' is written twice"],
    ['final late a = 1;', "1:7 'late' must come before 'final'"],
    ['static f() {}', "1:1 a top-level function can't be marked 'static'"],
    ['sealed base class A {}', "1:1 there is no such declaration as 'sealed base class'"],
    ['class A { operator +() => 1; }', "1:20 the operator '+' takes one parameter"],
    ['class A { const A() {} }', "1:21 a const constructor can't have a body"],
    ['class A { A() : super(), a = 1; }', "1:17 the call of 'super' must be the last initializer"],
    ['class A { A(var super.a); }', "1:13 a 'super.' parameter can't be marked 'var'"],
    ['f(this.a) {}', "1:3 only a generative constructor can have a 'this.' parameter"],
    ['f() { var (a, 1) = b; }', "1:15 this pattern can fail to match, so it can't be used in a declaration"],
    ['f() { yield 1; }', "1:7 'yield' can only be used in a generator"],
    ["var a; import 'b';", '1:8 a directive must come before all declarations'],
    ['f() { await g(); }', "1:7 'await' can only be used in an asynchronous function"],
    ['f() sync* { await for (var a in b) {} }', "1:13 'await' can only be used in an asynchronous function"],
    ['f() async { await for (;;) {} }', "1:13 'await' can only stand before a 'for' that has an 'in'"],
    ['f() async { var yield; }', "1:17 'yield' can't be a name inside an 'async' function"],
    ['class A { A() async {} }', "1:11 a constructor can't be 'async'"],
    ['set a(b) async {}', "1:5 a setter can't be 'async'"],
    [
      'extension type on C {}',
      "1:11 'extension type' must be followed by a name and a representation, as in 'Id(int value)'",
    ],
    [
      'extension type<T> on C {}',
      "1:11 'extension type' must be followed by a name and a representation, as in 'Id(int value)'",
    ],
    ['extension type A(a) {}', "1:18 a representation is one type and one name, as in '(int value)'"],
    ['extension type A(int a,) {}', "1:23 a representation is one type and one name, as in '(int value)'"],
    ['extension type A(final int a) {}', "1:18 a representation can't be marked 'final'"],
    ['extension type A(int a) { int b = 0; }', "1:31 an extension type can't have instance fields"],
    ['extension type A(int a) { f(); }', "1:27 'f' needs a body"],
    ["import 'a' deferred;", "1:20 expected 'as', but found ';'"],
    ["import 'a' if (b == '$c') 'c';", "1:21 the value in a condition can't contain an interpolation"],
    ['// @dart = 2.9\nvar a;', '1:1 the language version 2.9 is too old: the oldest is 2.12'],
  ])('%j', (text, error) => {
    expect(parse(text)).toEqual({ unit: undefined, errors: [error] });
  });

  test('each broken statement and member is reported once', () => {
    const { errors } = parse(`class A {
      int a = ;
      void f(int) b {}
      g() {
        if (a +) { h(); } else { h(); }
        h([1 2], () { h(); });
        for (;;) { h(*); }
      }
    }
    var c = 1`);
    expect(errors.map((error) => Number.parseInt(error, 10))).toEqual([2, 3, 5, 6, 7, 10]);
  });

  test('a damaged program gives a tree or an error', () => {
    const programs = dartFiles('test/programs/full').map(({ text }) => text.match(/\w+|\s+|./g));
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(2)), { minLength: 1, maxLength: 3 });
    const property = fc.property(fc.constantFrom(...programs), edits, (program, changes) => {
      const pieces = [...program];
      for (const [to, from, dropped] of changes)
        pieces.splice(to % pieces.length, dropped, program[from % program.length]);
      const { unit, errors } = parse(pieces.join(''));
      expect(unit === undefined).toBe(errors.length > 0);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('size', () => {
  test.each([
    ['', 'if (a) b; else ', 'c;'],
    ['a', ' + a', ';'],
    ['a', '..b()', ';'],
    ['a', '.b()?[0]', ';'],
    ['', 'a is T ? b : ', 'c;'],
    ['', "'a' ", ';'],
    ['[', 'a < b, ', '];'],
    ['[', 'if (a) b else ', 'c];'],
  ])('%s%s... is flat', (before, link, after) => {
    expect(parse(`f() { ${before}${link.repeat(5000)}${after} }`).errors).toEqual([]);
  });

  test.each([
    ['(', 'a', ')'],
    ['[', 'a', ']'],
    ['-!', 'a', ''],
    ['a = ', 'a', ''],
    ['() => ', 'a', ''],
    ['a ? [', 'a', '] : a'],
    ["'${", 'a', "}'"],
    ['List<', 'a', '>'],
    ['() { if (a) ', 'a', '; }'],
  ])('%s...%s...%s nests up to the limit', (open, core, close) => {
    const nest = (depth: number) =>
      parse(`var a = ${open.repeat(depth)}${core}${close.repeat(depth)};`).errors;
    expect(nest(100)).toEqual([]);
    expect(nest(5000)).toEqual([expect.stringContaining(`the limit is ${maxNesting} levels`)]);
  });
});

test('a library file reads the same with its index as without', () => {
  const spell = (unit) =>
    JSON.stringify(unit, (key, value) => (key === 'file' || key === 'exactValue' ? 0 : value));
  for (const file of dartFiles('lib')) {
    const index = JSON.parse(JSON.stringify(indexLibraryFile(file)));
    expect(spell(parseLibraryFile(file, index))).toBe(
      spell(parseLibraryFile(file, { ...index, regions: [] })),
    );
  }
});
