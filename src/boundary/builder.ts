/** What the generated functions are built with. */
import { FunctionBuilder } from '../ir/builder/index.ts';
import { freeName } from '../ir/builder/module-builder.ts';
import { type FunctionKind, IrFunction } from '../ir/function.ts';
import type { Value } from '../ir/instruction.ts';
import { intrinsics } from '../ir/intrinsics/index.ts';
import type { Module } from '../ir/module.ts';
import { Closure } from '../ir/ops/index.ts';
import type { TypeVariable } from '../ir/types/declarations.ts';
import { rawTuple } from '../ir/types/records.ts';
import type { Type } from '../ir/types/type.ts';
import { fault } from '../support/fault.ts';
import type { Span } from '../support/source.ts';
import type { Linker } from './model.ts';

export interface Header {
  readonly name: string;
  readonly kind?: FunctionKind;
  /** A foreign value if absent. */
  readonly resultType?: Type;
  readonly span?: Span | undefined;
}

/** Declares functions at once and builds them later, so that they may name one another in cycles. */
export class FunctionQueue {
  readonly module: Module;
  readonly linker: Linker;
  readonly #unbuilt = new Map<IrFunction, (b: AdapterBuilder) => void>();

  constructor(module: Module, linker: Linker) {
    this.module = module;
    this.linker = linker;
  }

  define({ name, kind = 'plain', resultType, span }: Header, build: (b: AdapterBuilder) => void): IrFunction {
    const { functions, types } = this.module;
    const unique = freeName(name, (each) => functions.has(each));
    const fn = new IrFunction(this.module, unique, kind, resultType ?? types.object);
    fn.span = span;
    fn.isHiddenInTraces = true;
    functions.set(unique, fn);
    this.#unbuilt.set(fn, build);
    return fn;
  }

  /** Tells whether there was anything to build. */
  buildAll(): boolean {
    const hasWork = this.#unbuilt.size > 0;
    for (const [fn, build] of this.#unbuilt) {
      this.#unbuilt.delete(fn);
      const b = new AdapterBuilder(this, fn);
      build(b);
      b.finish();
    }
    return hasWork;
  }
}

/**
 * An adapter gets its type arguments from many places: a receiver, the caller, a default. So it holds them as plain
 * values, which `bindType` names, and its static types mention no variable.
 */
export class AdapterBuilder extends FunctionBuilder {
  readonly #linker: Linker;
  readonly #typeValues = new Map<TypeVariable, Value>();

  constructor({ module, linker }: FunctionQueue, fn: IrFunction) {
    super(module, fn);
    this.#linker = linker;
  }

  bindType(variable: TypeVariable, value: Value): void {
    this.#typeValues.set(variable, value);
  }

  /** Adds a parameter for the value of each variable. A closure captures them. */
  addTypeValues(variables: readonly TypeVariable[]): void {
    for (const variable of variables)
      this.bindType(
        variable,
        this.addTypeParameter(this.types.newVariable('T'), this.function.kind !== 'plain'),
      );
  }

  addValue(name: string, type: Type = this.types.object, isCaptured = false): Value {
    return this.addParameter({ role: 'value', name, type, isCaptured });
  }

  typeValues(variables: readonly TypeVariable[]): Value[] {
    return variables.map((variable) => this.typeVariableValue(variable));
  }

  staticType(type: Type): Type {
    return staticTypeOf(this.module, this.#linker, type);
  }

  /** A string among the inputs stands for its constant. */
  run(name: keyof typeof intrinsics, ...inputs: (Value | string)[]): Value {
    return this.intrinsic(intrinsics[name], this.#values(inputs));
  }

  callLibrary(name: string, inputs: readonly (Value | string)[], type: Type = this.types.object): Value {
    const fn = this.#linker.function(name) ?? fault(`the core library has no function '${name}'`);
    return this.call(fn, this.#values(inputs), type);
  }

  /** A closure that only the boundary's own code calls, and that therefore needs no signature. */
  closure(fn: IrFunction, captures: readonly Value[] = []): Value {
    return this.emit(Closure, { function: fn }, [this.constant(null), ...captures]);
  }

  undefined(): Value {
    return this.run('foreign.undefined');
  }

  isUndefined(foreign: Value): Value {
    return this.run('foreign.strictEquals', foreign, this.undefined());
  }

  hasTypeOf(foreign: Value, word: string): Value {
    return this.run('identical', this.run('foreign.typeOf', foreign), word);
  }

  /** Unless the condition holds, JavaScript gets a `TypeError`: "`place` must be `expected`, but is ...". */
  demand(condition: Value, foreign: Value, place: Value | string, expected: string): void {
    this.unless(condition, () => {
      this.run('boundary.refuse', foreign, place, expected);
      this.unreachable();
    });
  }

  override typeValue(type: Type): Value {
    return super.typeValue(this.#linker.reified(type));
  }

  protected override typeVariableValue(variable: TypeVariable): Value {
    return (
      this.#typeValues.get(variable) ?? fault(`${this.function.name} has no value for '${variable.name}'`)
    );
  }

  #values(inputs: readonly (Value | string)[]): Value[] {
    return inputs.map((input) => (typeof input === 'string' ? this.constant(input) : input));
  }
}

/** A supertype that mentions no variable. */
export function staticTypeOf({ types }: Module, linker: Linker, written: Type): Type {
  const type = linker.reified(written);
  if (!type.hasVariables) return type;
  if (type.kind === 'Interface') return types.rawType(type.class);
  if (type.kind === 'Tuple') return rawTuple(types, type);
  return type.kind === 'Signature' ? types.function : types.dynamic;
}
