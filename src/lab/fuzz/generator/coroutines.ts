// `async` and `async*` functions, and the code that runs several of them at once.

import { anyBindings, apply } from './calls.ts';
import { anyType, freshVariable } from './choose-types.ts';
import { completer, controller, periodicTimer, subscription } from './event-sources.ts';
import { condition, value } from './expressions.ts';
import { freshHeader, operationsOf } from './functions.ts';
import { awaited, type Coroutines, delay, futureOf, futureOrOf, isFlattened, streamOf } from './futures.ts';
import { observe } from './observations.ts';
import { nearby } from './related-types.ts';
import { deeper, type Local, type Operation, type Production, produce, type Scope } from './scope.ts';
import { block, guarded } from './statements.ts';
import { int, type Named, named, object, spell, spellParameters, type Type, top } from './types.ts';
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
    ...start(known.streams, (call) => `follow(${call});`),
  ];
  return { text: texts.join('\n'), calls: ['fuel = 300;', ...calls].join('\n') };
}

/** A function, or a method of a generic class that is declared for it. */
function declareCoroutine(outer: Scope, known: Coroutines, isStream: boolean): string {
  const { program } = outer;
  if (!program.uses('asynchronous methods', 0.3)) return coroutineText(outer, known, isStream);
  const variable = freshVariable(outer, 'class');
  const type = named(program.freshName('C'), [variable]);
  const field = { name: program.freshName('f'), type: variable, isMutable: true };
  const variables = [variable];
  const create = {
    variables,
    parameters: [variable],
    result: type,
    template: `${type.name}<%${variable.name}>(#0)`,
  };
  program.classes.push({ type, variables, create });
  const inside = { ...outer, variables, locals: [...outer.locals, field] };
  const method = coroutineText(inside, known, isStream, type);
  return `class ${spell(type)} {\n${spellLocals([field])};\n${type.name}(this.${field.name});\n${method}\n}`;
}

function coroutineText(outer: Scope, known: Coroutines, isStream: boolean, owner?: Named): string {
  const header = { ...freshHeader(outer, outer.program.freshName('co')), extra: undefined };
  const { name, variables, result } = header;
  const parameters = freshLocals(outer, header.parameters);
  const locals = [...outer.locals, ...parameters];
  const scope = { ...outer, locals, variables: [...outer.variables, ...variables], loops: [] };
  const place = { known, isStream, result, isInLoop: false };
  const body = steps(scope, place, outer.random.between(1, 3), (last) => give(last, place));
  (isStream ? known.streams : known.futures).push(...operationsOf(header, owner));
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
    [1.5, failAwaited],
    [1.5, completer],
    [2, controller],
    [1, subscription],
    [0.7, periodicTimer],
    [0.7, showZone],
  ];
  return depth > 0
    ? [
        ...simple,
        [3, tryAcross],
        [1, loopAcross],
        [2, awaitFor],
        [1.5, schedule],
        [1.5, inZone],
        [1, inErrorZone],
      ]
    : simple;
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

function failAwaited(scope: Scope): string {
  const error = value(scope, object());
  const failure = scope.random.pick([
    `throw ${error}`,
    `await Future<int>.error(${error})`,
    `await Future<void>(() => throw ${error})`,
    `await for (final _ in Stream<int>.error(${error})) {}`,
  ]);
  return `if (id<bool>(${condition(scope)})) ${failure}${failure.endsWith('}') ? '' : ';'}`;
}

function testUnion(scope: Scope, { known }: Place): string {
  const { random, program } = scope;
  const type = anyType(scope, 1);
  const other = `${random.pick(['FutureOr', 'FutureOr', 'Future'])}<${spell(nearby(scope, type))}>${random.pick(['', '', '?'])}`;
  if (random.chance(0.3)) return `print(typeOf<${other}>() == typeOf<FutureOr<${spell(type)}>>());`;
  if (random.chance(0.25))
    return `print(id<Object?>(${streamOf(scope, type, known)}) is Stream<${spell(nearby(scope, type))}>);`;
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

function showZone(): string {
  return 'print(Zone.current[#depth]);';
}

/** The body of an `async` closure, which cannot yield or leave a loop outside it. */
function closureBody(scope: Scope, known: Coroutines, result: Type, last: (scope: Scope) => string): string {
  const place = { known, isStream: false, result, isInLoop: false };
  return `() async {\n${steps(deeper(scope), place, scope.random.between(1, 2), last)}\n}`;
}

/** Each passes the work on to the parent zone. How often the library registers or runs a callback is not printed. */
const ZONE_HANDLERS = [
  "print: (self, parent, zone, line) => parent.print(zone, 'z $line')",
  'scheduleMicrotask: (self, parent, zone, f) => parent.scheduleMicrotask(zone, f)',
  'createTimer: (self, parent, zone, time, f) => parent.createTimer(zone, time * 2, f)',
  'run: <A>(self, parent, zone, f) => parent.run<A>(zone, f)',
  'runUnary: <A, B>(self, parent, zone, f, x) => parent.runUnary<A, B>(zone, f, x)',
  'registerUnaryCallback: <A, B>(self, parent, zone, f) => parent.registerUnaryCallback<A, B>(zone, (B x) => f(x))',
  'errorCallback: (self, parent, zone, e, trace) => parent.errorCallback(zone, e, trace)',
];

function inZone(scope: Scope, { known }: Place): string | undefined {
  const { random } = scope;
  const type = anyType(scope, 1);
  if (isFlattened(type)) return undefined;
  const body = closureBody(
    scope,
    known,
    type,
    (last) => `${showZone()}\nreturn ${futureOrOf(last, type, known)};`,
  );
  const handlers = `ZoneSpecification(${ZONE_HANDLERS.filter(() => random.chance(0.3)).join(', ')})`;
  const values = `zoneValues: {#depth: ${random.between(1, 9)}}`;
  const future = `Future<${spell(type)}>`;
  const started = random.pick([
    `runZoned<${future}>(${body}, ${values}, zoneSpecification: ${handlers})`,
    `Zone.current.fork(${values}, specification: ${handlers}).run<${future}>(${body})`,
    `Zone.current.fork(${values}).bindCallback<${future}>(${body})()`,
  ]);
  return random.chance(0.7) ? `show(await ${started});\n${showZone()}` : `watch(${started});`;
}

/** Nothing awaits the body, so the zone's handler gets its errors. */
function inErrorZone(scope: Scope, { known }: Place): string {
  const body = closureBody(scope, known, top(), (last) => {
    const thrown = `throw ${value(last, object())}`;
    const failure = last.random.pick([
      thrown,
      `scheduleMicrotask(() => ${thrown})`,
      `Timer.run(() => ${thrown})`,
    ]);
    return `${failure};\nreturn null;`;
  });
  return `runZonedGuarded<Future<Object?>>(${body}, (e, _) => print('zone \${text(e, 1)}'));`;
}
