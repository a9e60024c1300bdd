import { ALLOCATES, effects, State } from '../effects.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

/** The time zone is that of the running program, so the compiler must not fold what depends on it. */
const READS_ZONE = effects({ dependsOn: State.world });
const PARTS = ['int', 'int', 'int', 'int', 'int', 'int', 'int'] as const;

type Part = 'FullYear' | 'Month' | 'Date' | 'Day' | 'Hours' | 'Minutes' | 'Seconds' | 'Milliseconds';

function part<Name extends string>(name: Name, getter: Part): Intrinsic<`date.${Name}`> {
  return intrinsic(`date.${name}`, ['NativeDate', 'bool'], 'int', {
    js: `$1 ? $0.getUTC${getter}() : $0.get${getter}()`,
    evaluate: (date, isUtc) => (isUtc ? date[`getUTC${getter}`]() : date[`get${getter}`]()),
  });
}

/** JavaScript's dates, which never change. A time is a count of milliseconds since 1970 began in UTC. */
export const dateIntrinsics = {
  now: intrinsic('date.now', [], 'int', {
    summary: 'The time, in milliseconds since 1970.',
    effects: effects({ changes: State.world, dependsOn: State.world }),
    js: 'Date.now()',
  }),
  utcTime: intrinsic('date.utcTime', PARTS, 'num', {
    js: 'Date.UTC($0, $1, $2, $3, $4, $5, $6)',
    evaluate: (...parts) => Date.UTC(...parts),
  }),
  localTime: intrinsic('date.localTime', PARTS, 'num', {
    effects: READS_ZONE,
    js: 'new Date($0, $1, $2, $3, $4, $5, $6).getTime()',
    evaluate: (...parts) => new Date(...parts).getTime(),
  }),
  create: intrinsic('date.new', ['int'], 'NativeDate', {
    summary: 'The date at a time that is within 100,000,000 days of 1970.',
    effects: { ...ALLOCATES, pinned: true },
    js: 'new Date($0)',
    evaluate: (time) => new Date(time),
  }),
  year: part('year', 'FullYear'),
  month: part('month', 'Month'),
  day: part('day', 'Date'),
  weekday: part('weekday', 'Day'),
  hour: part('hour', 'Hours'),
  minute: part('minute', 'Minutes'),
  second: part('second', 'Seconds'),
  millisecond: part('millisecond', 'Milliseconds'),
  zoneOffset: intrinsic('date.zoneOffset', ['NativeDate'], 'num', {
    js: '$0.getTimezoneOffset()',
    evaluate: (date) => date.getTimezoneOffset(),
  }),
  timeText: intrinsic('date.timeText', ['NativeDate'], 'String', {
    js: '$0.toTimeString()',
    evaluate: (date) => date.toTimeString(),
  }),
} as const satisfies Record<string, Intrinsic>;
