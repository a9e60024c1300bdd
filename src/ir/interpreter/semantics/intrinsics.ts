import { at } from '../../../support/fault.ts';
import type { InstructionOf } from '../../instruction.ts';
import { dateIntrinsics } from '../../intrinsics/dates.ts';
import { eventLoopIntrinsics } from '../../intrinsics/event-loop.ts';
import { hostTests } from '../../intrinsics/host-values.ts';
import type { OperandKind, Intrinsic as Row } from '../../intrinsics/intrinsic.ts';
import { languageIntrinsics } from '../../intrinsics/language.ts';
import { runtimeIntrinsics } from '../../intrinsics/runtime.ts';
import { type System, systemCalls, systemIntrinsics } from '../../intrinsics/system.ts';
import { Intrinsic } from '../../ops/index.ts';
import { closuresAreEqual } from '../closures.ts';
import { type Compute, GeneratorObject, type Slots, type Step, type Transfer } from '../code.ts';
import { Timer } from '../event-loop.ts';
import type { Machine } from '../machine.ts';
import {
  asClosure,
  asException,
  asType,
  type ClosureObject,
  describe,
  Instance,
  isList,
  isType,
  typeOf,
  wrong,
} from '../objects.ts';
import { typeName } from '../type-names.ts';
import { type Decoding, read, type Semantics, slotsOf } from './semantics.ts';

type Implementation = (machine: Machine, ...operands: unknown[]) => unknown;

/** The rows that have no `evaluate`, because they need the program's own objects or its host. */
const IMPLEMENTATIONS: ReadonlyMap<Row, Implementation> = new Map<Row, Implementation>([
  [languageIntrinsics.runtimeType, ({ types }, value) => typeOf(types, value)],
  [languageIntrinsics.isSubtype, ({ types }, sub, sup) => types.isSubtype(asType(sub), asType(sup))],
  [runtimeIntrinsics.typeToString, ({ types }, type) => typeName(types, asType(type))],
  [runtimeIntrinsics.typeHash, identityHash],
  [runtimeIntrinsics.identityHash, identityHash],
  [runtimeIntrinsics.functionEquals, (_, closure, other) => closuresAreEqual(asClosure(closure), other)],
  [runtimeIntrinsics.functionHash, (machine, closure) => closureHash(machine, asClosure(closure))],
  [runtimeIntrinsics.exceptionValue, (_, exception) => asException(exception).value],
  [runtimeIntrinsics.isStackOverflow, (_, exception) => asException(exception).isStackOverflow],
  [runtimeIntrinsics.exceptionMessage, (_, exception) => asException(exception).message],
  [runtimeIntrinsics.exceptionStack, (_, exception) => asException(exception).stackText],
  [runtimeIntrinsics.exceptionHere, (machine) => machine.exception(null)],
  [runtimeIntrinsics.firstThrowOf, (_, value) => (value instanceof Instance ? value.firstThrow : null)],
  [runtimeIntrinsics.exceptionTrace, (_, exception) => asException(exception).trace],
  [
    runtimeIntrinsics.setExceptionTrace,
    (_, exception, trace) => Object.assign(asException(exception), { trace }),
  ],
  [eventLoopIntrinsics.microtask, ({ events }, task) => events.addMicrotask(asClosure(task))],
  [
    eventLoopIntrinsics.timer,
    ({ events }, delay, task) => events.addTimer(Number(delay), asClosure(task), false),
  ],
  [
    eventLoopIntrinsics.periodicTimer,
    ({ events }, delay, task) => events.addTimer(Number(delay), asClosure(task), true),
  ],
  [eventLoopIntrinsics.cancelTimer, (_, timer) => cancel(timer)],
  [runtimeIntrinsics.now, ({ world, events }) => world.elapsed(events.now)],
  [dateIntrinsics.now, ({ world, events }) => world.date(events.now)],
  [runtimeIntrinsics.fraction, ({ world }) => world.fraction()],
  [runtimeIntrinsics.secureWord, ({ world }) => world.secureWord()],
  [runtimeIntrinsics.workingDirectory, (machine) => machine.workingDirectory],
  [runtimeIntrinsics.isWindows, (machine) => !machine.workingDirectory.startsWith('/')],
  [runtimeIntrinsics.pageAddress, () => ''],
  [runtimeIntrinsics.argumentCount, (machine) => machine.arguments.length],
  [runtimeIntrinsics.argument, (machine, index) => at(machine.arguments, Number(index))],
  [runtimeIntrinsics.breakpoint, () => null],
  [runtimeIntrinsics.print, (machine, line) => machine.print(String(line))],
  [runtimeIntrinsics.log, (machine, line) => machine.log(String(line))],
  ...Object.entries(systemCalls).map(([name, row]): [Row, Implementation] => [
    row,
    ({ system }, ...operands) => Reflect.apply(system[name as keyof System], system, operands),
  ]),
  [
    systemIntrinsics.setExitStatus,
    (machine, status) => Object.assign(machine, { exitStatus: Number(status) }),
  ],
  [systemIntrinsics.nextTurn, ({ events }, task) => events.addTimer(0, asClosure(task), false)],
  // With a virtual clock, nothing is lost by waiting in the read itself.
  [systemIntrinsics.awaitInput, ({ events }, task) => events.addTimer(0, asClosure(task), false)],
  [
    systemIntrinsics.takeInput,
    ({ system }, bytes) =>
      system.readBytes(0, bytes instanceof Uint8Array ? bytes : wrong(`${describe(bytes)} is not bytes`), -1),
  ],
]);

