/**
 * The functions that JavaScript calls. An adapter receives each argument, runs the Dart code and sends its result:
 *
 *   function step#export(%from: foreign, %by: foreign): foreign
 *     %1 = Call receive#int %from, "step: from"
 *     %2 = 1 if %by is undefined, or else Call receive#int %by, "step: by"
 *     %3 = Call step %1, %2
 *     Return Call send#int %3, false
 *
 * All of that lies under a handler, which turns a Dart exception into an `Error`.
 */
import type { IrFunction } from '../ir/function.ts';
import type { Value } from '../ir/instruction.ts';
import { Is, TypeInfoReadVariable } from '../ir/ops/index.ts';
import type { ClassDef } from '../ir/types/declarations.ts';
import { formatType } from '../ir/types/format.ts';
import { at } from '../support/fault.ts';
import { memoized } from '../support/memoized.ts';
import { once } from '../support/once.ts';
import type { AdapterBuilder } from './builder.ts';
import type { Conversions } from './conversions.ts';
import { checkKeys, checkLength, readKey, TYPES_KEY } from './keys.ts';
import type { Callable } from './model.ts';

/** The foreign values of one call. */
interface Arguments {
  readonly self: Value | undefined;
  argument(index: number): Value;
}

export class Adapters {
  readonly #conversions: Conversions;
  readonly #closures = new Map<Callable, IrFunction>();

  constructor(conversions: Conversions) {
    this.#conversions = conversions;
  }

  /** A function with a parameter for each of JavaScript's arguments. A receiver is the first. */
  plain(callable: Callable): IrFunction {
    const { title, span, parameters } = callable;
    return this.#conversions.queue.define({ name: `${title}#export`, span }, (b) => {
      const names = parameters.filter(({ isNamed }) => !isNamed).map(({ name }) => name);
      const self = callable.receiver && b.addValue('self');
      const given = [...names, ...(hasOptions(callable) ? ['options'] : [])].map((name) => b.addValue(name));
      this.#adapt(b, callable, { self, argument: (index) => at(given, index) });
    });
  }

  /** A foreign function, which takes its receiver as `this`. */
  foreign(outer: AdapterBuilder, callable: Callable, name: string): Value {
    const { title, span } = callable;
    const fn = memoized(this.#closures, callable, () =>
      this.#conversions.queue.define({ name: `${title}#export`, kind: 'closure', span }, (b) =>
        this.#adapt(b, callable, argumentsIn(b)),
      ),
    );
    return outer.run('boundary.function', outer.closure(fn), name);
  }

  #adapt(b: AdapterBuilder, callable: Callable, { self, argument }: Arguments): void {
    const { title, parameters, result } = callable;
    const conversions = this.#conversions;
    catchingAll(b, () => {
      const receiver = self && callable.receiver && receiveThis(b, callable.receiver, self, title);
      const options = hasOptions(callable) ? receiveOptions(b, callable, argument) : undefined;
      const typeArguments = options ? this.#receiveTypeArguments(b, callable, options) : [];
      const values = parameters.map(({ name, type, isNamed, defaultValue }, index) => {
        const foreign = isNamed && options ? readKey(b, options, name) : argument(index);
        const given = (): Value => conversions.receive(b, type, foreign, `${title}: ${name}`);
        if (!defaultValue) return given();
        return b.choose(b.isUndefined(foreign), b.types.dynamic, () => defaultValue(b, receiver), given);
      });
      const inputs = [...(receiver ? [receiver] : []), ...typeArguments, ...values];
      return conversions.send(b, result, callable.invoke(b, inputs, b.staticType(result)), callable.isGetter);
    });
  }

  #receiveTypeArguments(b: AdapterBuilder, { title, typeParameters }: Callable, options: Value): Value[] {
    if (typeParameters.length === 0) return [];
    const place = `${title}: ${TYPES_KEY}`;
    const names = readKey(b, options, TYPES_KEY);
    const isOmitted = b.isUndefined(names);
    b.unless(isOmitted, () => checkLength(b, names, place, typeParameters.length));
    const nameAt = (index: number): Value => b.run('foreign.get', names, b.constant(index));
    const values = typeParameters.map(({ variable, defaultType }, index) => {
      const named = (): Value =>
        b.call(this.#typeNamed(), [nameAt(index), b.constant(`${place}[${index}]`)], b.types.type);
      const value = b.choose(isOmitted, b.types.type, () => b.typeValue(defaultType), named);
      b.bindType(variable, value);
      return value;
    });
    // A default is not checked: that of `T extends Comparable<T>` is outside its bound, and is still the best there is.
    b.unless(isOmitted, () => {
      for (const [index, { variable }] of typeParameters.entries()) {
        if (b.types.isTop(variable.bound)) continue;
        const fits = b.run('type.isSubtype', at(values, index), b.typeValue(variable.bound));
        b.demand(fits, nameAt(index), `${place}[${index}]`, `a subtype of ${formatType(variable.bound)}`);
      }
    });
    return values;
  }

  readonly #typeNamed = once(() => {
    const { queue, surface } = this.#conversions;
    const { type, string } = queue.module.types;
    return queue.define({ name: 'receive#Type', resultType: type }, (b) => {
      const [foreign, place] = [b.addValue('foreign'), b.addValue('place', string)];
      for (const [name, each] of surface.typeArguments)
        b.when(b.run('foreign.strictEquals', foreign, name), () => b.return(b.typeValue(each)));
      b.demand(b.constant(false), foreign, place, 'the name of a type that the library mentions');
    });
  });
}

