// `async` and `async*` functions, and the code that runs several of them at once.
import { anyBindings, apply } from './calls.ts';
import { anyType } from './choose-types.ts';
import { condition, value } from './expressions.ts';
import { freshHeader, operationsOf } from './functions.ts';
import { awaited, type Coroutines, delay, futureOf, futureOrOf, streamOf } from './futures.ts';
import { observe } from './observations.ts';
import { nearby } from './related-types.ts';
import { deeper, type Local, type Operation, type Production, produce, type Scope } from './scope.ts';
import { block, guarded } from './statements.ts';
import { int, spell, spellParameters, type Type } from './types.ts';
import { freshLocals, spellLocals } from './values.ts';

/** The function that a statement is in. */
interface Place {
  readonly known: Coroutines;
  readonly isStream: boolean;
  /** Of its future's value, or of its events. */
  readonly result: Type;
  readonly isInLoop: boolean;
}

/** Some asynchronous functions, and the calls that start them. Every error that they end with is handled. */
export function declareCoroutines(scope: Scope): { readonly text: string; readonly calls: string } {
  const { random } = scope;
  const known: Coroutines = { futures: [], streams: [] };
  const texts = random.several(2, 3, () => declareCoroutine(scope, known, random.chance(0.4)));
  const start = (operations: readonly Operation[], use: (call: string) => string): string[] =>
    operations.flatMap((operation) => {
      const bindings = anyBindings(scope, operation);
      return bindings ? guarded(use(apply({ ...scope, depth: 0 }, operation, bindings))) : [];
    });
  const calls = [
    ...start(known.futures, (call) => `watch(${call});`),
    ...start(known.streams, (call) => `${call}.listen(show, onError: show, onDone: () => print('done'));`),
  ];
  return { text: [WATCH, ...texts].join('\n'), calls: ['fuel = 300;', ...calls].join('\n') };
}

const WATCH = 'FutureOr<void> watch(Future<Object?> f) => f.then<void>(show, onError: show);';

function declareCoroutine(outer: Scope, known: Coroutines, isStream: boolean): string {
  const header = { ...freshHeader(outer, outer.program.freshName('co')), extra: undefined };
  const { name, variables, result } = header;
  const parameters = freshLocals(outer, header.parameters);
  const scope = { ...outer, locals: [...outer.locals, ...parameters], variables: [...variables], loops: [] };
  const place = { known, isStream, result, isInLoop: false };
  const body = steps(scope, place, outer.random.between(1, 3), (last) => give(last, place));
  (isStream ? known.streams : known.futures).push(...operationsOf(header));
  const signature = `${name}${spellParameters(variables)}(${spellLocals(parameters)})`;
  return `${isStream ? 'Stream' : 'Future'}<${spell(result)}> ${signature} async${isStream ? '*' : ''} {\n${body}\n}`;
}

function steps(outer: Scope, place: Place, count: number, last?: (scope: Scope) => string): string {
  let scope = outer;
  const lines = Array.from({ length: count }, () => {
    if (!scope.random.chance(0.3))
      return produce(scope, productionsFor(scope, place), place) ?? 'await null;';
    const local = { name: scope.program.freshName('v'), type: anyType(scope), isMutable: true };
    const text = `${spellLocals([local])} = ${awaited(scope, local.type, place.known)};`;
    scope = { ...scope, locals: [...scope.locals, local] };
    return text;
  });
  return [...lines, ...(last ? [last(scope)] : [])].join('\n');
}

function braced(scope: Scope, place: Place, ...locals: Local[]): string {
  return `{\n${steps(deeper(scope, ...locals), place, scope.random.between(1, 2))}\n}`;
}

function productionsFor({ depth }: Scope, { isStream }: Place): Production<[Place]>[] {
  const simple: Production<[Place]>[] = [
    [2, synchronous],
    [2, showAwaited],
    [2, assignAwaited],
    [1, startAnother],
    [2, testUnion],
    [isStream ? 5 : 1, giveEarly],
    [1, leaveLoop],
  ];
  return depth > 0 ? [...simple, [3, tryAcross], [1, loopAcross], [2, awaitFor], [1, schedule]] : simple;
}

/** `return` or `yield`. */
function give(scope: Scope, { known, isStream, result }: Place): string {
  if (!isStream) return `return ${futureOrOf(scope, result, known)};`;
  return scope.random.chance(0.7)
    ? `yield ${value(scope, result)};`
    : `yield* ${streamOf(scope, result, known)};`;
}

function giveEarly(scope: Scope, place: Place): string {
  return `if (id<bool>(${place.isStream ? 'true' : condition(scope)})) ${give(scope, place)}`;
}

function synchronous(scope: Scope): string {
  return block({ ...scope, depth: Math.min(scope.depth, 1) }, 1);
}

function showAwaited(scope: Scope, { known }: Place): string {
  const type = anyType(scope);
  return observe(scope, { text: `id<${spell(type)}>(${awaited(scope, type, known)})`, type });
}

/** The old value is read before the `await`, and others may assign the variable during it. */
function assignAwaited(scope: Scope, { known }: Place): string | undefined {
  const local = scope.random.pickIfAny(scope.locals.filter(({ isMutable }) => isMutable));
  if (!local) return undefined;
  const { name, type } = local;
  return `<Object?>[${name}, ${name} = ${awaited(scope, type, known)}, ${name}].forEach(show);`;
}

function startAnother(scope: Scope, { known }: Place): string {
  return `watch(${futureOf(scope, anyType(scope, 1), known)});`;
}

function testUnion(scope: Scope, { known }: Place): string {
  const { random, program } = scope;
  const type = anyType(scope, 1);
  const other = `${random.pick(['FutureOr', 'FutureOr', 'Future'])}<${spell(nearby(scope, type))}>${random.pick(['', '', '?'])}`;
  if (random.chance(0.3)) return `print(typeOf<${other}>() == typeOf<FutureOr<${spell(type)}>>());`;
  const name = program.freshName('v');
  return `Object? ${name} = ${futureOrOf(scope, type, known)};
if (${name} is Future<Object?>) ${name}.ignore();
print(id<Object?>(${name}) is ${other});`;
}

function leaveLoop(scope: Scope, { isInLoop }: Place): string | undefined {
  return isInLoop
    ? `if (id<bool>(${condition(scope)})) ${scope.random.pick(['break', 'continue'])};`
    : undefined;
}

function tryAcross(scope: Scope, place: Place): string {
  const hasCatch = scope.random.chance(0.7);
  const handler = hasCatch ? ` catch (e) {\nshow(e);\n${steps(deeper(scope), place, 1)}\n}` : '';
  const finalizer = !hasCatch || scope.random.chance(0.4) ? ` finally ${braced(scope, place)}` : '';
  return `try ${braced(scope, place)}${handler}${finalizer}`;
}

function loopAcross(scope: Scope, place: Place): string {
  const name = scope.program.freshName('i');
  const body = braced(scope, { ...place, isInLoop: true }, { name, type: int() });
  return `for (int ${name} = 0; ${name} < 2; ${name}++) ${body}`;
}

function awaitFor(scope: Scope, place: Place): string {
  const each = { name: scope.program.freshName('v'), type: anyType(scope, 1) };
  const body = braced(scope, { ...place, isInLoop: true }, each);
  return `await for (${spellLocals([each])} in ${streamOf(scope, each.type, place.known)}) ${body}`;
}

function schedule(scope: Scope): string {
  const start = scope.random.chance(0.6) ? 'scheduleMicrotask(' : `Timer(${delay(scope)}, `;
  return `${start}() {\n${guarded(synchronous(scope))}\n});`;
}
