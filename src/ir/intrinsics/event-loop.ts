import { effects, State } from '../effects.ts';
import { Helper } from '../helpers.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

const SCHEDULES = effects({ changes: State.world, dependsOn: State.world });

/** A task is a closure that takes no arguments. It runs when no other code does, and if it throws, the program ends. */
export const TAKES_TASK = { effects: SCHEDULES, stores: [], helpers: [Helper.describeUncaught] } as const;

/** The intrinsics that have the host run something after `main` has returned. */
export const eventLoopIntrinsics = {
  microtask: intrinsic('event.microtask', ['Object'], 'void', {
    summary: 'Has a closure called with no arguments, after the microtasks before it and before any timer.',
    ...TAKES_TASK,
    callsLater: 0,
    js: 'hostMicrotask($0)',
  }),
  timer: intrinsic('event.timer', ['int', 'Object'], 'Object', {
    summary: 'Has a closure called once, after so many milliseconds. It gives the timer.',
    ...TAKES_TASK,
    callsLater: 1,
    gives: ['host object'],
    js: 'hostTimer($0, $1)',
  }),
  periodicTimer: intrinsic('event.periodicTimer', ['int', 'Object'], 'Object', {
    summary: 'Has a closure called every so many milliseconds. It gives the timer.',
    ...TAKES_TASK,
    callsLater: 1,
    gives: ['host object'],
    js: 'hostPeriodicTimer($0, $1)',
  }),
  cancelTimer: intrinsic('event.cancelTimer', ['Object'], 'void', {
    summary: 'Stops a timer, if it has not ended.',
    effects: SCHEDULES,
    js: 'cancelHostTimer($0)',
  }),
} as const satisfies Record<string, Intrinsic>;
