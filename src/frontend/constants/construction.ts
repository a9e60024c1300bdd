/** Runs const constructors: redirections, default values, initializers and asserts, up the superclass chain. */

import { bind, substitute } from '../../ir/types/substitution.ts';
import type { InterfaceType, Type } from '../../ir/types/type.ts';
import type { Declarations } from '../declarations/declarations.ts';
import type { ClassElement, ConstructorElement, VariableElement } from '../declarations/elements.ts';
import type { LanguageVersion } from '../syntax/language-version.ts';
import type {
  Assert,
  CheckedBodies,
  ConstructorCall,
  Expression,
  FunctionBody,
  GenerativeConstructor,
} from '../tree/index.ts';
import { type ConstantValue, primitiveValue } from '../tree/values.ts';
import { requireConstantForm } from './constness.ts';
import { readEnvironment, readsEnvironment } from './environment.ts';
import { ConstantFailure, fail, failQuietly } from './failure.ts';
import { Frame } from './frame.ts';
import type { ConstantPool } from './pool.ts';

/** A call of a constructor with its arguments evaluated. */
interface Invocation {
  readonly target: ConstructorElement;
  readonly typeArguments: readonly Type[];
  readonly arguments: readonly { readonly name: string | undefined; readonly value: ConstantValue }[];
}

type Fields = Map<VariableElement, ConstantValue>;

export class Construction {
  readonly #declarations: Declarations;
  readonly #bodies: CheckedBodies;
  readonly #pool: ConstantPool;
  /** By the offset of each one's name. */
  readonly #enumValues = new Map<ClassElement, ReadonlyMap<number, VariableElement>>();

  constructor(declarations: Declarations, bodies: CheckedBodies, pool: ConstantPool) {
    this.#declarations = declarations;
    this.#bodies = bodies;
    this.#pool = pool;
  }

  construct(call: ConstructorCall, caller: Frame): ConstantValue {
    const invocation = evaluateCall(call, caller);
    try {
      return this.#run(invocation, this.#enumFields(call), caller.version);
    } catch (thrown) {
      // The constructor may be fine with other arguments, so the call takes the blame.
      if (!(thrown instanceof ConstantFailure) || !thrown.problem) throw thrown;
      const { id, message, span } = thrown.problem;
      fail(id, call.span, `this constant can't be created: ${message}`, [{ message: 'it fails here', span }]);
    }
  }

  /** A value of an enum starts out with its index and its name. It is known by the place of its call. */
  #enumFields({ target, span }: ConstructorCall): Fields {
    const { owner } = target;
    if (owner.form !== 'enum' || target.isFactory) return new Map();
    const values =
      this.#enumValues.get(owner) ?? new Map(owner.enumValues.map((own) => [own.span.start, own]));
    this.#enumValues.set(owner, values);
    const value = values.get(span.start) ?? failQuietly();
    const { fields } = this.#declarations.platformClass('_Enum');
    return new Map(
      fields.map((field) => [
        field,
        primitiveValue(field.name === 'index' ? (value.enumIndex ?? 0) : value.name),
      ]),
    );
  }

  #run(first: Invocation, fields: Fields, version: LanguageVersion): ConstantValue {
    const { types } = this.#declarations;
    let instanceType: InterfaceType | undefined;
    for (let next: Invocation | undefined = first; next; ) {
      const invocation: Invocation = next;
      const { target, typeArguments } = invocation;
      if (!target.isConst) failQuietly();
      const body = this.#bodies.constructorBody(target);
      if (body.kind === 'FunctionBody') {
        return readsEnvironment(target) ? this.#readEnvironment(invocation, body) : failQuietly();
      }
      const substitution = bind(target.owner.typeParameters, typeArguments);
      if (body.kind === 'RedirectingFactory') {
        const passed = body.typeArguments.map((type) =>
          this.#declarations.reified(substitute(types, type, substitution)),
        );
        next = { ...invocation, target: body.target, typeArguments: passed };
        continue;
      }
      instanceType ??= types.interface(target.owner.def, typeArguments);
      const frame = new Frame(this.#declarations, this.#pool, version, substitution);
      if (!body.redirects) this.#initializeDeclaredFields(target, frame, fields);
      next = runGenerative(invocation, body, frame, fields);
    }
    if (!instanceType) failQuietly();
    const { representation } = this.#declarations.classOf(instanceType.class);
    return representation
      ? (fields.get(representation) ?? failQuietly())
      : this.#pool.instance(instanceType, fields);
  }

  #readEnvironment({ target, arguments: given }: Invocation, { parameters }: FunctionBody): ConstantValue {
    const key = given.find(({ name }) => name === undefined)?.value;
    if (key?.kind !== 'primitive' || typeof key.value !== 'string') failQuietly();
    return (
      readEnvironment(this.#declarations.environment, target, key.value) ??
      given.find(({ name }) => name !== undefined)?.value ??
      parameters[1]?.defaultValue ??
      failQuietly()
    );
  }

  #initializeDeclaredFields({ owner }: ConstructorElement, frame: Frame, fields: Fields): void {
    for (const field of owner.fields) {
      const initializer = this.#bodies.initializer(field);
      if (initializer) requireCheckedForm([initializer], frame);
      fields.set(field, initializer ? frame.evaluate(initializer) : primitiveValue(null));
    }
  }
}

