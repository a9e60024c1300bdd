/** A script that calls a library's exports with right and wrong values, and prints all that it can see. */
import type { ApiClass, Boundary, Callable, Crossing, TypeParameter } from '../../../boundary/index.ts';
import { exportedName } from '../../../ir/roots.ts';
import type { TypeVariable } from '../../../ir/types/declarations.ts';
import { formatType } from '../../../ir/types/format.ts';
import type { InterfaceType, SignatureType, Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type { Random } from '../../random.ts';
import { REFUEL } from './library.ts';

/** Marks what is wrong at any level: a value of the wrong kind gets in, or an object of the runtime's gets out. */
export const BREACH = 'the boundary lets through';

/** It takes the exports from `lib`. The text of a Dart `TypeError` may name erased types, and is left out. */
const HARNESS = `const objects = [];
const arrays = [];
const idOf = (object) => (objects.includes(object) ? objects.indexOf(object) : objects.push(object) - 1);
const isA = (object, name) =>
  object !== null && (object.constructor?.name === name || (lib[name] && object instanceof lib[name]) || isA(Object.getPrototypeOf(object), name));
const pick = (name, n) => objects.filter((object) => isA(object, name)).at(-1 - n) ?? objects.findLast((object) => isA(object, name));
const kept = (array) => arrays[arrays.push(array) - 1];
const log = (label, value) => console.log(label + ' ' + show(value, 4));
async function* streamOf(values) { yield* values; }
const HostPromise = Promise;
const handled = (promise) => (promise.catch(() => {}), promise);
globalThis.Promise = Object.assign(function (executor) { return handled(new HostPromise(executor)); }, {
  resolve: (value) => HostPromise.resolve(value),
  reject: (error) => log('unhandled', error),
});
async function follow(id, source) {
  try {
    if (source.then) return log(id, await source);
    let count = 0;
    for await (const event of source) if (log(id, event), ++count > 3) break;
  } catch (error) { log(id + ' fails', error); }
}
function show(value, depth) {
  if (Object(value) !== value) return typeof value + ':' + (Object.is(value, -0) ? '-0' : String(value));
  if ('$dart' in value) return '${BREACH} a raw exception';
  if (value instanceof Error)
    return 'cause' in value && (value instanceof TypeError || /^NoSuchMethod/.test(value.message)) ? value.name : value.name + ' ' + value.message;
  if (depth === 0) return '...';
  const isNew = !objects.includes(value);
  const id = '#' + idOf(value) + (Object.isFrozen(value) ? ' frozen' : '');
  const parts = [];
  try {
    if (typeof value === 'function') return id;
    if (value instanceof Date) return id + ' ' + value.getTime();
    if (value instanceof HostPromise || value[Symbol.asyncIterator]) return isNew && follow(id, value), id;
    const isPlain = Object.getPrototypeOf(value) === Object.prototype;
    if (!isPlain && !value[Symbol.iterator]) return id + ' ' + value;
    for (const part of isPlain ? Object.entries(value) : value) if (parts.push(show(part, depth - 1)) > 5) break;
  } catch (error) { parts.push(show(error, 1)); }
  return id + ' ' + value.constructor?.name + '[' + parts + ']';
}
function attempt(label, inputsOf, call, mustRefuse) {
  let inputs = [];
  try {
    lib.${REFUEL}?.();
    inputs = inputsOf();
    log(label, call(...inputs));
    if (mustRefuse) console.log(label + ': ${BREACH} a wrong value');
  } catch (error) { log(label + ' throws', error); }
  log(label + ' leaves', inputs);
}
`;

const MOST_CALLS = 150;

const PRIMITIVES = {
  boolean: ['true', 'false'],
  string: ["''", "'a'", "'bc'", "'__proto__'", "'\\u{1f600}'"],
  integer: ['0', '1', '1', '2', '3', '5', '-1', '-0', '255'],
  number: ['0', '1', '0.5', '-2.5', '-0', 'NaN', 'Infinity', '2 ** 32'],
} as const;

const ANY = [
  ...['1', '2.5', "'a'", 'true', '2n', 'null', 'undefined', 'Symbol()', '[]', '{}', 'new Map()', '/x/'],
  ...["kept([1, 'a'])", 'kept([[2]])', '{ a: { b: 1 } }', 'new Set([1])', 'new Uint8Array(1)', '(() => 0)'],
];

/** What the type parameters stand for in one call. */
type Bindings = Map<TypeVariable, Type>;

export function generateCaller(boundary: Boundary, random: Random): string {
  return `${HARNESS}${new CallerWriter(boundary, random).calls().join('\n')}\n`;
}

class CallerWriter {
  readonly #boundary: Boundary;
  readonly #random: Random;
  /** How often a part of a value is of any kind at all. */
  #noise = 0;

  constructor(boundary: Boundary, random: Random) {
    this.#boundary = boundary;
    this.#random = random;
  }

  calls(): string[] {
    const { exports, classes } = this.#boundary.surface;
    const makers = [
      ...exports.flatMap((entry) => {
        const target = `lib.${exportedName(entry.name)}`;
        if (entry.kind === 'constant') return () => this.#call(entry.callable, () => target);
        return entry.kind === 'function'
          ? () => this.#call(entry.callable, (list) => `${target}(${list})`)
          : [];
      }),
      ...[...classes.values()].flatMap((cls) => this.#makersFor(cls)),
    ];
    const random = this.#random;
    const rounds = makers.length > 20 ? 3 : 8;
    return Array.from({ length: rounds }, () => random.shuffled(makers))
      .flat()
      .slice(0, MOST_CALLS)
      .map((make, index) => {
        this.#noise = random.pick([0, 0, 0, 0.15]);
        return `attempt('${index + 1}', ${make()});`;
      });
  }

  #makersFor(cls: ApiClass): (() => string)[] {
    const { def, construct, members } = cls;
    const makers = members.flatMap((member) => {
      // The hash of an object may be random.
      if (member.kind === 'symbol' || member.name === 'hashCode') return [];
      const target = `${member.isStatic ? `lib.${def.displayName}` : 'self'}.${member.name}`;
      const using = (callable: Callable | undefined, spell: (list: string) => string): (() => string)[] =>
        callable ? [() => this.#call(callable, spell, member.isStatic ? undefined : cls)] : [];
      if (member.kind === 'method') return using(member.callable, (list) => `${target}(${list})`);
      return [...using(member.getter, () => target), ...using(member.setter, () => `${target} = inputs[0]`)];
    });
    if (!construct) return makers;
    return [() => this.#call(construct.callable, (list) => `new lib.${def.displayName}(${list})`), ...makers];
  }

  /** The arguments of `attempt` after the label. */
  #call(callable: Callable, spell: (list: string) => string, cls?: ApiClass): string {
    const random = this.#random;
    const bindings: Bindings = new Map();
    const self = cls
      ? [this.#instanceOf(cls, this.#chooseTypes(cls.typeParameters, bindings), bindings, 2)]
      : [];
    const spoiled = random.chance(0.2) ? random.pickIfAny(callable.parameters) : undefined;
    const wrong = spoiled && random.pickIfAny(this.#refusedBy(spoiled.type));
    const names = this.#chooseTypes(callable.typeParameters, bindings);
    const inputs = this.#arguments(
      callable,
      names,
      bindings,
      3,
      new Map(wrong ? [[spoiled.name, wrong]] : []),
    );
    const result = this.#boundary.crossings.of(callable.result);
    const further = result.kind === 'function' ? `(${this.#closureArguments(result.type, bindings)})` : '';
    const call = `(${cls ? 'self, ' : ''}...inputs) => ${spell('...inputs')}${further}`;
    return [`() => [${[...self, ...inputs].join(', ')}]`, call, ...(wrong ? ['true'] : [])].join(', ');
  }

  /** Gives the names for `$types`, unless the defaults are to hold. */
  #chooseTypes(parameters: readonly TypeParameter[], bindings: Bindings): string[] | undefined {
    const random = this.#random;
    const known = [...this.#boundary.surface.typeArguments.values()];
    const areNamed = parameters.length > 0 && random.chance(0.6);
    const chosen = parameters.map(({ variable, defaultType }) => {
      const type = areNamed ? random.pick(known) : defaultType;
      bindings.set(variable, type);
      return formatType(type);
    });
    return areNamed ? chosen : undefined;
  }

  #arguments(
    { parameters }: Callable,
    typeNames: readonly string[] | undefined,
    bindings: Bindings,
    depth: number,
    given: ReadonlyMap<string, string> = new Map(),
  ): string[] {
    const positional: string[] = [];
    const named = typeNames ? [`$types: ${JSON.stringify(typeNames)}`] : [];
    for (const { name, type, isNamed, defaultValue } of parameters) {
      const isOmitted = defaultValue && this.#random.chance(0.4);
      const value = given.get(name) ?? (isOmitted ? 'undefined' : this.#value(type, bindings, depth));
      if (isNamed) named.push(`${name}: ${value}`);
      else positional.push(value);
    }
    return named.length > 0 ? [...positional, `{ ${named.join(', ')} }`] : positional;
  }

  #closureArguments({ positional, named, requiredCount }: SignatureType, bindings: Bindings): string {
    const given = positional.slice(0, this.#random.between(requiredCount, positional.length));
    const fields = named.map(({ name, type }) => `${name}: ${this.#value(type, bindings, 2)}`);
    const values = given.map((type) => this.#value(type, bindings, 2));
    return [...values, ...(named.length > 0 ? [`{ ${fields.join(', ')} }`] : [])].join(', ');
  }

  /** Values that the adapter itself must refuse. */
  #refusedBy(type: Type): string[] {
    const crossing = this.#boundary.crossings.of(type);
    switch (crossing.kind) {
      case 'nullable':
        return this.#refusedBy(crossing.inner).filter((text) => text !== 'null');
      case 'primitive': {
        const { typeOf, isInteger } = crossing.row;
        const others = { number: ["'1'", 'true'], string: ['1', "new String('a')"], boolean: ['0', "''"] }[
          typeOf
        ];
        return [...others, 'null', '1n', '[]', ...(isInteger ? ['0.5', 'NaN'] : [])];
      }
      case 'built-in':
      case 'record':
      case 'function':
      case 'instance':
        return ['null', 'true', 'Symbol()', '/x/'];
      default:
        return [];
    }
  }

  #value(type: Type, bindings: Bindings, depth: number): string {
    const random = this.#random;
    if (depth < -2 || random.chance(this.#noise)) return random.pick(ANY);
    const crossing = this.#boundary.crossings.of(type);
    const inner = (part: Type): string => this.#value(part, bindings, depth - 1);
    switch (crossing.kind) {
      case 'primitive':
        return random.pick<string>(PRIMITIVES[crossing.row.isInteger ? 'integer' : crossing.row.typeOf]);
      case 'nullable':
        return random.chance(0.3) ? random.pick(['null', 'undefined']) : inner(crossing.inner);
      case 'futureOr':
        return inner(random.pick([crossing.inner, crossing.future]));
      case 'variable': {
        const bound = type.kind === 'Variable' ? bindings.get(type.variable) : undefined;
        return bound ? inner(bound) : random.pick(ANY);
      }
      case 'built-in':
        return this.#builtIn(crossing, inner, depth > 0 ? 3 : 1);
      case 'record': {
        const { positional, named } = crossing.type;
        if (named.length === 0) return `[${positional.map(inner).join(', ')}]`;
        const fields = [
          ...positional.map((each, index) => ({ name: `$${index + 1}`, type: each })),
          ...named,
        ];
        return `{ ${fields.map((field) => `${field.name}: ${inner(field.type)}`).join(', ')} }`;
      }
      case 'function': {
        // A callback may change what Dart is reading, or fail.
        const effect = random.pick([
          '',
          '',
          '',
          'arrays.at(-1)?.pop(); ',
          "arrays.at(-1)?.fill('x'); ",
          "throw 'mine'; ",
        ]);
        return `(...inputs) => { log('callback', inputs); ${effect}return ${inner(crossing.type.result)}; }`;
      }
      case 'instance':
        return this.#instance(crossing.type, bindings, depth);
      case 'any':
        return random.chance(0.3)
          ? inner(random.pick([...this.#boundary.surface.typeArguments.values()]))
          : random.pick(ANY);
      default:
        return 'null';
    }
  }

  #builtIn(
    { row, parts }: Extract<Crossing, { kind: 'built-in' }>,
    make: (part: Type) => string,
    most: number,
  ): string {
    const random = this.#random;
    const part = (index: number): string => make(at(parts, index));
    const array = (element = (): string => part(0)): string =>
      `[${random.several(random.pick([0, 1, 1, 1]), most, element).join(', ')}]`;
    const entries = (): string => array(() => `[${part(0)}, ${part(1)}]`);
    switch (row.name) {
      case 'Numbers':
        return random.pick([
          `kept(${array()})`,
          `kept(${array()})`,
          'Int8Array.of(1, -1)',
          'Float64Array.of(1, 0.5)',
        ]);
      case 'List':
        return `${random.pick(['kept', 'kept', 'kept', 'Object.freeze'])}(${array()})`;
      case 'Iterable':
        return `${random.pick(['kept', 'new Set'])}(${array()})`;
      case 'Set':
        return `new Set(${array()})`;
      case 'Map':
        return `new Map(${entries()})`;
      case 'StringMap':
        return `${random.pick(['new Map', 'Object.fromEntries'])}(${entries()})`;
      case 'Stream':
        return `streamOf(${array()})`;
      case 'Future':
        return random.chance(0.2) ? "handled(HostPromise.reject('mine'))" : `Promise.resolve(${part(0)})`;
      case 'Function':
        return '(...inputs) => inputs[0]';
      case 'BigInt':
        return random.pick(['0n', '-3n', '2n ** 70n']);
      case 'DateTime':
        return random.pick(['new Date(0)', 'new Date(1e12)']);
      case 'ByteBuffer':
        return 'new ArrayBuffer(8)';
      case 'ByteData':
        return 'new DataView(new ArrayBuffer(8))';
      default:
        return `${row.name.replace('List', 'Array')}.of(1, 2)`;
    }
  }

  #instance(type: InterfaceType, outer: Bindings, depth: number): string {
    const { surface } = this.#boundary;
    const below = [...surface.classes.values()].filter(({ def }) =>
      surface.classesAbove(def).some((above) => above.def === type.class),
    );
    const cls = this.#random.pickIfAny(below);
    if (!cls) return 'null';
    const bindings = new Map(outer);
    if (cls.def !== type.class)
      return this.#instanceOf(cls, this.#chooseTypes(cls.typeParameters, bindings), bindings, depth);
    const names = type.arguments.map((written, index) => {
      const argument = (written.kind === 'Variable' && outer.get(written.variable)) || written;
      bindings.set(at(cls.def.typeParameters, index), argument);
      return formatType(argument);
    });
    const canName = names.length > 0 && names.every((name) => surface.typeArguments.has(name));
    return this.#instanceOf(cls, canName ? names : undefined, bindings, depth);
  }

  /** A new one, or one that an earlier call has shown. */
  #instanceOf(
    { def, construct }: ApiClass,
    typeNames: readonly string[] | undefined,
    bindings: Bindings,
    depth: number,
  ): string {
    const random = this.#random;
    if (!construct || depth < 0 || random.chance(0.3))
      return `pick('${def.displayName}', ${random.between(0, 3)})`;
    return `new lib.${def.displayName}(${this.#arguments(construct.callable, typeNames, bindings, depth - 1).join(', ')})`;
  }
}
