import { FunctionBuilder, type Variable } from '../../ir/builder/index.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Parameter, ParameterInfo, Value } from '../../ir/instruction.ts';
import { languageIntrinsics } from '../../ir/intrinsics/language.ts';
import type { AnyData, Inputs, Op } from '../../ir/ops/op.ts';
import type { TypeVariable } from '../../ir/types/declarations.ts';
import { substitute } from '../../ir/types/substitution.ts';
import type { InterfaceType, Type } from '../../ir/types/type.ts';
import { containsExtensionType } from '../../ir/types/type.ts';
import { at, fault } from '../../support/fault.ts';
import type { NoInfer } from '../../support/no-infer.ts';
import type { ClassElement, MemberElement } from '../declarations/elements.ts';
import type { Coroutine } from '../tree/index.ts';
import { Locals } from './locals.ts';
import type { Program } from './program.ts';
import { typesOf } from './signatures.ts';
import { Exits } from './statements/exits.ts';

/**
 * The builder of one function of a Dart program. A closure captures what it needs of its `outer`
 * function on first use.
 *
 * Code is not always lowered under the type variables it was written with: a constructor has its own
 * copies of the class's and runs its superclasses' initializers, and a mixin's code serves each of its
 * applications. Every type that is given to a `Body` is therefore taken as written, and renamed here.
 * Extension types give way to their representations in the same step.
 */
export class Body extends FunctionBuilder {
  readonly program: Program;
  readonly outer: Body | undefined;
  readonly locals: Locals = new Locals(this);
  readonly exits: Exits = new Exits(this);
  /** The exceptions of the enclosing catch clauses, innermost last. */
  readonly caught: Value[] = [];
  /** For each value that came from JavaScript, the foreign one that it was. */
  readonly foreignOrigins = new Map<Value, Value>();
  /** How many anonymous closures it has made. */
  closureCount = 0;
  /** The mixin application for which a mixin's code is being lowered. */
  application: ClassElement | undefined;
  /** In the body of a coroutine: the library's object that runs it, and takes what it yields or returns. */
  driver: { readonly marker: Coroutine['marker']; readonly value: Value } | undefined = undefined;
  /** For each captured parameter, the code that gives its value in `outer`. */
  readonly #captures = new Map<Parameter, (outer: Body) => Value>();
  readonly #renamed: Map<TypeVariable, Type>;

  constructor(program: Program, fn: IrFunction, outer?: Body) {
    super(program.module, fn);
    this.program = program;
    this.outer = outer;
    this.application = outer?.application;
    this.#renamed = new Map(outer ? outer.#renamed : []);
    if (outer) fn.outerVariables = outer.function.variablesInScope();
  }

  /** The receiver of `Object`'s members may be null. */
  addReceiver(cls: ClassElement, isCaptured = false): Parameter {
    const type = cls.superclass ? cls.thisType : this.types.nullableObject;
    return this.addParameter({ role: 'receiver', name: 'this', type, isCaptured });
  }

  /** Adds the type parameters of a function, a closure or a constructor. */
  addTypeParameters(variables: readonly TypeVariable[]): void {
    const needsCopies =
      this.#renamed.size > 0 || variables.some(({ owner, bound }) => owner || containsExtensionType(bound));
    if (!needsCopies) {
      for (const variable of variables) this.addTypeParameter(variable);
      return;
    }
    for (const [index, copy] of this.addUnboundedTypeParameters(variables).entries()) {
      copy.bound = this.#rename(at(variables, index).bound);
    }
  }

  /** For code that checks the bounds, and so must not let a pass assume them. */
  addUnboundedTypeParameters(variables: readonly TypeVariable[]): TypeVariable[] {
    return variables.map((variable) => {
      const copy = this.types.newVariable(variable.name);
      this.#renamed.set(variable, copy.type);
      this.addTypeParameter(copy);
      return copy;
    });
  }