const RUNS_GENERATOR: ReadonlySet<Row> = new Set([
  runtimeIntrinsics.resume,
  runtimeIntrinsics.send,
  runtimeIntrinsics.throwIn,
]);

export const intrinsicSemantics: readonly Semantics<typeof Intrinsic>[] = [
  {
    op: Intrinsic,
    prepare(step, decoding) {
      const { instruction } = step;
      if (!instruction.is(Intrinsic)) return;
      const { intrinsic } = instruction.data;
      if (intrinsic.isForeign) step.compute = () => wrong('the interpreter cannot call JavaScript');
      else if (intrinsic === runtimeIntrinsics.throwWithTrace)
        step.transfer = throwWith('trace', step, decoding);
      else if (intrinsic === runtimeIntrinsics.throwWithFrames)
        step.transfer = throwWith('frames', step, decoding);
      else if (intrinsic === systemIntrinsics.exitProcess) step.transfer = exit(step, decoding);
      else if (RUNS_GENERATOR.has(intrinsic)) step.transfer = resume(step, decoding);
      else if (intrinsic.result !== 'void') step.compute = application(instruction, decoding);
      else {
        const apply = application(instruction, decoding);
        step.compute = (slots) => {
          apply(slots);
          return null;
        };
      }
    },
  },
];

function application(
  { data: { intrinsic }, inputs }: InstructionOf<typeof Intrinsic>,
  decoding: Decoding,
): Compute {
  const { machine } = decoding;
  const implementation = IMPLEMENTATIONS.get(intrinsic);
  const evaluate =
    intrinsic.evaluate ??
    (implementation && ((...operands: unknown[]) => implementation(machine, ...operands))) ??
    wrong(`the intrinsic ${intrinsic.name} cannot be run`);
  const operands = intrinsic.inputs.map((kind, index) => ({ kind, place: decoding.slot(at(inputs, index)) }));
  const operand = (slots: Slots, { kind, place }: (typeof operands)[number]): unknown => {
    const value = slots[place];
    return fits(value, kind) ? value : wrong(`${intrinsic.name} needs a ${kind}, not ${describe(value)}`);
  };
  const [first, second] = operands;
  if (first && operands.length === 1) return (slots) => evaluate(operand(slots, first));
  if (first && second && operands.length === 2)
    return (slots) => evaluate(operand(slots, first), operand(slots, second));
  return (slots) => evaluate(...operands.map((each) => operand(slots, each)));
}

function fits(value: unknown, kind: OperandKind): boolean {
  switch (kind) {
    case 'num':
    case 'int':
    case 'double':
      return typeof value === 'number';
    case 'dynamic':
    case 'void':
      return true;
    case 'List':
      return isList(value);
    case 'String':
      return typeof value === 'string';
    case 'bool':
      return typeof value === 'boolean';
    case 'Type':
      return isType(value);
    case 'Object':
      return value !== null && value !== undefined;
    default:
      return hostTests[kind](value);
  }
}

function throwWith(part: 'trace' | 'frames', step: Step, decoding: Decoding): Transfer {
  const { machine } = decoding;
  const [value, attached] = [
    decoding.slot(step.instruction.input(0)),
    decoding.slot(step.instruction.input(1)),
  ];
  return (slots) =>
    machine.raise(step, Object.assign(machine.exception(slots[value]), { [part]: slots[attached] }));
}

function exit(step: Step, decoding: Decoding): Transfer {
  const status = decoding.slot(step.instruction.input(0));
  return (slots) => decoding.machine.exit(Number(slots[status]));
}

/** The three rows that run a generator differ in what follows it: nothing, a value to send, or one to throw and its trace. */
function resume(step: Step, decoding: Decoding): Transfer {
  const { machine } = decoding;
  const places = slotsOf(decoding, step.instruction.inputs);
  return (slots) => {
    const [generator, value, trace] = read(slots, places);
    if (!(generator instanceof GeneratorObject)) return wrong(`${describe(generator)} is not a generator`);
    if (places.length < 3)
      return machine.resume(step, generator, places.length === 2 ? { value } : undefined);
    return machine.resumeThrowing(step, generator, Object.assign(machine.exception(value), { trace }));
  };
}

function cancel(timer: unknown): void {
  if (timer instanceof Timer) timer.isCancelled = true;
  else wrong(`${describe(timer)} is not a timer`);
}

function identityHash({ heap }: Machine, value: unknown): number {
  return typeof value === 'object' && value !== null
    ? heap.identityHash(value)
    : wrong(`${describe(value)} has no identity`);
}

/** Equal closures hash alike: a tear-off by its function and the objects that it captures. */
function closureHash(machine: Machine, closure: ClosureObject): number {
  const { function: fn, captures, instantiates } = closure;
  if (instantiates) return closureHash(machine, instantiates.generic);
  if (fn.kind !== 'tearOff') return identityHash(machine, closure);
  const parts = [fn, ...captures].filter((part) => typeof part === 'object' && part !== null);
  return parts.reduce((hash: number, part) => (hash * 31 + identityHash(machine, part)) % 0x40000000, 0);
}
