import { fault } from '../../support/fault.ts';
import type { NoInfer } from '../../support/no-infer.ts';
import { once } from '../../support/once.ts';
import type { Span } from '../../support/source.ts';
import { DominatorTree } from '../analysis/dominators.ts';
import { checkOperation, checkValue, checkValues } from '../argument-checks.ts';
import type { Block } from '../block.ts';
import type { Primitive } from '../constants.ts';
import { needsGuard } from '../effects.ts';
import type { IrFunction } from '../function.ts';
import { Instruction, Parameter, type ParameterInfo, type Value } from '../instruction.ts';
import type { Intrinsic as IntrinsicRow } from '../intrinsics/intrinsic.ts';
import type { Module } from '../module.ts';
import {
  Branch,
  Call,
  Catch,
  Guard,
  Intrinsic,
  Jump,
  Refine,
  Return,
  TypeInfoExpression,
  TypeInfoReadVariable,
  Unreachable,
} from '../ops/index.ts';
import type { AnyData, Inputs, Op } from '../ops/op.ts';
import { SsaUpdater, Variable } from '../ssa-updater.ts';
import { instanceTemplate, templateOf } from '../type-values.ts';
import type { TypeVariable } from '../types/declarations.ts';
import type { TypeStore } from '../types/store.ts';
import type { InterfaceType, Type } from '../types/type.ts';
import { primitiveOf } from '../values.ts';

/**
 * Builds the body of one function, in the order in which it runs, and keeps it in SSA form.
 *
 *   const b = new FunctionBuilder(module, fn);
 *   const n = b.addParameter({ role: 'value', name: 'n', type: types.int });
 *   const isNegative = b.intrinsic(numberIntrinsics.less, [n, b.constant(0)]);
 *   b.when(isNegative, () => b.return(b.constant(0)));
 *   b.return(n);
 *   b.finish();
 *
 * After a jump, a return or a value of type `Never`, code is unreachable until a block with a
 * predecessor is entered. Whatever is emitted meanwhile is dropped, and its result is `null`.
 */
export class FunctionBuilder {
  readonly module: Module;
  readonly types: TypeStore;
  readonly function: IrFunction;
  /** Given to each instruction from now on. */
  span: Span | undefined;
  /** Where a throw goes from now on; out of the function if absent. Open it with `enterHandler`. */
  handler: Block | undefined = undefined;
  readonly #variables: SsaUpdater;
  readonly #typeParameters = new Map<TypeVariable, Value>();
  #block: Block | undefined;
  #blockMayThrow = false;

