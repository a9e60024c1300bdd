import * as lib from './table.mjs';

const shape: lib.Shape = new lib.Circle();
const named: lib.Named = new lib.Circle();
const pause: lib.Duration = lib.pause();
const mapped: lib.Box<string> = new lib.Box(1, { $types: ['int'] }).map(String);
const largest: lib.Point = lib.largest([lib.Point.origin]);
const record: { $1: number; name: string } = lib.swap({ id: 1, name: '' }, [2, 3]);
const big: bigint = lib.square(2n);
const steps: number[] = [...new lib.Range()];
lib.count({}, 'key');
lib.count(new Map(), 'key');
lib.halve(new Float64Array(1));
lib.stepper()(1, { by: 2 });
// @ts-expect-error
lib.named({ b: 1 });
// @ts-expect-error
lib.nameOf({ name: 'alike' });
// @ts-expect-error
const circle: lib.Circle = shape;
// @ts-expect-error
new lib.Shape();
// @ts-expect-error
new lib.Box(1, { $types: ['String'] });
// @ts-expect-error
lib.typeName('text');
// @ts-expect-error
lib.primes.push(5);
// @ts-expect-error
lib.visit((lists) => lists.pop());

export { big, circle, largest, mapped, named, pause, record, steps };
