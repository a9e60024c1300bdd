import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FunctionBuilder } from '../../src/ir/builder/index.ts';
import { IrFunction } from '../../src/ir/function.ts';
import { Module } from '../../src/ir/module.ts';
import { FieldGet } from '../../src/ir/ops/index.ts';
import {
  type LibraryNeeds,
  listFunction,
  parseModule,
  printFunction,
  printModule,
} from '../../src/ir/text/index.ts';
import { TypeBuilder } from '../../src/ir/types/builder.ts';
import { formatType } from '../../src/ir/types/format.ts';
import { verifyModule } from '../../src/ir/verifier/index.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { formatLocation, SourceFile } from '../../src/support/source.ts';
import { arbitraryType, QUICK } from './arbitraries.ts';
import { parse, parseErrors } from './helpers.ts';

const everything = readFileSync(new URL('everything.rir', import.meta.url), 'utf8');
const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join('\n');
const inMain = (body: string) => `function main(): void {\n${body}\n}`;

function reparse(module: Module): Module {
  const text = printModule(module);
  const again = parse(text);
  expect(printModule(again)).toBe(text);
  return again;
}

describe('round trips', () => {
  test('every construct prints as it was written', () => {
    const module = parse(everything);
    expect(printModule(module)).toBe(everything);
    expect(verifyModule(module, { isUnlinked: true })).toEqual([]);
  });

  test('with a byte-order mark, CRLF and no last line break', () => {
    expect(printModule(parse(`\ufeff${everything.trimEnd().replaceAll('\n', '\r\n')}`))).toBe(everything);
  });

  test('functions share variables by identity', () => {
    const { functions, classes } = parse(everything);
    const declared = functions.get('Box.map').parameters[1].variable;
    expect(declared.name).toBe('T');
    expect(functions.get('Box.map#1').parameters[1].variable).toBe(declared);
    expect(functions.get('Box.map#(2)').outerVariables[0]).toBe(declared);
    expect(functions.get('Box.map#(2)').outerVariables[1]).toBe(classes.get('Box').typeParameters[0]);
  });

  test('blocks, values and the inputs of phis are put in canonical order', () => {
    const module = parse(`
      function f(%c: bool): int {
        Branch %c, left, // a line may break after a comma
          right
      join: %9: int = Phi right: %40, left: 0x10
        Return %9
      right:
        %40: int = Call f false
        Jump join
      left:
        Jump join
      }`);
    const listing = listFunction(module, module.functions.get('f'));
    expect(listing.map(({ text }) => text.trim()).join('; ')).toBe(
      'function f(%c: bool): int {; b0:; Branch %c, b1, b2; b1:; Jump b3; b2:; %1: int = Call f false; Jump b3; ' +
        'b3:; %2: int = Phi b1: 16, b2: %1; Return %2; }',
    );
    expect(formatLocation(listing[6].instruction.span)).toBe('test.rir:9:9');
  });

  test('any type', () => {
    const module = parse('class X1<A, B> {}\nfunction f(type %T: T, type %U: X2): void {\n Return null\n}');
    const fn = module.functions.get('f');
    const types = arbitraryType(module.types, [...module.classes.values()], fn.variablesInScope());
    const property = fc.property(types, (type) => {
      fn.resultType = type;
      expect(formatType(reparse(module).functions.get('f').resultType)).toBe(formatType(type));
    });
    fc.assert(property, QUICK);
  });

  test('any name', () => {
    const awkward = [
      '',
      '1',
      '$0',
      'T.2',
      'void',
      'var',
      'type',
      'named',
      'Function',
      'extends',
      'of',
      'outer',
      'dynamic',
    ];
    const names = fc.oneof(
      fc.constantFrom(...awkward, '//', 'a//', 'a=', '-', 'unary-', '<', '__proto__', '\\"\''),
      fc.string({ maxLength: 4 }),
      fc.string({ unit: 'binary', maxLength: 2 }),
    );
    const property = fc.property(names, fc.constantFrom('method', 'getter', 'setter'), (name, access) => {
      const module = new Module();
      const { types } = module;
      const builder = new TypeBuilder(types);
      const cls = builder.reserveClass(name === 'Function' ? 'F' : name);
      builder.fillClass(cls, {
        typeParameters: [builder.reserveVariable(name), builder.reserveVariable(name)],
      });
      module.classes.set(cls.name, cls);
      const field = cls.addField(name, types.tuple([], [{ name, type: types.thisType(cls) }]), false);
      const fn = new IrFunction(module, name, 'plain', cls.typeParameters[1].type);
      module.functions.set(name, fn);
      const shape = {
        typeCount: 0,
        positionalCount: access === 'setter' ? 1 : 0,
        names: access === 'method' ? [name] : [],
      };
      module.setMethod(cls, module.selector({ access, name, shape, isDynamic: false }), fn);
      const b = new FunctionBuilder(module, fn);
      const self = b.addParameter({ role: 'receiver', name, type: types.thisType(cls) });
      b.addTypeParameter(types.newVariable(name));
      b.named(name, b.emit(FieldGet, { field }, [self]));
      b.return(b.constant(name));

      const again = reparse(module);
      const copy = again.functions.get(name);
      const values = [...copy.parameters, copy.entry.first, ...copy.variablesInScope()];
      expect(values.map((value) => value.name)).toEqual(Array(6).fill(name));
      expect(copy.resultType).toBe(again.classes.get(cls.name).typeParameters[1].type);
    });
    fc.assert(property, { ...QUICK, numRuns: 300 });
  });

  test.each([
    ['closed', 'int', 'Refine #40 null'],
    ['over a variable', 'T', 'Refine #40 null'],
    ['over a hole', '$0', 'TypeInfoExpression COMPLETE #40 %T'],
    ["over a signature's parameter", 'X', 'Refine #40 Function<X>(#40) null'],
  ])('a type that doubles 40 times stays short: %s', (_, leaf, instruction) => {
    const module = parse(`class Pair<A, B> {}
      type #0 = ${leaf}
      ${lines(40, (i) => `type #${i + 1} = Pair<#${i}, #${i}>`)}
      function f(type %T: T): void {\n${instruction}\nReturn null\n}`);
    expect(verifyModule(reparse(module))).toEqual([]);
    expect(printFunction(module, module.functions.get('f')).length).toBeLessThan(2500);
  });

  test('a long function and a long chain of constants', () => {
    const constants = lines(10000, (i) => `const @${i} = list<Object>[@${i + 1}]`);
    const body = lines(12000, (i) => `b${i}:\n%x.${i + 1} = Intrinsic num.add %x.${i}, 1\nJump b${i + 1}`);
    const module = parse(
      `${constants}\nconst @10000 = 0\nfunction f(%x.0: int): Object {\n${body}\nb12000:\nReturn @0\n}`,
    );
    expect(verifyModule(reparse(module))).toEqual([]);
  });
});

describe('linking', () => {
  const library =
    'class Error {}\nfunction print(%x: Object?): void {\nReturn null\n}\nfunction helper(): void {\nReturn null\n}';
  function link(text: string) {
    const asked: LibraryNeeds[] = [];
    const module = parseModule(new SourceFile('a.rir', text), new Diagnostics(), (needs) => {
      asked.push(needs);
      return parse(library);
    });
    return { asked, module };
  }

  test('asks for what is named and not declared, and keeps clashing names apart', () => {
    const body =
      '%e = Allocate Error\n%n = CallMethod Error.size %e\nCall print %n\nCall helper\nThrow %e\nUnreachable';
    const { asked, module } = link(`rir 1\n${inMain(body)}\nfunction helper(): void {\nReturn 1\n}`);
    expect(asked).toMatchObject([
      {
        classes: ['Error'],
        functions: ['print'],
        calls: [{ class: 'Error', selector: { access: 'getter', name: 'size' } }],
        helpers: ['_describeUncaught'],
      },
    ]);
    expect(printFunction(module, module.main)).toContain('Call helper@rir');
  });

  test('a complete module is never linked', () => {
    expect(link(everything).asked).toEqual([]);
  });
});

describe('mistakes', () => {
  test.each([
    [
      'rir 2',
      '1:1: this file is in version 2 of the .rir format, and this Reifold reads version 1 (use a newer Reifold)',
    ],
    [inMain('Retrun null'), "3:1: unknown instruction 'Retrun' (did you mean 'Return'?)"],
    [inMain('Intrinsic num.ad 1, 2'), "3:11: unknown intrinsic 'num.ad' (did you mean 'num.add'?)"],
    [inMain('Is 1\nReturn null'), '3:1: Is takes at least 2 inputs (value, type), not 1'],
    [inMain('Branch true, a'), '3:1: Branch takes 2 blocks, not 1'],
    [inMain('%x = Return 1'), '3:1: Return gives no value to name'],
    [inMain('Return %x'), "3:8: unknown value '%x'"],
    [inMain('Return 1 2'), "3:10: expected the end of the line, but found '2'"],
    [inMain('Return "a'), '3:8: this quote is never closed'],
    [inMain('Jump out'), "3:6: unknown block 'out'"],
    [inMain('Call main'), '3:1: this block must end by jumping, branching or returning'],
    [inMain('Return 1\nb1:\nReturn 2'), "4:1: nothing leads to the block 'b1'"],
    [inMain('Jump a\na:\n%x = Phi b0: 1\nJump a'), "5:1: this phi has no input from 'a'"],
    [inMain('%x = Call main\n%x = Call main\nReturn 1'), "4:1: the value '%x' is defined twice"],
    ['function main(): void {\nReturn 1', '2:23: this brace is never closed'],
    ['global x: Lost = 1', "2:11: unknown type 'Lost'"],
    ['global x: List = 1', "2:11: 'List' takes 1 type argument, not 0"],
    ['class A extends A {}', "2:7: 'A' is a supertype of itself"],
    ['global x: void Function<X extends X>() = 1', "2:25: 'X' is a bound of itself"],
    ['type #a = List<#a>\nglobal x: #a = 1', "2:16: the alias '#a' is defined in terms of itself"],
    ['type #a = List<#a>', "2:16: the alias '#a' is defined in terms of itself"],
    ['const @a = list<int>[@a]', "2:22: the constant '@a' is defined in terms of itself"],
  ])('%j', (text, message) => {
    expect(parseErrors(text)).toEqual([`test.rir:${message}`]);
  });

  test('each bad line of a body is reported', () => {
    expect(parseErrors(inMain('Nothing\nReturn ,\nReturn 1'))).toHaveLength(2);
  });

  test.each([
    `global x: ${'List<'.repeat(9000)}int${'>'.repeat(9000)} = 1`,
    `global x: int${' Function()'.repeat(9000)} = 1`,
    `const @a = ${'list<int>['.repeat(9000)}`,
    `global x: #0 = 1\n${lines(9000, (i) => `type #${i} = (#${i + 1},) Function()`)}\ntype #9000 = int`,
  ])('nesting past the limit %#', (text) => {
    expect(parseErrors(text)[0]).toMatch(/nests more than \d+ deep/);
  });

  test('a damaged file never makes the parser or the verifier throw', () => {
    const tokens = everything.match(/\w+|\W/g);
    const place = fc.nat(tokens.length - 1);
    const property = fc.property(place, place, fc.boolean(), (to, from, isDeleted) => {
      const text = tokens.with(to, isDeleted ? '' : tokens[from]).join('');
      if (parseErrors(text).length === 0) verifyModule(reparse(parse(text)));
    });
    fc.assert(property, { ...QUICK, numRuns: 250 });
  });
});
