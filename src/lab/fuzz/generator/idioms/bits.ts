// What hashes and codecs are made of: typed lists, masks, and small functions that take their shift counts as arguments.
import { type Code, constant, EDGE_INTS, type Idiom, integer, pragma } from './code.ts';

const LISTS = ['Int8', 'Uint8', 'Uint8Clamped', 'Int16', 'Uint16', 'Int32', 'Uint32'].map(
  (kind) => `${kind}List`,
);
const EDGES = [0, 1, 127, 128, 255, 256, 32767, 65535, 65536, 2147483647, 2147483648, 4294967295];

/** Uses of a number that a range too narrow by one would decide wrongly. */
function probes({ random }: Code, value: string): string {
  const edge = (): number => random.pick(EDGES);
  const count = (): number => random.pick([0, 1, 8, 24, 31]);
  const probe = (): string =>
    random.pick([
      () => `${value} ${random.pick(['<', '<=', '>', '>='])} ${random.pick([edge(), -edge()])}`,
      () => `${value} ${random.pick(['>>', '>>>', '<<'])} ${count()}`,
      () => `${value} ${random.pick(['&', '|', '^'])} ${edge()}`,
      () => `(${value} ${random.pick(['|', '^'])} ${edge()}) > ${edge()}`,
      () => `(${value} << ${count()}) >= ${edge()}`,
      () => `${value} ${random.pick(['%', '~/'])} 7`,
      () => `(${value} * ${edge()} + ${value}) & 4294967295`,
    ])();
  return `print('${random.several(2, 4, () => `\${${probe()}}`).join(' ')}');`;
}

function filled(code: Code, list = code.random.pick(LISTS)): string {
  return `${list}.fromList([a, ${code.random.pick(EDGE_INTS)}, -1, ${integer(code)}, 128])`;
}

export const bits: readonly Idiom[] = [
  (code) => `{\nfinal e = ${filled(code)}[n];\n${probes(code, 'e')}\n}`,
  (code) => {
    const name = code.program.freshName('digest');
    const loop = code.random.pick([
      'for (final e in list) {',
      'for (int i = 0; i < list.length; i++) {\nfinal e = list[i];',
    ]);
    code.declarations.push(
      `${pragma(code)}void ${name}(List<int> list) {\n${loop}\n${probes(code, 'e')}\n}\n}`,
    );
    const given = (): string => code.random.pick(['xs', filled(code), `(flag ? xs : ${filled(code)})`]);
    return code.random.several(2, 3, () => `${name}(${given()});`).join('\n');
  },
  (code) => {
    const name = code.program.freshName('rotate');
    const body = code.random.pick([
      '(value >> count) | ((value << (32 - count)) & 4294967295)',
      'count > 8 ? value >>> count : value << count',
      'value.toSigned(count) % (count + 1)',
    ]);
    code.declarations.push(`int ${name}(int value, int count) => ${body};`);
    const call = (): string =>
      `${name}(${integer(code, 1)}, ${code.random.pick([constant(code), '7', 'n'])})`;
    return `{\nfinal e = ${call()} ^ ${call()};\n${probes(code, 'e')}\n}`;
  },
  (code) => {
    const { random } = code;
    const name = code.program.freshName('hash');
    const factor = random.pick([31, 65599, 1048577, 16777619]);
    const step = random.pick([
      `(h * ${factor} + i) % m`,
      `((h * ${factor} - i) & ${random.pick(EDGES)}) ^ (1 << m)`,
    ]);
    code.declarations.push(
      `${pragma(code)}int ${name}(int h, int m) {\nh &= 4294967295;\nfor (int i = 0; i < 3; i++) h = ${step};\nreturn h;\n}`,
    );
    const call = (): string =>
      `print(${name}(${integer(code, 1)}, ${random.pick(['7', '31', '32', 'n + 1'])}));`;
    return random.several(2, 3, call).join('\n');
  },
];
