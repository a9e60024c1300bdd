/**
 * Evaluates constant expressions over the typed tree, and reports why one is not constant or would throw.
 *
 * The checker calls it from the inside out: a constant inside another has become a `Constant` node by then,
 * so only the root of an expression can create an object or a collection.
 */

import type { Type } from '../../ir/types/type.ts';
import type { Diagnostics } from '../../support/diagnostics.ts';
import type { Declarations } from '../declarations/declarations.ts';
import type { Library, PrefixElement } from '../declarations/elements.ts';
import { selectorName } from '../declarations/scope.ts';
import type { LanguageVersion } from '../syntax/language-version.ts';
import type { CheckedBodies, Expression, LocalVariable } from '../tree/index.ts';
import { type ConstantValue, primitiveValue } from '../tree/values.ts';
import { requireConstantForm, requireConstantRoot } from './constness.ts';
import { Construction } from './construction.ts';
import { ConstantFailure, fail } from './failure.ts';
import { Frame } from './frame.ts';
import { ConstantPool } from './pool.ts';
import { describeValue, hasPrimitiveEquality, identityOf, isInstanceOf } from './properties.ts';

export class ConstantEvaluator {
  readonly #declarations: Declarations;
  readonly #diagnostics: Diagnostics;
  readonly #pool: ConstantPool;
  readonly #construction: Construction;

  constructor(declarations: Declarations, bodies: CheckedBodies, diagnostics: Diagnostics) {
    this.#declarations = declarations;
    this.#diagnostics = diagnostics;
    this.#pool = new ConstantPool(declarations);
    this.#construction = new Construction(declarations, bodies, this.#pool);
  }

  /** The value of an expression in a constant context; nothing after an error. */
  evaluate(expression: Expression, version: LanguageVersion): ConstantValue | undefined {
    if (expression.kind === 'Constant') return expression.value;
    return this.#reporting(() => {
      requireConstantRoot(expression);
      return this.#evaluateRoot(expression, version);
    });
  }

  /** For an initializer of a const constructor, which may use its parameters and its class's type parameters. */
  checkPotentiallyConstant(
    expression: Expression,
    parameters: readonly LocalVariable[],
    version: LanguageVersion,
  ): void {
    this.#reporting(() =>
      requireConstantForm(expression, { variables: new Set(parameters), typeVariables: true, version }),
    );
  }

  /** For a field's initializer in a class with a const constructor, and for a branch that is not taken. */
  checkConstantForm(expression: Expression): void {
    this.#reporting(() => requireConstantForm(expression, { variables: new Set(), typeVariables: false }));
  }

  /** `#name`, as `library` means it. */
  symbol(name: string, library: Library): ConstantValue {
    const { thisType, fields } = this.#declarations.platformClass('_Symbol');
    const text = primitiveValue(name.includes('.') ? name : selectorName(name, library));
    return this.#pool.instance(thisType, new Map(fields.map((field) => [field, text])));
  }

  /** The object that knows whether a deferred import is loaded. */
  deferredImport({ name, library }: PrefixElement): ConstantValue {
    const { thisType, fields } = this.#declarations.platformClass('_DeferredImport');
    const values: Record<string, string> = { _prefix: name, _library: library.privateKey };
    return this.#pool.instance(
      thisType,
      new Map(fields.map((field) => [field, primitiveValue(values[field.name] ?? false)])),
    );
  }

  hasPrimitiveEquality(value: ConstantValue, version: LanguageVersion): boolean {
    return hasPrimitiveEquality(this.#declarations, value, version);
  }

  isInstanceOf(value: ConstantValue, type: Type): boolean {
    return isInstanceOf(this.#declarations, value, type);
  }

  #evaluateRoot(root: Expression, version: LanguageVersion): ConstantValue {
    const frame = new Frame(this.#declarations, this.#pool, version);
    switch (root.kind) {
      case 'New':
        return this.#construction.construct(root, frame);
      case 'ListLiteral':
        return this.#pool.collection(
          'list',
          frame.close(root.elementType),
          root.elements.map((element) => frame.evaluate(element)),
        );
      case 'SetLiteral':
        return this.#pool.collection(
          'set',
          frame.close(root.elementType),
          this.#distinct(root.elements, frame, 'element of a constant set'),
        );
      case 'MapLiteral': {
        const keys = this.#distinct(
          root.entries.map(({ key }) => key),
          frame,
          'key of a constant map',
        );
        const values = root.entries.map(({ value }) => frame.evaluate(value));
        return this.#pool.map(frame.close(root.keyType), frame.close(root.valueType), keys, values);
      }
      default:
        return frame.evaluate(root);
    }
  }

  #distinct(expressions: readonly Expression[], frame: Frame, role: string): ConstantValue[] {
    const seen = new Map<unknown, Expression>();
    return expressions.map((expression) => {
      const value = frame.evaluate(expression);
      if (!this.hasPrimitiveEquality(value, frame.version)) {
        const described = describeValue(this.#declarations, value);
        fail(
          'no-primitive-equality',
          expression.span,
          `this ${role} is ${described}, which has its own '==' or 'hashCode'`,
        );
      }
      const earlier = seen.get(identityOf(value));
      if (earlier) {
        fail('duplicate-constant', expression.span, `this ${role} is there already`, [
          { message: 'it first appears here', span: earlier.span },
        ]);
      }
      seen.set(identityOf(value), expression);
      return value;
    });
  }

  #reporting<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (thrown) {
      if (!(thrown instanceof ConstantFailure)) throw thrown;
      if (thrown.problem) this.#diagnostics.add({ severity: 'error', ...thrown.problem });
      return undefined;
    }
  }
}
