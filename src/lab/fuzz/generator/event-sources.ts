// Statements of an asynchronous function that drive completers, stream controllers, subscriptions and timers by hand.
import { anyType } from './choose-types.ts';
import { value } from './expressions.ts';
import { type Coroutines, delay, futureOrOf, streamOf } from './futures.ts';
import { narrower } from './related-types.ts';
import type { Scope } from './scope.ts';
import { guarded } from './statements.ts';
import { object, spell, type Type } from './types.ts';

interface Place {
  readonly known: Coroutines;
}

/** The type argument of a new object. Where it is narrower than that of its variable, what goes in is checked. */
function ownType(scope: Scope, type: Type): string {
  return spell(scope.program.uses('covariant sinks', 0.4) ? narrower(scope, type) : type);
}

/** Lets some microtasks or timers run. */
function pause(scope: Scope): string {
  return scope.random.pick(['await null;', `await Future<void>.delayed(${delay(scope)});`]);
}

export function completer(scope: Scope, { known }: Place): string {
  const { random, program } = scope;
  const [name, type] = [program.freshName('v'), anyType(scope, 1)];
  const completion = (): string =>
    random.chance(0.7)
      ? `${name}.complete(${futureOrOf(scope, type, known)});`
      : `${name}.completeError(${value(scope, object())});`;
  const completions = guarded(random.several(1, random.chance(0.2) ? 2 : 1, completion).join('\n'));
  return `final Completer<${spell(type)}> ${name} = Completer<${ownType(scope, type)}>${random.pick(['', '.sync'])}();
watch(${name}.future);
${random.pick(['scheduleMicrotask(', `Timer(${delay(scope)}, `])}() {
${completions}
if (!${name}.isCompleted) ${name}.completeError(0);
});
show(await ${name}.future);`;
}

export function controller(scope: Scope, { known }: Place): string {
  const { random, program } = scope;
  const [name, type] = [program.freshName('v'), anyType(scope, 1)];
  const isBroadcast = random.chance(0.35);
  const callbacks = ['onListen', 'onCancel', ...(isBroadcast ? [] : ['onPause', 'onResume'])]
    .filter(() => random.chance(0.4))
    .map((each) => `${each}: () => print('${each}')`);
  const options = [`sync: ${random.chance(0.3)}`, ...callbacks].join(', ');
  const add = (): string => `${name}.add(${value(scope, type)});`;
  const events = [
    add,
    add,
    () => `${name}.addError(${value(scope, object())});`,
    () => `watch(${name}.addStream(${streamOf(scope, type, known)}).then((_) => 0));\n${pause(scope)}`,
    () => `print(${name}.isPaused);`,
  ];
  const listener = listening(scope, `${name}.stream`);
  const actions = random.several(2, 4, () => random.pick([...events, ...events, ...listener.actions])());
  return [
    `final StreamController<${spell(type)}> ${name} = StreamController<${ownType(scope, type)}>${isBroadcast ? '.broadcast' : ''}(${options});`,
    random.chance(0.3) ? add() : '',
    listener.start,
    isBroadcast && random.chance(0.5) ? `follow(${name}.stream);` : '',
    guarded(actions.join('\n')),
    `${random.pick(['', 'await '])}${name}.close();`,
  ].join('\n');
}

/** Pausing and cancelling reach into the `async*` function that makes the events, and run its `finally`. */
export function subscription(scope: Scope, { known }: Place): string {
  const { random } = scope;
  const { start, actions } = listening(scope, streamOf(scope, anyType(scope, 1), known));
  return [start, ...random.several(1, 2, () => `${pause(scope)}\n${random.pick(actions)()}`)].join('\n');
}

function listening(scope: Scope, stream: string): { start: string; actions: (() => string)[] } {
  const name = scope.program.freshName('v');
  return {
    start: `final ${name} = ${stream}.listen(show, onError: show, onDone: () => print('done'));`,
    actions: [
      () => `${name}.pause();\n${pause(scope)}\n${name}.resume();`,
      () => `${name}.pause(Future<void>.delayed(${delay(scope)}));`,
      () => `await ${name}.cancel();`,
    ],
  };
}

export function periodicTimer(scope: Scope): string {
  const { random, program } = scope;
  const [name, rounds] = [program.freshName('v'), program.freshName('i')];
  return `int ${rounds} = 0;
final ${name} = Timer.periodic(${delay(scope)}, (timer) {
if (++${rounds} == 3) timer.cancel();
${guarded(`show(${value(scope, anyType(scope, 1))});`)}
});
${pause(scope)}
print('$${rounds} \${${name}.isActive}');
${random.pick(['', `${name}.cancel();`])}`;
}
