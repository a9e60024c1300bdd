/**
 * The two functions for each declared type. One receives a foreign value, which it checks and converts, and the other
 * sends a value of the program:
 *
 *   receive#List<$0>(type %T, %foreign, %place: String): List<T>
 *   send#List<$0>(type %T, %value: List<T>, %isReadOnly: bool): foreign
 *
 * `place` says where the value stands, for the message of a `TypeError`. A function is made when it is first needed.
 */
import type { IrFunction } from '../ir/function.ts';
import type { Value } from '../ir/instruction.ts';
import { Allocate, FieldGet, Is } from '../ir/ops/index.ts';
import { templateOf } from '../ir/type-values.ts';
import type { ClassDef } from '../ir/types/declarations.ts';
import { formatType } from '../ir/types/format.ts';
import { freeVariables, type InterfaceType, partsOf, type TupleType, type Type } from '../ir/types/type.ts';
import { at, fault } from '../support/fault.ts';
import { memoized } from '../support/memoized.ts';
import { type AdapterBuilder, type FunctionQueue, staticTypeOf } from './builder.ts';
import { receiveFunction, sendFunction } from './callbacks.ts';
import type { Crossing, Crossings, Primitive } from './crossing.ts';
import { checkKeys, checkLength, readKey, TYPES_KEY } from './keys.ts';
import type { Surface } from './surface.ts';

type Way = 'receive' | 'send';

/** What a type parameter does with these needs no knowledge of its argument. */
const SELF_EVIDENT: ReadonlySet<Crossing['kind']> = new Set([
  'primitive',
  'instance',
  'any',
  'null',
  'never',
]);

export class Conversions {
  readonly queue: FunctionQueue;
  readonly surface: Surface;
  readonly #crossings: Crossings;
  readonly #functions = { receive: new Map<Type, IrFunction>(), send: new Map<Type, IrFunction>() };
  readonly #closures = { receive: new Map<Type, IrFunction>(), send: new Map<Type, IrFunction>() };

  constructor(queue: FunctionQueue, crossings: Crossings, surface: Surface) {
    this.queue = queue;
    this.surface = surface;
    this.#crossings = crossings;
  }

  receive(b: AdapterBuilder, type: Type, foreign: Value, place: Value | string): Value {
    return this.#call(b, 'receive', type, [foreign, typeof place === 'string' ? b.constant(place) : place]);
  }