  /** `start` is an empty block. @internal */
  constructor(module: Module, fn: IrFunction, start: Block = fn.entry) {
    this.module = module;
    this.types = module.types;
    this.function = fn;
    this.span = fn.span;
    this.#block = start;
    this.#variables = new SsaUpdater(
      () => module.constants.null,
      once(() => new DominatorTree(fn)),
    );
    for (const each of fn.parameters) if (each.variable) this.#typeParameters.set(each.variable, each);
  }

  get isReachable(): boolean {
    return this.#block !== undefined;
  }

  /** Parameters keep the order in which they are added, except that a capture may be added late. */
  addParameter(info: ParameterInfo): Parameter {
    const parameter = new Parameter(info);
    const { parameters } = this.function;
    const position = parameter.isCaptured
      ? parameters.findLastIndex(({ isCaptured }) => isCaptured) + 1
      : parameters.length;
    parameters.splice(position, 0, parameter);
    if (parameter.variable) this.#typeParameters.set(parameter.variable, parameter);
    return parameter;
  }

  addTypeParameter(variable: TypeVariable, isCaptured = false): Parameter {
    return this.addParameter({
      role: 'type',
      name: variable.name,
      type: this.types.type,
      variable,
      isCaptured,
    });
  }

  newVariable(name: string | undefined, type: Type): Variable {
    return new Variable(name, type);
  }

  /** A variable that was never written holds `null`. */
  read(variable: Variable): Value {
    return this.#block ? this.#variables.read(variable, this.#block) : this.module.constants.null;
  }

  write(variable: Variable, value: Value): void {
    checkValue('b.write', 'the value', value);
    if (this.#block) this.#variables.write(variable, this.#block, this.named(variable.name, value));
  }

  /** Gives an instruction a name to be printed under, unless it has one. */
  named(name: string | undefined, value: Value): Value {
    if (value.kind === 'instruction') value.name ??= name;
    return value;
  }

  constant(value: Primitive): Value {
    return this.module.constants.primitive(value);
  }

  /** Adds an instruction that is neither a phi nor a terminator. `type` narrows the op's own. */
  emit<Data extends AnyData, In extends Inputs>(
    op: Op<Data, In>,
    data: NoInfer<Data>,
    inputs: NoInfer<Readonly<In>>,
    type?: Type,
  ): Value {
    if (!this.#block) return this.module.constants.null;
    checkOperation('b.emit', op, data, inputs);
    type ??= op.defaultType(data, this.types);
    const mayThrow = needsGuard(op.effects(data));
    const handler = mayThrow ? this.handler : undefined;
    // A guarded instruction must be the only one of its block that can throw or overflow.
    if (handler && this.#blockMayThrow) this.continueIn(this.newBlock());
    const instruction = this.#block.insert(new Instruction(op, data, inputs, type, this.span));
    this.#blockMayThrow ||= mayThrow;
    if (handler) {
      const next = this.newBlock();
      this.#terminate(Guard, [], [next, handler]);
      this.enter(next);
    }
    if (type.kind === 'Never') this.unreachable();
    return instruction;
  }

  call(target: IrFunction, inputs: Inputs, type: Type): Value {
    return this.emit(Call, { function: target }, inputs, type);
  }

  intrinsic(intrinsic: IntrinsicRow, inputs: Inputs, type?: Type): Value {
    if (!intrinsic?.effects)
      throw new TypeError(`${intrinsic} is not an intrinsic: pass a member of 'intrinsics'`);
    return this.emit(Intrinsic, { intrinsic }, inputs, type);
  }

  /** `value`, which the caller knows to have `type` here. It is refined unless its own type says as much. */
  refine(value: Value, type: Type): Value {
    const { types } = this;
    if (types.isSubtype(value.type, type)) return value;
    // A whole constant has the type `int`, and a `double` may hold it as it is.
    if (typeof primitiveOf(value) === 'number' && types.isSubtype(types.double, type)) return value;
    return this.named(
      value.kind === 'constant' ? undefined : value.name,
      this.emit(Refine, { type }, [value]),
    );
  }

  /** The run-time value of a type. Each call emits it anew; the passes share and fold. */
  typeValue(type: Type): Value {
    if (type.kind === 'Variable') return this.typeVariableValue(type.variable);
    const { template, variables } = templateOf(this.types, type);
    const inputs = variables.map((variable) => this.typeVariableValue(variable));
    return this.emit(TypeInfoExpression, { expressionKind: 'COMPLETE', template }, inputs);
  }

  /** What an allocation of `type` takes. */
  descriptor(type: InterfaceType): Value {
    const template = instanceTemplate(this.types, type.class);
    const inputs = type.arguments.map((argument) => this.typeValue(argument));
    return this.emit(TypeInfoExpression, { expressionKind: 'INSTANCE', template }, inputs);
  }

  /** A type parameter of the function, or else a read from its receiver. @internal */
  protected typeVariableValue(variable: TypeVariable): Value {
    const parameter = this.#typeParameters.get(variable);
    if (parameter) return parameter;
    const { receiver, name } = this.function;
    if (!receiver || !variable.owner) return fault(`${name} has no value for '${variable.name}'`);
    return this.named(variable.name, this.emit(TypeInfoReadVariable, { variable }, [receiver]));
  }

  newBlock(): Block {
    return this.function.newBlock();
  }

  /** Goes on in a block whose predecessors are all known, which seals it. The last block must have ended. */
  enter(block: Block): void {
    if (this.#block) fault(`a block of ${this.function.name} was left without an end`);
    this.#block = block.predecessors.length > 0 ? block : undefined;
    this.#blockMayThrow = false;
  }

  /** Jumps to a block, as the last of its predecessors, and enters it. */
  continueIn(block: Block): void {
    this.jump(block);
    this.enter(block);
  }

  /** Goes on in a new block that later code may jump back to. */
  enterLoop(): Block {
    const header = this.newBlock();
    this.#variables.leaveUnsealed(header);
    this.continueIn(header);
    return header;
  }

  /** Enters a block that has served as `handler`, and gives the exception. */
  enterHandler(handler: Block): Value {
    this.enter(handler);
    return this.emit(Catch, {}, []);
  }

  jump(target: Block): void {
    this.#terminate(Jump, [], [target]);
  }

  /** A constant condition gives a jump, so that `while (true)` has no way out. */
  branch(condition: Value, ifTrue: Block, ifFalse: Block): void {
    const known = primitiveOf(condition);
    if (known !== undefined || ifTrue === ifFalse) this.jump(known ? ifTrue : ifFalse);
    else this.#terminate(Branch, [condition], [ifTrue, ifFalse]);
  }

  return(value: Value = this.module.constants.null): void {
    this.#terminate(Return, [value], []);
  }

  unreachable(): void {
    this.#terminate(Unreachable, [], []);
  }

  /** `if (condition) then()`. */
  when(condition: Value, then: () => void): void {
    const [inside, after] = [this.newBlock(), this.newBlock()];
    this.branch(condition, inside, after);
    this.enter(inside);
    then();
    this.continueIn(after);
  }

  /** `if (!condition) then()`. */
  unless(condition: Value, then: () => void): void {
    const [inside, after] = [this.newBlock(), this.newBlock()];
    this.branch(condition, after, inside);
    this.enter(inside);
    then();
    this.continueIn(after);
  }

  /** `condition ? ifTrue() : ifFalse()`, a value of `type`. */
  choose(condition: Value, type: Type, ifTrue: () => Value, ifFalse: () => Value): Value {
    const [first, second, after] = [this.newBlock(), this.newBlock(), this.newBlock()];
    const result = this.newVariable(undefined, type);
    this.branch(condition, first, second);
    this.enter(first);
    this.write(result, ifTrue());
    this.jump(after);
    this.enter(second);
    this.write(result, ifFalse());
    this.continueIn(after);
    return this.read(result);
  }

  /** Returns `null` if the end is reachable, and places the phis. Nothing may be added afterwards. @internal */
  finish(): IrFunction {
    this.return();
    this.#variables.finish();
    return this.function;
  }

  #terminate<In extends Inputs>(
    op: Op<object, In>,
    inputs: Readonly<In>,
    successors: readonly Block[],
  ): void {
    const block = this.#block;
    if (!block) return;
    checkValues(`b.${op.name.toLowerCase()}`, inputs);
    block.insert(new Instruction(op, {}, inputs, this.types.void, this.span));
    for (const successor of successors) block.addSuccessor(successor);
    this.#block = undefined;
  }
}
