import { formatType } from '../../ir/types/format.ts';
import { type Substitution, substitute } from '../../ir/types/substitution.ts';
import { byName, type Type } from '../../ir/types/type.ts';
import type { Span } from '../../support/source.ts';
import type { Declarations } from '../declarations/declarations.ts';
import type { LanguageVersion } from '../syntax/language-version.ts';
import type {
  DynamicCall,
  Equals,
  Expression,
  InstanceCall,
  Let,
  LocalVariable,
  NullGuard,
  RecordLiteral,
} from '../tree/index.ts';
import { type ConstantValue, primitiveValue } from '../tree/values.ts';
import { memberName, refuse } from './constness.ts';
import { fail, failQuietly } from './failure.ts';
import { applyOperator, concatenate, interpolatedText } from './operators.ts';
import type { ConstantPool } from './pool.ts';
import { describeValue, hasPrimitiveEquality, identityOf, isInstanceOf, typeOfValue } from './properties.ts';

/** Evaluates expressions of constant form, under the parameters and type arguments of one constructor call. */
export class Frame {
  readonly locals = new Map<LocalVariable, ConstantValue>();
  /** Of the library in which the whole constant is written. */
  readonly version: LanguageVersion;
  readonly #declarations: Declarations;
  readonly #pool: ConstantPool;
  readonly #substitution: Substitution;

  constructor(
    declarations: Declarations,
    pool: ConstantPool,
    version: LanguageVersion,
    substitution: Substitution = new Map(),
  ) {
    this.#declarations = declarations;
    this.#pool = pool;
    this.version = version;
    this.#substitution = substitution;
  }

  /** `type` as a value has it: closed and reified. */
  close(type: Type): Type {
    return this.#declarations.reified(substitute(this.#declarations.types, type, this.#substitution));
  }

  evaluate(expression: Expression): ConstantValue {
    switch (expression.kind) {
      case 'Constant':
        return expression.value;
      case 'LocalGet':
        return this.locals.get(expression.variable) ?? refuse(expression);
      case 'TypeLiteral':
        return this.#pool.type(this.close(expression.denoted));
      case 'StaticTearOff':
        if (expression.type.kind !== 'Signature') failQuietly();
        return this.#pool.tearOff(expression.target, expression.alias, expression.type);
      case 'Instantiation': {
        const generic = this.evaluate(expression.operand);
        if (generic.kind !== 'tearOff') refuse(expression);
        return this.#pool.instantiation(
          generic,
          expression.typeArguments.map((type) => this.close(type)),
        );
      }
      case 'StaticCall': {
        const [a, b] = expression.arguments.map(({ value }) => identityOf(this.evaluate(value)));
        return primitiveValue(a === b);
      }
      case 'InstanceGet':
      case 'DynamicGet':
        return this.#length(this.evaluate(expression.receiver), expression.span);
      case 'InstanceCall':
      case 'DynamicCall':
        return this.#operate(expression);
      case 'Equals':
        return primitiveValue(this.#equals(expression));
      case 'IsNull':
        return primitiveValue(identityOf(this.evaluate(expression.operand)) === null);
      case 'Not':
        return primitiveValue(!this.holds(expression.operand));
      case 'Logical': {
        const holds = (operand: Expression): boolean => this.holds(operand);
        const { operator, operands } = expression;
        return primitiveValue(operator === '&&' ? operands.every(holds) : operands.some(holds));
      }
      case 'Conditional':
        return this.evaluate(
          expression.arms.find(({ condition }) => this.holds(condition))?.body ?? expression.otherwise,
        );
      case 'Let':
        return this.#let(expression);
      case 'NullGuard':
        return this.#nullGuard(expression);
      case 'Is':
        return primitiveValue(
          isInstanceOf(this.#declarations, this.evaluate(expression.operand), this.close(expression.tested)),
        );
      case 'As':
        return this.#cast(this.evaluate(expression.operand), this.close(expression.type), expression.span);
      case 'RecordLiteral':
        return this.#record(expression);
      case 'Interpolation':
        return concatenate(
          expression.parts.map((part) => this.#text(part)),
          expression.span,
        );
      default:
        return refuse(expression);
    }
  }

  holds(condition: Expression): boolean {
    const value = this.#cast(this.evaluate(condition), this.#declarations.types.bool, condition.span);
    return identityOf(value) === true;
  }

  #describe(value: ConstantValue): string {
    return describeValue(this.#declarations, value);
  }

  #record({ fields }: RecordLiteral): ConstantValue {
    const declarations = this.#declarations;
    const evaluated = fields.map(({ name = '', value: written }) => {
      const value = this.evaluate(written);
      return { name, value, type: typeOfValue(declarations, value) };
    });
    const positional = evaluated.filter(({ name }) => name === '');
    const named = evaluated.filter(({ name }) => name !== '').sort(byName);
    const shape = declarations.types.tuple(
      positional.map(({ type }) => type),
      named.map(({ name, type }) => ({ name, type })),
    );
    return this.#pool.record(
      shape,
      [...positional, ...named].map(({ value }) => value),
    );
  }

