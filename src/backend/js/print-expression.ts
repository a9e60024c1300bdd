import type { Primitive } from '../../ir/constants.ts';
import { fault } from '../../support/fault.ts';
import { type Binary, type Callable, type Expression, PRECEDENCE, type Variable } from './ast.ts';
import { isLiteral } from './build.ts';
import type { Marks } from './marks.ts';
import { isIdentifier } from './names.ts';

const ASSIGNMENT = 1;
const CONDITIONAL = 2;
const UNARY = 14;
const POSTFIX = 15;

/** `??` may not be mixed with `&&` or `||`, and few readers know how the bit operators rank. */
const OBSCURE: ReadonlySet<string> = new Set(['??', '&', '|', '^', '<<', '>>', '>>>']);

export function nameOf(variable: Variable): string {
  return (variable.storage ?? variable).name ?? fault(`'${variable.hint}' is used where it is not declared`);
}

/** Writes expressions with the parentheses that JavaScript needs, and a few that readers do. */
export class ExpressionPrinter {
  readonly #printArrow: (callable: Callable) => string;
  readonly #marks: Marks | undefined;

  constructor(printArrow: (callable: Callable) => string, marks: Marks | undefined) {
    this.#marks = marks;
    this.#printArrow = printArrow;
  }

  print(expression: Expression, least = ASSIGNMENT): string {
    const bare = this.#bare(expression);
    const text = this.#marks?.around(bare, expression.span) ?? bare;
    return precedenceOf(expression) < least ? `(${text})` : text;
  }

  /** `target = value`, or a shorter form such as `target++`. */
  assignment(target: Expression, value: Expression): string {
    const text = this.print(target);
    if (
      value.kind === 'binary' &&
      isSamePlace(target, value.left) &&
      /^([-+*/%&|^]|<<|>>>?)$/.test(value.operator)
    ) {
      const { operator, right } = value;
      const isCounter = target.kind === 'name' && target.variable.holds === 'number';
      const isStep = isCounter && (operator === '+' || operator === '-') && isLiteral(right, 1);
      return isStep ? `${text}${operator}${operator}` : `${text} ${operator}= ${this.print(right)}`;
    }
    return `${text} = ${this.print(value)}`;
  }

  #bare(expression: Expression): string {
    switch (expression.kind) {
      case 'name':
        return nameOf(expression.variable);
      case 'literal':
        return literalText(expression.value);
      case 'unary': {
        const operand = this.print(expression.operand, UNARY);
        if (expression.operator === 'typeof') return `typeof ${operand}`;
        const isNegative = (this.#marks?.strip(operand) ?? operand).startsWith('-');
        return expression.operator + (isNegative ? `(${operand})` : operand);
      }
      case 'binary':
        return this.#binary(expression);
      case 'conditional': {
        const { test, yes, no } = expression;
        return `${this.print(test, CONDITIONAL + 1)} ? ${this.print(yes, CONDITIONAL + 1)} : ${this.print(no)}`;
      }
      case 'member': {
        const { object, property } = expression;
        const isNumber = object.kind === 'literal' && typeof object.value === 'number';
        const text = this.print(object, isNumber ? POSTFIX + 1 : POSTFIX);
        const key = property.kind === 'literal' ? property.value : undefined;
        return typeof key === 'string' && isIdentifier(key) && !expression.isComputed
          ? `${text}.${key}`
          : `${text}[${this.print(property)}]`;
      }
      case 'store':
        return `${this.print(expression.target)} = ${this.print(expression.value)}`;
      case 'call': {
        // An engine places a call at the name before its parenthesis, so that name has the call's span.
        const { callee, inputs } = expression;
        return `${callee.kind === 'member' ? this.#bare(callee) : this.print(callee, POSTFIX)}(${this.#list(inputs)})`;
      }
      case 'new': {
        // In `new f().g()`, the first parentheses would be taken for those of `new`.
        let start = expression.callee;
        while (start.kind === 'member') start = start.object;
        const callee = this.print(expression.callee, start.kind === 'call' ? POSTFIX + 1 : POSTFIX);
        return `new ${callee}(${this.#list(expression.inputs)})`;
      }
      case 'yield':
        return `yield ${this.#list(expression.inputs)}`.trimEnd();
      case 'array':
        return `[${this.#list(expression.inputs)}]`;
      case 'object': {
        const entries = expression.inputs.map(
          (input, index) => `${expression.keys[index]}: ${this.print(input)}`,
        );
        return `{ ${entries.join(', ')} }`;
      }
      case 'arrow':
        return this.#printArrow(expression.callable);
    }
  }

  #binary({ operator, left, right }: Binary): string {
    const own = PRECEDENCE[operator];
    const isObscure = OBSCURE.has(operator);
    const least = (operand: Expression, usual: number): number => {
      if (operand.kind !== 'binary' || operand.operator === operator) return usual;
      return isObscure || OBSCURE.has(operand.operator) ? UNARY : usual;
    };
    return `${this.print(left, least(left, own))} ${operator} ${maskText(operator, right) ?? this.print(right, least(right, own + 1))}`;
  }

  #list(items: readonly Expression[]): string {
    return items.map((item) => this.print(item)).join(', ');
  }
}

function maskText(operator: string, operand: Expression): string | undefined {
  if (operand.kind !== 'literal' || !['&', '|', '^'].includes(operator)) return undefined;
  const { value } = operand;
  return typeof value === 'number' && Number.isSafeInteger(value) && value >= 255
    ? `0x${value.toString(16)}`
    : undefined;
}

function precedenceOf(expression: Expression): number {
  switch (expression.kind) {
    case 'arrow':
    case 'yield':
    case 'store':
      return ASSIGNMENT;
    case 'conditional':
      return CONDITIONAL;
    case 'binary':
      return PRECEDENCE[expression.operator];
    case 'unary':
      return UNARY;
    case 'literal':
      return typeof expression.value === 'number' && literalText(expression.value).startsWith('-')
        ? UNARY
        : POSTFIX;
    default:
      return POSTFIX;
  }
}

/** Whether both name the same variable, or the same property of one. */
function isSamePlace(a: Expression, b: Expression): boolean {
  const isSameAtom = (x: Expression, y: Expression): boolean =>
    x.kind === 'name'
      ? y.kind === 'name' && x.variable === y.variable
      : x.kind === 'literal' && isLiteral(y, x.value);
  if (a.kind !== 'member' || b.kind !== 'member') return isSameAtom(a, b);
  return isSameAtom(a.object, b.object) && isSameAtom(a.property, b.property);
}

export function literalText(value: Primitive | undefined): string {
  if (typeof value !== 'string') return Object.is(value, -0) ? '-0' : `${value}`;
  // Escaped, a string survives any encoding, and cannot end the `<script>` that holds it.
  return JSON.stringify(value).replaceAll(
    /[^ -~]|<(?=[/!])/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