  /** From now on each variable stands for the type in its position. */
  bindTypeVariables(variables: readonly TypeVariable[], typeArguments: readonly Type[]): void {
    for (const [index, variable] of variables.entries()) {
      this.#renamed.set(variable, this.#rename(at(typeArguments, index)));
    }
  }

  /** If `member` is a mixin's copy, the code that follows is its origin's. Add its type parameters first. */
  enterMember(member: MemberElement): void {
    const { origin, owner } = member;
    if (!origin || !owner?.mixin) return;
    this.application = owner;
    this.bindTypeVariables(owner.mixin.class.typeParameters, owner.mixin.arguments);
    if (origin.kind === 'variable' || member.kind === 'variable') return;
    this.bindTypeVariables(origin.typeParameters, typesOf(member.typeParameters));
  }

  thisValue(): Value {
    const { receiver, name } = this.function;
    if (receiver) return receiver;
    const { type } = this.outer?.thisValue() ?? fault(`${name} has no receiver`);
    return this.capture({ role: 'receiver', name: 'this', type }, (outer) => outer.thisValue());
  }

  /** A plain function is called with what a closure would capture. */
  capture(info: ParameterInfo, valueIn: (outer: Body) => Value): Parameter {
    const parameter = this.addParameter({ ...info, isCaptured: this.function.kind !== 'plain' });
    this.#captures.set(parameter, valueIn);
    return parameter;
  }

  /** Emits, in the function that makes this closure, the value of each capture. */
  capturedValues(outer: Body): Value[] {
    return this.function.parameters.flatMap((parameter) => this.#captures.get(parameter)?.(outer) ?? []);
  }

  identical(left: Value, right: Value): Value {
    return this.intrinsic(languageIntrinsics.identical, [left, right]);
  }

  isNull(value: Value): Value {
    return this.identical(value, this.module.constants.null);
  }

  override addParameter(info: ParameterInfo): Parameter {
    return super.addParameter({ ...info, type: this.#rename(info.type) });
  }

  override newVariable(name: string | undefined, type: Type): Variable {
    return super.newVariable(name, this.#rename(type));
  }

  override emit<Data extends AnyData, In extends Inputs>(
    op: Op<Data, In>,
    data: NoInfer<Data>,
    inputs: NoInfer<Readonly<In>>,
    type?: Type,
  ): Value {
    if (this.isReachable) this.program.noteOperation(op, data);
    return super.emit(op, data, inputs, type && this.#rename(type));
  }

  override refine(value: Value, type: Type): Value {
    return super.refine(value, this.#rename(type));
  }

  override typeValue(type: Type): Value {
    return super.typeValue(this.#rename(type));
  }

  override descriptor(type: InterfaceType): Value {
    const typeArguments = type.arguments.map((argument) => this.#rename(argument));
    return super.descriptor(this.types.interface(type.class, typeArguments));
  }

  override finish(): IrFunction {
    const fn = this.function;
    fn.resultType = this.#rename(fn.resultType);
    fn.outerVariables = fn.outerVariables.filter((variable) => !this.#hasValueFor(variable));
    return super.finish();
  }

  protected override typeVariableValue(variable: TypeVariable): Value {
    if (this.outer && !this.#hasValueFor(variable)) {
      if (variable.owner) this.thisValue();
      else {
        const info = { role: 'type', name: variable.name, type: this.types.type, variable } as const;
        this.capture(info, (outer) => outer.typeValue(variable.type));
      }
    }
    return super.typeVariableValue(variable);
  }

  #hasValueFor(variable: TypeVariable): boolean {
    const { receiver, parameters } = this.function;
    return variable.owner ? receiver !== undefined : parameters.some((own) => own.variable === variable);
  }

  /** The new variables are never renamed themselves, so doing this twice does no harm. */
  #rename(type: Type): Type {
    return this.program.declarations.reified(substitute(this.types, type, this.#renamed));
  }
}
