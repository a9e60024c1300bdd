/** Functions as values. Each side gets a wrapper of its own kind, which goes back as the original. */
import type { Value } from '../ir/instruction.ts';
import { CallClosure, Closure, Is } from '../ir/ops/index.ts';
import { freeVariables, type SignatureType, type Type } from '../ir/types/type.ts';
import { at } from '../support/fault.ts';
import { argumentsIn, catchingAll } from './adapters.ts';
import type { AdapterBuilder } from './builder.ts';
import type { Conversions } from './conversions.ts';
import { checkKeys, readKey } from './keys.ts';

export function receiveFunction(
  conversions: Conversions,
  outer: AdapterBuilder,
  type: SignatureType,
  foreign: Value,
  place: Value,
): Value {
  const { types } = outer;
  outer.demand(outer.hasTypeOf(foreign, 'function'), foreign, place, 'a function');
  const original = outer.run('boundary.closureOf', foreign);
  outer.when(outer.emit(Is, {}, [original, outer.typeValue(type)]), () =>
    outer.return(outer.refine(original, outer.staticType(type))),
  );
  const variables = freeVariables(type);
  const header = {
    name: `${outer.function.name}#call`,
    kind: 'closure',
    resultType: outer.staticType(type.result),
  } as const;
  const fn = conversions.queue.define(header, (b) => {
    b.addTypeValues(variables);
    const [callee, resultPlace] = [
      b.addValue('callee', types.object, true),
      b.addValue('place', types.string, true),
    ];
    const result = b.run('foreign.apply', callee, b.undefined(), addAndSendParameters(conversions, b, type));
    b.return(conversions.receive(b, type.result, result, resultPlace));
  });
  const captures = [...outer.typeValues(variables), foreign, outer.run('string.concat', place, '()')];
  const closure = outer.emit(
    Closure,
    { function: fn },
    [outer.typeValue(type), ...captures],
    outer.staticType(type),
  );
  outer.run('boundary.standFor', closure, foreign);
  return closure;
}

/** Gives the foreign array of the arguments. An optional one that Dart leaves out is `unset`, and is not passed on. */
function addAndSendParameters(conversions: Conversions, b: AdapterBuilder, type: SignatureType): Value {
  const { unset } = b.module.constants;
  const pass = (
    name: string,
    declared: Type,
    isRequired: boolean,
    label: string | undefined,
    store: (sent: Value) => void,
  ): void => {
    const own = b.staticType(declared);
    const value = b.addParameter({
      role: 'value',
      name,
      label,
      type: isRequired ? own : b.types.dynamic,
      defaultValue: isRequired ? undefined : unset,
    });
    const send = (): void => store(conversions.send(b, declared, b.refine(value, own), true));
    if (isRequired) send();
    else b.unless(b.run('identical', value, unset), send);
  };
  const array = b.run('foreign.newArray');
  const push = (sent: Value): Value => b.run('foreign.invoke1', array, 'push', sent);
  for (const [index, each] of type.positional.entries())
    pass(`argument${index + 1}`, each, index < type.requiredCount, undefined, push);
  if (type.named.length === 0) return array;
  const object = b.run('foreign.newObject');
  for (const { name, type: each, required } of type.named)
    pass(name, each, required, name, (sent) => b.run('foreign.define', object, name, sent));
  push(object);
  return array;
}

export function sendFunction(
  conversions: Conversions,
  outer: AdapterBuilder,
  type: SignatureType,
  closure: Value,
): Value {
  const variables = freeVariables(type);
  const fn = conversions.queue.define({ name: `${outer.function.name}#call`, kind: 'closure' }, (b) => {
    b.addTypeValues(variables);
    const callee = b.addValue('callee', b.staticType(type), true);
    const { argument } = argumentsIn(b);
    catchingAll(b, () => callWithGiven(conversions, b, type, callee, argument));
  });
  const adapter = outer.closure(fn, [...outer.typeValues(variables), closure]);
  // One closure has one wrapper for each type that it goes out as.
  const key = type.hasVariables ? outer.run('type.toString', outer.typeValue(type)) : outer.function.name;
  return outer.run('boundary.sendClosure', outer.run('boundary.function', adapter, ''), closure, key);
}

/** Only the closure knows its defaults, so there is a call for each choice of optional arguments. */
function callWithGiven(
  conversions: Conversions,
  b: AdapterBuilder,
  type: SignatureType,
  callee: Value,
  argument: (index: number) => Value,
): Value {
  const { object } = b.types;
  const title = 'a Dart function';
  const required = type.named.filter((each) => each.required).map(({ name }) => name);
  const options =
    type.named.length > 0 &&
    checkKeys(
      b,
      argument(type.positional.length),
      `${title}: the last argument`,
      type.named.map(({ name }) => name),
      required,
    );
  const raw = type.positional.map((_, index) => argument(index));

  const withNamed = (
    index: number,
    positional: readonly Value[],
    named: ReadonlyMap<string, Value>,
  ): Value => {
    const next = type.named[index];
    if (!next || !options) {
      const shape = { typeCount: 0, positionalCount: positional.length, names: [...named.keys()] };
      const result = b.emit(
        CallClosure,
        { shape },
        [callee, ...positional, ...named.values()],
        b.staticType(type.result),
      );
      return conversions.send(b, type.result, result, false);
    }
    const foreign = readKey(b, options, next.name);
    const given = (): Value => {
      const value = conversions.receive(b, next.type, foreign, `${title}: ${next.name}`);
      return withNamed(index + 1, positional, new Map([...named, [next.name, value]]));
    };
    return next.required
      ? given()
      : b.choose(b.isUndefined(foreign), object, () => withNamed(index + 1, positional, named), given);
  };
  const withPositional = (count: number): Value => {
    const given = (): Value => {
      const values = type.positional
        .slice(0, count)
        .map((each, index) =>
          conversions.receive(b, each, at(raw, index), `${title}: argument ${index + 1}`),
        );
      return withNamed(0, values, new Map());
    };
    if (count === type.requiredCount) return given();
    return b.choose(b.isUndefined(at(raw, count - 1)), object, () => withPositional(count - 1), given);
  };
  return withPositional(type.positional.length);
}
