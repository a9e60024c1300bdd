// Expressions for futures and streams that may end with an error, so their user must listen to them.
import { apply } from './calls.ts';
import { anyType, solve } from './choose-types.ts';
import { value } from './expressions.ts';
import { narrower, wider } from './related-types.ts';
import { deeper, type Operation, type Production, produce, type Scope } from './scope.ts';
import { bool, isNamed, seenAs, spell, type Type } from './types.ts';
import { freshLocals, spellLocals } from './values.ts';

/** The asynchronous functions that were declared earlier. The `result` of each is what its future or its stream gives. */
export interface Coroutines {
  readonly futures: Operation[];
  readonly streams: Operation[];
}

export function delay({ random }: Scope): string {
  return `Duration(milliseconds: ${random.pick([0, 1, 2, 5])})`;
}

/** An `async` closure that returns such a value is inferred to give a future of another type. */
export function isFlattened(type: Type): boolean {
  if (type.kind === 'nullable') return isFlattened(type.inner);
  return isNamed(type, 'FutureOr') || seenAs(type, 'Future') !== undefined;
}

/** A `Future<type>`, whose own type argument may be narrower. */
export function futureOf(outer: Scope, wanted: Type, known: Coroutines): string {
  const scope = deeper(outer);
  const type = outer.random.chance(0.3) ? narrower(outer, wanted) : wanted;
  const name = spell(type);
  const plain = (): string => `Future<${name}>.value(${value(scope, type)})`;
  const same = (): string => `id<Future<${name}>>(${futureOf(scope, type, known)})`;
  const productions: Production<[]>[] = [
    [2, microtask],
    [1, delayed],
    [1, failed],
    [3, then],
    [1, recovered],
    [1, finalized],
    [3, asyncClosure],
    [1, completed],
    [1, lastEvent],
    [1, combined],
    [0.5, timedOut],
  ];
  function microtask(): string {
    return `Future<${name}>.${scope.random.pick(['microtask', 'sync'])}(() => ${futureOrOf(scope, type, known)})`;
  }
  function delayed(): string {
    return `Future<${name}>.delayed(${delay(scope)}, () => ${futureOrOf(scope, type, known)})`;
  }
  function failed(): string {
    return `Future<${name}>.error(StateError(''))`;
  }
  function then(): string {
    const from = anyType(scope, 1);
    const convert = callback(scope, from, (inside) => futureOrOf(inside, type, known));
    return `id<Future<${spell(from)}>>(${futureOf(scope, from, known)}).then<${name}>(${convert})`;
  }
  function recovered(): string {
    return `${same()}.catchError((Object e) => id<${name}>(${value(scope, type)}))`;
  }
  function finalized(): string {
    return `${same()}.whenComplete(() => print(${scope.random.between(0, 99)}))`;
  }
  function asyncClosure(): string | undefined {
    if (isFlattened(type)) return undefined;
    const result = scope.random.chance(0.5) ? awaited(scope, type, known) : futureOrOf(scope, type, known);
    return `id<Future<${name}> Function()>(() async => ${result})()`;
  }
  /** Through a wider type, so that the value is checked. */
  function completed(): string {
    const completer = `id<Completer<${spell(wanted)}>>(Completer<${name}>${scope.random.pick(['', '.sync'])}())`;
    return `(${completer}..complete(${futureOrOf(scope, wanted, known)})).future`;
  }
  function lastEvent(): string {
    return `${streamOf(scope, type, known)}.${scope.random.pick(['first', 'last'])}`;
  }
  function combined(): string {
    const both = `<Future<${name}>>[${plain()}, ${same()}]`;
    return scope.random.pick([
      `Future.any<${name}>(${both})`,
      `Future.wait<${name}>(${both}).then<${name}>((all) => all.last)`,
    ]);
  }
  function timedOut(): string {
    return `${same()}.timeout(${delay(scope)}, onTimeout: () => ${value(scope, type)})`;
  }
  if (outer.depth <= 0) return plain();
  return callOf(scope, known.futures, wanted) ?? produce(scope, productions) ?? plain();
}

export function futureOrOf(scope: Scope, type: Type, known: Coroutines): string {
  const either = scope.random.chance(0.6) ? value(scope, type) : futureOf(scope, type, known);
  return `id<FutureOr<${spell(type)}>>(${either})`;
}

/** An `await` whose result is a `type`. */
export function awaited(scope: Scope, type: Type, known: Coroutines): string {
  return `(await ${(scope.random.chance(0.7) ? futureOf : futureOrOf)(scope, type, known)})`;
}

/** An expression whose static type is exactly `Stream<type>`. */
export function streamOf(outer: Scope, type: Type, known: Coroutines): string {
  const scope = deeper(outer);
  const { random } = scope;
  const name = spell(type);
  const listed = (): string => {
    const own = narrower(scope, type);
    const elements = random.several(0, 3, () => value(scope, own)).join(', ');
    return `Stream<${spell(own)}>.fromIterable(<${spell(own)}>[${elements}])`;
  };
  const converted = (method: string, make: (inside: Scope) => string): string => {
    const from = anyType(scope, 1);
    return `${streamOf(scope, from, known)}.${method}<${name}>(${callback(scope, from, make)})`;
  };
  const derived = (): string =>
    random.pick([
      listed,
      () => converted('map', (inside) => value(inside, type)),
      () => converted('asyncMap', (inside) => futureOrOf(inside, type, known)),
      () => converted('asyncExpand', (inside) => streamOf(inside, type, known)),
      () => `${streamOf(scope, wider(scope, type), known)}.cast<${name}>()`,
      () => `${streamOf(scope, type, known)}.handleError(show)`,
      () =>
        `${streamOf(scope, type, known)}.where(${callback(scope, type, (inside) => value(inside, bool()))})`,
      () => `${streamOf(scope, type, known)}.${random.pick(['take', 'skip'])}(${random.between(1, 2)})`,
    ])();
  const stream = outer.depth <= 0 ? listed() : (callOf(scope, known.streams, type) ?? derived());
  return `id<Stream<${name}>>(${stream})`;
}

function callback(scope: Scope, from: Type, result: (inside: Scope) => string): string {
  const parameters = freshLocals(scope, [from]);
  return `(${spellLocals(parameters)}) => ${result({ ...scope, locals: [...scope.locals, ...parameters] })}`;
}

function callOf(scope: Scope, operations: readonly Operation[], type: Type): string | undefined {
  const operation = scope.random.chance(0.6) ? scope.random.pickIfAny(operations) : undefined;
  const bindings = operation && solve(scope, operation, operation.result, type);
  return operation && bindings && apply({ ...scope, depth: 0 }, operation, bindings);
}
