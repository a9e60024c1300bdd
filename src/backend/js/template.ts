import { fault } from '../../support/fault.ts';
import { type BinaryOperator, Effect, type Expression, type Member, PRECEDENCE, Variable } from './ast.ts';
import { literal, name } from './build.ts';
import { mapOperands } from './walk.ts';

const TOKEN = /[\w$]+(?:(?<=\b\d+)\.\d+)?|"[^"\\]*"|'[^'\\]*'|>>>|[=!]==|<<|>>|[<>]=|&&|\|\||\?\?|\S/g;
const KEYWORDS: ReadonlyMap<string, Expression> = new Map(
  [null, true, false, undefined].map((value) => [`${value}`, literal(value)]),
);

/** The JavaScript of an intrinsic, parsed. */
export class Template {
  readonly #text: string;
  readonly #tokens: string[];
  readonly #effect: Effect;
  readonly #resolve: (word: string) => Expression;
  readonly #operands = new Map<Variable, number>();
  readonly #root: Expression;

  /** `effect` is that of the whole, and `resolve` gives a free name its meaning. */
  constructor(text: string, effect: Effect, resolve: (word: string) => Expression) {
    this.#text = text;
    this.#tokens = (text.match(TOKEN) ?? []).toReversed();
    this.#effect = effect;
    this.#resolve = resolve;
    this.#root = this.#assignment();
    if (this.#tokens.length > 0) this.#fail();
  }

  /** The operands are names and literals, which may be repeated or reordered freely. */
  fill(operands: readonly Expression[]): Expression {
    const visit = (node: Expression): Expression =>
      node.kind === 'name'
        ? (operands[this.#operands.get(node.variable) ?? -1] ?? node)
        : mapOperands(node, visit);
    return visit(this.#root);
  }

  #assignment(): Expression {
    const left = this.#binary(0);
    if (this.#take('?')) {
      const yes = this.#assignment();
      this.#expect(':');
      return { kind: 'conditional', test: left, yes, no: this.#assignment() };
    }
    if (left.kind !== 'member' || !this.#take('=')) return left;
    return { kind: 'store', target: left, value: this.#assignment() };
  }

  #binary(least: number): Expression {
    let left = this.#unary();
    for (
      let next = this.#tokens.at(-1);
      isOperator(next) && PRECEDENCE[next] > least;
      next = this.#tokens.at(-1)
    ) {
      this.#tokens.pop();
      left = { kind: 'binary', operator: next, left, right: this.#binary(PRECEDENCE[next]) };
    }
    return left;
  }

  #unary(): Expression {
    for (const operator of ['!', '-', '~', 'typeof'] as const) {
      if (this.#take(operator)) return { kind: 'unary', operator, operand: this.#unary() };
    }
    let node = this.#primary();
    for (;;) {
      if (this.#take('('))
        node = { kind: 'call', callee: node, inputs: this.#list(')'), effect: this.#effect };
      else if (this.#take('.')) node = this.#member(node, literal(this.#tokens.pop()));
      else if (this.#take('[')) node = { ...this.#member(node, this.#closedBy(']')), isComputed: true };
      else return node;
    }
  }

  #member(object: Expression, property: Expression): Member {
    const isBuiltIn = this.#tokens.at(-1) === '(' && property.kind === 'literal';
    return { kind: 'member', object, property, effect: isBuiltIn ? Effect.none : this.#effect };
  }

  #primary(): Expression {
    const token = this.#tokens.pop() ?? this.#fail();
    if (token === '(') return this.#closedBy(')');
    if (token === '[') return { kind: 'array', inputs: this.#list(']') };
    if (token === '{' && this.#take('}')) return { kind: 'object', keys: [], inputs: [] };
    if (token === 'new') {
      const callee = this.#primary();
      this.#expect('(');
      return { kind: 'new', callee, inputs: this.#list(')'), effect: this.#effect };
    }
    if (/^\d/.test(token)) return literal(Number(token));
    if (/^["']./.test(token)) return literal(token.slice(1, -1));
    if (!/^\$\d+$/.test(token))
      return KEYWORDS.get(token) ?? (/^\w/.test(token) ? this.#resolve(token) : this.#fail());
    const operand = new Variable(token);
    this.#operands.set(operand, Number(token.slice(1)));
    return name(operand);
  }

  #closedBy(close: string): Expression {
    const inner = this.#assignment();
    this.#expect(close);
    return inner;
  }

  #list(close: string): Expression[] {
    const items: Expression[] = [];
    while (!this.#take(close)) {
      if (items.length > 0) this.#expect(',');
      items.push(this.#assignment());
    }
    return items;
  }

  #take(token: string): boolean {
    return this.#tokens.at(-1) === token && this.#tokens.pop() === token;
  }

  #expect(token: string): void {
    if (!this.#take(token)) this.#fail();
  }

  #fail(): never {
    return fault(`cannot read the intrinsic's JavaScript '${this.#text}'`);
  }
}

function isOperator(token: string | undefined): token is BinaryOperator {
  return token !== undefined && Object.hasOwn(PRECEDENCE, token);
}
