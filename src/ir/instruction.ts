import { appended } from '../support/appended.ts';
import { fault } from '../support/fault.ts';
import type { Span } from '../support/source.ts';
import type { Block } from './block.ts';
import type { Constant } from './constants.ts';
import type { Effects } from './effects.ts';
import type { AnyData, Inputs, Op } from './ops/op.ts';
import type { TypeVariable } from './types/declarations.ts';
import type { Type } from './types/type.ts';

export type Value = Instruction | Parameter | Constant;

/** An instruction of one op, with its data and inputs typed: `InstructionOf<typeof FieldGet>`. */
export type InstructionOf<O extends Op> =
  O extends Op<infer Data, infer In> ? Instruction<Data, In> & { readonly op: Pick<O, 'name'> } : never;

/** A value that a function defines, and whose users it therefore knows. */
export abstract class Definition {
  /** An upper bound on the values that it can have. */
  type: Type;
  /** The source's name for it, if any. It need not be unique. */
  name: string | undefined;
  /** One entry for each input that is this value, in no particular order. */
  readonly usedBy: Instruction[] = [];

  /** @internal */
  constructor(type: Type, name: string | undefined) {
    this.type = type;
    this.name = name;
  }
}

export interface ParameterInfo {
  /**
   * A `receiver` is an instance of a subclass of its class. It has that class's this-type (`Object?` for
   * `Object`, whose members `null` inherits), and gives the class's variables their meaning. A `type` parameter is the run-time value of `variable`.
   */
  readonly role: 'receiver' | 'type' | 'value';
  readonly type: Type;
  readonly name?: string | undefined;
  readonly variable?: TypeVariable | undefined;
  /** In a closure: given when the closure is made, not when it is called. */
  readonly isCaptured?: boolean | undefined;
  /** In a closure: callers pass it under this name. */
  readonly label?: string | undefined;
  /** In a closure: callers may leave it out. */
  readonly defaultValue?: Constant | undefined;
}

export class Parameter extends Definition implements ParameterInfo {
  readonly kind = 'parameter';
  readonly role: ParameterInfo['role'];
  readonly variable: TypeVariable | undefined;
  readonly isCaptured: boolean;
  readonly label: string | undefined;
  readonly defaultValue: Constant | undefined;

  /** @internal */
  constructor(info: ParameterInfo) {
    super(info.type, info.name);
    this.role = info.role;
    this.variable = info.variable;
    this.isCaptured = info.isCaptured ?? false;
    this.label = info.label;
    this.defaultValue = info.defaultValue;
  }

  is<O extends Op>(_op: O): this is InstructionOf<O> {
    return false;
  }
}

/** One application of an `Op`. Passes change instructions through their context, not directly. */
export class Instruction<Data extends AnyData = AnyData, In extends Inputs = Inputs> extends Definition {
  readonly kind = 'instruction';
  readonly op: Op<Data, In>;
  readonly data: Data;
  /** The verifier holds the inputs to the count that `In` states. */
  readonly inputs: Readonly<In>;
  readonly effects: Effects;
  span: Span | undefined;
  /** Absent before it is inserted and after it is removed. `Block` keeps these three. */
  block: Block | undefined = undefined;
  previous: Instruction | undefined = undefined;
  next: Instruction | undefined = undefined;

  /** @internal */
  constructor(op: Op<Data, In>, data: Data, inputs: Readonly<In>, type: Type, span?: Span) {
    super(type, undefined);
    this.op = op;
    this.data = data;
    this.inputs = inputs.slice() as Inputs as In;
    this.effects = op.effects(data);
    this.span = span;
    for (let index = 0, input = inputs[0]; input; input = inputs[++index]) addUse(input, this);
  }

  get typeCode(): number {
    return this.op.typeCode;
  }

  is<O extends Op>(op: O): this is InstructionOf<O> {
    return (this.op as Op) === op;
  }

  /** Compares the data of two instructions that have the same `typeCode`. */
  dataEquals(other: Instruction<Data, In>): boolean {
    return this.op.dataEquals(this.data, other.data);
  }

  input(index: number): Value {
    return this.inputs[index] ?? fault(`a ${this.op.name} has no input ${index}`);
  }

  /** @internal */
  setInput(index: number, value: Value): void {
    dropUse(this.input(index), this);
    changeable(this)[index] = value;
    addUse(value, this);
  }

  /** @internal */
  addInput(value: Value): void {
    changeable(this).push(value);
    addUse(value, this);
  }

  /** @internal */
  removeInput(index: number): void {
    dropUse(this.input(index), this);
    changeable(this).splice(index, 1);
  }

  /** Stops counting as a user. The inputs stay readable, for whoever explains the removal. @internal */
  releaseInputs(): void {
    const { inputs } = this;
    for (let index = 0, input = inputs[0]; input; input = inputs[++index]) dropUse(input, this);
  }
}

export function replaceAllUses(old: Instruction | Parameter, replacement: Value): void {
  if (old === replacement) return;
  for (let user = old.usedBy.at(-1); user !== undefined; user = old.usedBy.at(-1)) {
    for (let index = user.inputs.indexOf(old); index >= 0; index = user.inputs.indexOf(old, index + 1)) {
      user.setInput(index, replacement);
    }
  }
}

/** Others see the inputs as read-only, because each change must also reach `usedBy`. */
function changeable({ inputs }: Instruction): Value[] {
  return inputs as Value[];
}

function addUse(value: Value, user: Instruction): void {
  if (value.kind === 'constant') return;
  const uses: { usedBy: Instruction[] } = value;
  uses.usedBy = appended(uses.usedBy, user);
}

function dropUse(value: Value, user: Instruction): void {
  if (value.kind === 'constant') return;
  const { usedBy } = value;
  const last = usedBy.pop();
  if (last && last !== user) usedBy[usedBy.lastIndexOf(user)] = last;
}