  send(b: AdapterBuilder, type: Type, value: Value, isReadOnly: Value | boolean): Value {
    return this.#call(b, 'send', type, [
      value,
      typeof isReadOnly === 'boolean' ? b.constant(isReadOnly) : isReadOnly,
    ]);
  }

  #call(b: AdapterBuilder, way: Way, type: Type, inputs: readonly Value[]): Value {
    const { template, variables } = templateOf(b.types, type);
    const fn = memoized(this.#functions[way], template, () =>
      this.#define(way, template, 'plain', (inner, value, detail) =>
        way === 'receive'
          ? this.#receiving(inner, template, value, detail)
          : this.#sending(inner, template, value, detail),
      ),
    );
    return b.call(fn, [...b.typeValues(variables), ...inputs], fn.resultType);
  }

  /** A conversion as a value, for the core library to convert elements with. */
  #closure(b: AdapterBuilder, way: Way, type: Type): Value {
    const { template, variables } = templateOf(b.types, type);
    const fn = memoized(this.#closures[way], template, () =>
      this.#define(way, template, 'closure', (inner, ...inputs) => this.#call(inner, way, template, inputs)),
    );
    return b.closure(fn, b.typeValues(variables));
  }

  #define(
    way: Way,
    template: Type,
    kind: 'plain' | 'closure',
    convert: (b: AdapterBuilder, value: Value, detail: Value) => Value,
  ): IrFunction {
    const { module, linker } = this.queue;
    const { object, string, bool } = module.types;
    const type = staticTypeOf(module, linker, template);
    const name = `${way}#${formatType(template)}${kind === 'closure' ? '#closure' : ''}`;
    return this.queue.define({ name, kind, resultType: way === 'receive' ? type : object }, (b) => {
      b.addTypeValues(freeVariables(template));
      b.return(
        way === 'receive'
          ? convert(b, b.addValue('foreign'), b.addValue('place', string))
          : convert(b, b.addValue('value', type), b.addValue('isReadOnly', bool)),
      );
    });
  }

  #receiving(b: AdapterBuilder, type: Type, foreign: Value, place: Value): Value {
    const crossing = this.#crossings.of(type);
    const { resultType } = b.function;
    const as = (other: Type): Value => this.receive(b, other, foreign, place);
    const nullish = (): Value => b.run('foreign.isNullish', foreign);
    switch (crossing.kind) {
      case 'void':
        return b.constant(null);
      case 'never':
      case 'null':
        b.demand(
          crossing.kind === 'null' ? nullish() : b.constant(false),
          foreign,
          place,
          formatType(type).toLowerCase(),
        );
        return b.constant(null);
      case 'primitive':
        return receivePrimitive(b, crossing.row, foreign, place);
      case 'any':
        if (!crossing.isNullable) b.demand(b.run('bool.not', nullish()), foreign, place, 'a value');
        return b.callLibrary('_receiveAny', [foreign, place], resultType);
      case 'nullable':
        return b.choose(
          nullish(),
          resultType,
          () => b.constant(null),
          () => as(crossing.inner),
        );
      case 'futureOr':
        return b.choose(
          b.run('boundary.isThenable', foreign),
          resultType,
          () => as(crossing.future),
          () => as(crossing.inner),
        );
      case 'variable':
        this.#forEachArgument(b, type, (argument) => b.return(as(argument)));
        return b.callLibrary('_receiveAs', [b.typeValue(type), foreign, place], resultType);
      case 'built-in': {
        const { row, parts } = crossing;
        const converters = parts.flatMap((part) => [
          this.#closure(b, 'receive', part),
          this.#closure(b, 'send', part),
        ]);
        return b.callLibrary(
          row.receive,
          [...parts.map((part) => b.typeValue(part)), foreign, place, ...converters],
          resultType,
        );
      }
      case 'record':
        return this.#receiveRecord(b, crossing.type, foreign, place);
      case 'function':
        return receiveFunction(this, b, crossing.type, foreign, place);
      case 'instance': {
        const value = holdsPrimitives(b, crossing.type)
          ? b.callLibrary('_receiveAny', [foreign, place], b.types.dynamic)
          : b.run('boundary.unwrap', foreign);
        return checked(b, value, type, foreign, place, this.#adviceFor(crossing.type));
      }
      case 'foreign':
        return checked(b, b.callLibrary('_adopt', [foreign], b.types.dynamic), type, foreign, place);
      case 'refused':
        return fault(`${formatType(type)} cannot cross`);
    }
  }

  #sending(b: AdapterBuilder, type: Type, value: Value, isReadOnly: Value): Value {
    const crossing = this.#crossings.of(type);
    const { object } = b.types;
    const as = (other: Type): Value => this.send(b, other, b.refine(value, b.staticType(other)), isReadOnly);
    switch (crossing.kind) {
      case 'void':
      case 'never':
        return b.undefined();
      case 'null':
      case 'primitive':
        return b.run('foreign.of', value);
      case 'any':
        return b.callLibrary('_sendAny', [value, isReadOnly]);
      case 'nullable':
        return b.choose(
          b.run('identical', value, b.constant(null)),
          object,
          () => b.run('foreign.of', b.constant(null)),
          () => as(crossing.inner),
        );
      case 'futureOr':
        return b.choose(
          b.emit(Is, {}, [value, b.typeValue(crossing.future)]),
          object,
          () => as(crossing.future),
          () => as(crossing.inner),
        );
      case 'variable':
        this.#forEachArgument(b, type, (argument) => b.return(as(argument)));
        // The `(T, int)` of a signature is listed as `(dynamic, int)`, whatever `T` is.
        for (const record of this.surface.typeArguments.values()) {
          if (record.kind !== 'Tuple') continue;
          b.when(b.run('type.isSubtype', b.typeValue(type), b.typeValue(record)), () => b.return(as(record)));
        }
        return b.callLibrary('_sendAsItCame', [value, isReadOnly]);
      case 'built-in': {
        const { row, parts } = crossing;
        const senders = parts.map((part) => this.#closure(b, 'send', part));
        return b.callLibrary(row.send, [
          ...parts.map((part) => b.typeValue(part)),
          value,
          isReadOnly,
          ...senders,
        ]);
      }
      case 'record':
        return this.#sendRecord(b, crossing.type, value, isReadOnly);
      case 'function':
        return sendFunction(this, b, crossing.type, value);
      case 'instance':
        if (holdsPrimitives(b, crossing.type)) return b.callLibrary('_sendAny', [value, isReadOnly]);
        return b.callLibrary('_wrap', [value]);
      case 'foreign':
        return b.callLibrary('_release', [value]);
      case 'refused':
        return fault(`${formatType(type)} cannot cross`);
    }
  }

  /** A `Shelf<List<int>>` must take and give arrays, as its declaration says, though its members say only `T`. */
  #forEachArgument(b: AdapterBuilder, variable: Type, then: (argument: Type) => void): void {
    for (const argument of this.surface.typeArguments.values()) {
      const crossing = this.#crossings.of(argument);
      const inner = crossing.kind === 'nullable' ? this.#crossings.of(crossing.inner) : crossing;
      const isPlain = inner.kind !== 'instance' || !this.#crossings.hasConvertedSupertype(inner.type.class);
      if ((SELF_EVIDENT.has(inner.kind) && isPlain) || b.types.isTop(argument)) continue;
      const [actual, known] = [b.typeValue(variable), b.typeValue(argument)];
      b.when(b.run('type.isSubtype', actual, known), () =>
        b.when(b.run('type.isSubtype', known, actual), () => then(argument)),
      );
    }
  }

  /** TypeScript's `new Shelf<number>()` passes no type, and so makes no `Shelf<int>`. */
  #adviceFor({ class: cls, arguments: parts, hasVariables }: InterfaceType): string {
    const { types } = this.queue.module;
    if (hasVariables || !this.surface.exportedClasses.has(cls) || parts.every((part) => types.isTop(part)))
      return '';
    return ` (made with { ${TYPES_KEY}: [${parts.map((part) => `'${formatType(part)}'`).join(', ')}] })`;
  }

  #recordClass(type: TupleType): ClassDef {
    return this.queue.linker.recordClass(type) ?? fault(`${formatType(type)} has no class`);
  }

  #receiveRecord(b: AdapterBuilder, type: TupleType, foreign: Value, place: Value): Value {
    const keys = recordKeysOf(type);
    if (type.named.length > 0) checkKeys(b, foreign, place, keys, keys);
    else checkLength(b, foreign, place, keys.length);
    const fields = partsOf(type).map((part, index) => {
      const key = at(keys, index);
      const inner = b.run('string.concat', place, type.named.length > 0 ? `.${key}` : `[${key}]`);
      return this.receive(b, part, readKey(b, foreign, key), inner);
    });
    return b.refine(b.emit(Allocate, { class: this.#recordClass(type) }, fields), b.staticType(type));
  }

  #sendRecord(b: AdapterBuilder, type: TupleType, record: Value, isReadOnly: Value): Value {
    const fields = this.#recordClass(type).declaredFields;
    const keys = recordKeysOf(type);
    const copy = b.run(type.named.length > 0 ? 'foreign.newObject' : 'foreign.newArray');
    for (const [index, part] of partsOf(type).entries()) {
      const field = b.emit(FieldGet, { field: at(fields, index) }, [record], b.staticType(part));
      const key = at(keys, index);
      b.run(
        key in Object.prototype ? 'foreign.define' : 'foreign.set',
        copy,
        key,
        this.send(b, part, field, isReadOnly),
      );
    }
    b.when(isReadOnly, () => b.run('boundary.freeze', copy));
    return copy;
  }
}