  #let(expression: Let): ConstantValue {
    for (const statement of expression.statements) {
      if (statement.kind !== 'Declare' || !statement.value) refuse(expression);
      this.locals.set(statement.variable, this.evaluate(statement.value));
    }
    return this.evaluate(expression.value);
  }

  #nullGuard({ guards, value }: NullGuard): ConstantValue {
    for (const guard of guards) {
      const receiver = this.evaluate(guard.value);
      if (identityOf(receiver) === null) return receiver;
      this.locals.set(guard.variable, receiver);
    }
    return this.evaluate(value);
  }

  #length(receiver: ConstantValue, span: Span): ConstantValue {
    if (receiver.kind === 'primitive' && typeof receiver.value === 'string')
      return primitiveValue(receiver.value.length);
    fail(
      'not-constant',
      span,
      `only the length of a string is constant, not that of ${this.#describe(receiver)}`,
    );
  }

  #operate(call: InstanceCall | DynamicCall): ConstantValue {
    const name = memberName(call);
    const operands = [call.receiver, ...call.arguments.map(({ value }) => value)].map((operand) =>
      this.evaluate(operand),
    );
    const arePrimitive = operands.every((operand) => operand.kind === 'primitive');
    const result = arePrimitive ? applyOperator(name, operands, call.span) : undefined;
    if (result) return result;
    const described = operands.map((operand) => this.#describe(operand)).join(' and ');
    fail('not-constant', call.span, `a constant can't apply '${name.replace('unary', '')}' to ${described}`);
  }

  #equals(expression: Equals): boolean {
    const left = this.evaluate(expression.left);
    const right = identityOf(this.evaluate(expression.right));
    if (left.kind === 'primitive' || right === null) return identityOf(left) === right;
    if (!this.version.has('primitiveEquality')) {
      const { id, message, notes } = this.version.complaint('primitiveEquality');
      fail(id, expression.span, message, notes);
    }
    if (!hasPrimitiveEquality(this.#declarations, left, this.version)) {
      fail(
        'no-primitive-equality',
        expression.span,
        `a constant can't compare ${this.#describe(left)}, which overrides '==' or 'hashCode'`,
      );
    }
    return identityOf(left) === right;
  }

  #cast(value: ConstantValue, type: Type, span: Span): ConstantValue {
    if (isInstanceOf(this.#declarations, value, type)) return value;
    fail(
      'constant-throws',
      span,
      `this constant is ${this.#describe(value)}, which can't be cast to '${formatType(type)}'`,
    );
  }

  #text(part: Expression): string {
    const value = this.evaluate(part);
    if (value.kind === 'primitive') return interpolatedText(value);
    fail(
      'not-constant',
      part.span,
      `a constant string can include numbers, booleans, strings and null, but not ${this.#describe(value)}`,
    );
  }
}