/** Whether it takes one last object. */
export function hasOptions({ parameters, typeParameters }: Callable): boolean {
  return typeParameters.length > 0 || parameters.some(({ isNamed }) => isNamed);
}

/** Adds the two parameters of a closure that `boundary.function` takes. */
export function argumentsIn(b: AdapterBuilder): Arguments {
  const [self, array] = [b.addValue('self'), b.addValue('inputs')];
  return { self, argument: (index) => b.run('foreign.get', array, b.constant(index)) };
}

/** Returns what `run` gives. Whatever it throws leaves as an exception of JavaScript's. */
export function catchingAll(b: AdapterBuilder, run: () => Value): void {
  const handler = b.newBlock();
  const mark = b.callLibrary('_enterLibrary', [], b.types.dynamic);
  b.handler = handler;
  const result = run();
  b.callLibrary('_leaveLibrary', [mark], b.types.void);
  b.return(result);
  b.handler = undefined;
  b.callLibrary('_throwOutOfLibrary', [b.enterHandler(handler), mark], b.types.never);
}

function receiveThis(b: AdapterBuilder, cls: ClassDef, self: Value, title: string): Value {
  const type = b.types.rawType(cls);
  const object = b.run('boundary.unwrap', self);
  b.demand(b.emit(Is, {}, [object, b.typeValue(type)]), self, `${title}: this`, 'an instance of its class');
  const receiver = b.named('this', b.refine(object, type));
  for (const variable of cls.typeParameters)
    b.bindType(variable, b.emit(TypeInfoReadVariable, { variable }, [receiver]));
  return receiver;
}

function receiveOptions(b: AdapterBuilder, callable: Callable, argument: Arguments['argument']): Value {
  const { title, parameters, typeParameters } = callable;
  const named = parameters.filter(({ isNamed }) => isNamed);
  const known = [...named.map(({ name }) => name), ...(typeParameters.length > 0 ? [TYPES_KEY] : [])];
  const required = named.filter(({ defaultValue }) => !defaultValue).map(({ name }) => name);
  const last = argument(parameters.length - named.length);
  // `items.map(f)` passes more arguments than `f` has parameters, and means nothing by them.
  const object =
    named.length > 0
      ? last
      : b.choose(
          b.run('boundary.isPlainObject', last),
          b.types.object,
          () => last,
          () => b.undefined(),
        );
  return checkKeys(b, object, `${title}: the last argument`, known, required);
}