/** The indices of an array, or else the keys of an object, where the positional fields have their getters' names. */
export function recordKeysOf({ positional, named }: TupleType): string[] {
  const keys = positional.map((_, index) => (named.length > 0 ? `$${index + 1}` : `${index}`));
  return [...keys, ...named.map(({ name }) => name)];
}

function receivePrimitive(
  b: AdapterBuilder,
  { typeOf, isInteger, expected }: Primitive,
  foreign: Value,
  place: Value,
): Value {
  b.demand(
    isInteger ? b.run('boundary.isInteger', foreign) : b.hasTypeOf(foreign, typeOf),
    foreign,
    place,
    expected,
  );
  const rows = { number: 'foreign.asNum', boolean: 'foreign.asBool', string: 'foreign.asString' } as const;
  return b.refine(b.run(isInteger ? 'boundary.asInt' : rows[typeOf], foreign), b.function.resultType);
}

/** As `Comparable` and `Pattern` do. */
function holdsPrimitives({ types }: AdapterBuilder, type: InterfaceType): boolean {
  return types.supertypesOf(types.core.String).has(type.class);
}

function checked(
  b: AdapterBuilder,
  value: Value,
  type: Type,
  foreign: Value,
  place: Value,
  advice = '',
): Value {
  const name = type.kind === 'Interface' && type.hasVariables ? type.class.displayName : formatType(type);
  b.demand(b.emit(Is, {}, [value, b.typeValue(type)]), foreign, place, `of the type ${name}${advice}`);
  return b.refine(value, b.staticType(type));
}