function evaluateCall(
  { target, typeArguments, arguments: written }: ConstructorCall,
  frame: Frame,
): Invocation {
  return {
    target,
    typeArguments: typeArguments.map((type) => frame.close(type)),
    arguments: written.map(({ name, value }) => ({ name, value: frame.evaluate(value) })),
  };
}

/** Gives the call of the next constructor, if there is one. */
function runGenerative(
  invocation: Invocation,
  body: GenerativeConstructor,
  frame: Frame,
  fields: Fields,
): Invocation | undefined {
  const positional = invocation.arguments.filter(({ name }) => name === undefined);
  for (const [index, parameter] of body.parameters.entries()) {
    const declared = invocation.target.parameters[index];
    const passed = declared?.isNamed
      ? invocation.arguments.find(({ name }) => name === declared.name)
      : positional[index];
    if (!passed && declared?.isRequired) failQuietly();
    frame.locals.set(parameter.variable, passed?.value ?? parameter.defaultValue ?? primitiveValue(null));
  }
  requireCheckedForm(expressionsOf(body), frame);
  for (const initializer of body.initializers) {
    if (initializer.kind === 'Assert') runAssert(initializer, frame);
    else fields.set(initializer.field, frame.evaluate(initializer.value));
  }
  return body.next && evaluateCall(body.next, frame);
}

function expressionsOf({ initializers, next }: GenerativeConstructor): Expression[] {
  return [
    ...initializers.flatMap((initializer) =>
      initializer.kind === 'Assert'
        ? [initializer.condition, initializer.message ?? []].flat()
        : initializer.value,
    ),
    ...(next?.arguments.map(({ value }) => value) ?? []),
  ];
}

/** A mistake of form is reported where the constructor is checked, not again at each of its uses. */
function requireCheckedForm(expressions: readonly Expression[], frame: Frame): void {
  const allowance = { variables: new Set(frame.locals.keys()), typeVariables: true };
  try {
    for (const expression of expressions) requireConstantForm(expression, allowance);
  } catch (thrown) {
    throw thrown instanceof ConstantFailure ? new ConstantFailure(undefined) : thrown;
  }
}

/** The asserts of a constant run whether or not asserts are enabled. */
function runAssert({ condition, message, span }: Assert, frame: Frame): void {
  if (frame.holds(condition)) return;
  const value = message && frame.evaluate(message);
  const detail = value?.kind === 'primitive' && value.value !== null ? ` with '${value.value}'` : '';
  fail('constant-throws', span, `an assertion fails${detail}`);
}
