// Writes a module, and names its variables on the way: a local gets a name that nothing in scope has.
import { fault } from '../../support/fault.ts';
import type { Span } from '../../support/source.ts';
import type {
  Assign,
  Callable,
  Expression,
  If,
  Jump,
  Label,
  Loop,
  Parameter,
  Statement,
  Switch,
  TopLevel,
  Variable,
} from './ast.ts';
import { name } from './build.ts';
import type { Marks } from './marks.ts';
import { isIdentifier, NameScope, RESERVED_WORDS } from './names.ts';
import { ExpressionPrinter, literalText, nameOf } from './print-expression.ts';
import { spanOfStatement } from './spans.ts';
import { bodiesOf } from './walk.ts';

/** Each group is a paragraph. `reserved` are the fixed names that the module uses or may not hide. */
export function printModule(
  groups: readonly (readonly TopLevel[])[],
  reserved: Iterable<string>,
  marks?: Marks,
): string {
  const printer = new Printer(reserved, marks);
  for (const item of groups.flat()) {
    if (item.kind === 'function' || item.kind === 'class' || item.kind === 'assign')
      printer.declare(item.variable);
  }
  const paragraphs = groups.map((group) => group.map((item) => printer.topLevel(item)).join(''));
  return paragraphs.filter((paragraph) => paragraph !== '').join('\n');
}

class Printer {
  readonly #names: NameScope;
  readonly #labelScope = new NameScope(RESERVED_WORDS);
  readonly #marks: Marks | undefined;
  readonly #expressions: ExpressionPrinter;
  readonly #labels = new Map<Label, { readonly name: string; isUsed: boolean }>();
  #innermostLoop: Label | undefined = undefined;
  #indent = '';

  constructor(reserved: Iterable<string>, marks: Marks | undefined) {
    this.#marks = marks;
    this.#expressions = new ExpressionPrinter((callable) => this.#arrow(callable), marks);
    this.#names = new NameScope([...RESERVED_WORDS, ...reserved]);
  }

  declare(variable: Variable): string {
    variable.name ??= this.#names.fresh(variable.hint);
    return variable.name;
  }

  topLevel(item: TopLevel): string {
    switch (item.kind) {
      case 'function':
        return `${this.#function(`function${item.callable.isGenerator ? '*' : ''} ${nameOf(item.variable)}`, item.callable)}\n`;
      case 'class': {
        this.#indent = '  ';
        const methods = item.methods
          .map((method) => `  ${this.#function(`${method.isGetter ? 'get ' : ''}${method.name}`, method)}\n`)
          .join('');
        this.#indent = '';
        return `class ${nameOf(item.variable)} {${methods && '\n'}${methods}}\n`;
      }
      case 'export': {
        const own = nameOf(item.variable);
        const alias = isIdentifier(item.as) ? item.as : literalText(item.as);
        return `export { ${own === alias ? own : `${own} as ${alias}`} };\n`;
      }
      case 'verbatim':
        return `${item.text}\n`;
      default:
        return `${this.#statement(item)}\n`;
    }
  }

  #function(head: string, callable: Callable): string {
    const text = this.#names.within(
      () => `${head}${this.#parameters(callable)} ${this.#block(callable.body)}`,
    );
    return this.#marks?.aroundFunction(text, callable.origin) ?? text;
  }

  #arrow(callable: Callable): string {
    const text = this.#names.within(() => {
      const parameters = this.#parameters(callable);
      const [first] = callable.body;
      const result = first?.kind === 'return' ? first.value : undefined;
      return `${parameters} => ${result ? this.#expressions.print(result) : this.#block(callable.body)}`;
    });
    return this.#marks?.aroundFunction(text, callable.origin) ?? text;
  }

  #parameters({ parameters, named }: Callable): string {
    const print = ({ variable, defaultValue }: Parameter): string =>
      this.declare(variable) + (defaultValue ? ` = ${this.#expressions.print(defaultValue)}` : '');
    const list = parameters.map(print);
    const entries = named.map((entry) =>
      this.declare(entry.variable) === entry.key ? print(entry) : `${entry.key}: ${print(entry)}`,
    );
    if (entries.length > 0) list.push(`{ ${entries.join(', ')} } = {}`);
    return `(${list.join(', ')})`;
  }

  #block(statements: readonly Statement[]): string {
    const outer = this.#indent;
    const inner = `${outer}  `;
    this.#indent = inner;
    let text = '';
    this.#names.within(() => {
      // A statement with no span, such as a `break`, goes with the one above it.
      let span: Span | undefined;
      for (const statement of statements) {
        if (statement.kind === 'unreachable') continue;
        const line = this.#statement(statement);
        if (this.#marks) span = spanOfStatement(statement) ?? span;
        text += `${inner}${this.#marks?.around(line, span) ?? line}\n`;
      }
    });
    this.#indent = outer;
    return text === '' ? '{}' : `{\n${text}${outer}}`;
  }

  #statement(statement: Statement): string {
    switch (statement.kind) {
      case 'assign':
        return `${this.#assign(statement)};`;
      case 'declare':
        return `let ${statement.variables.map((variable) => this.declare(variable)).join(', ')};`;
      case 'evaluate': {
        const { value } = statement;
        const printer = this.#expressions;
        return `${value.kind === 'store' ? printer.assignment(value.target, value.value) : printer.print(value)};`;
      }
      case 'throw':
      case 'return':
        return statement.value ? `${statement.kind} ${this.#expressions.print(statement.value)};` : 'return;';
      case 'unreachable':
        return ';';
      case 'break':
      case 'continue':
        return this.#jump(statement);
      case 'if':
        return this.#if(statement, true);
      case 'loop':
        return this.#labelled(statement.label, () => this.#names.within(() => this.#loop(statement)));
      case 'block':
        return this.#labelled(statement.label, () => this.#block(statement.body));
      case 'switch':
        return this.#switch(statement);
      case 'try': {
        const body = this.#block(statement.body);
        return this.#names.within(
          () => `try ${body} catch (${this.declare(statement.exception)}) ${this.#block(statement.handler)}`,
        );
      }
    }
  }

  #assign({ variable, value, declares }: Assign): string {
    if (declares) return `${declares} ${this.declare(variable)} = ${this.#expressions.print(value)}`;
    return this.#expressions.assignment(name(variable), value);
  }

  #if({ test, yes, no }: If, mayBeBrief: boolean): string {
    const head = `if (${this.#expressions.print(test)})`;
    if (no.length === 0) return `${head} ${mayBeBrief ? this.#briefBlock(yes) : this.#block(yes)}`;
    const [first] = no;
    const body = this.#block(yes);
    return `${head} ${body} else ${no.length === 1 && first?.kind === 'if' ? this.#elseIf(first) : this.#block(no)}`;
  }

  #elseIf(statement: If): string {
    const text = this.#if(statement, false);
    return this.#marks?.around(text, spanOfStatement(statement)) ?? text;
  }

  /** A lone short statement needs no braces. */
  #briefBlock(statements: readonly Statement[]): string {
    const [only, second] = statements.filter(({ kind }) => kind !== 'unreachable');
    const isSimple =
      only && !second && bodiesOf(only).length === 0 && !(only.kind === 'assign' && only.declares);
    const text = this.#block(statements);
    if (!isSimple || only.kind === 'declare') return text;
    const line = text.slice(1, -1).trim();
    return (this.#marks?.strip(line) ?? line).length <= 70 && !line.includes('\n') ? line : text;
  }

  #switch({ value, arms, otherwise }: Switch): string {
    const line = (head: string, result: Expression): string =>
      `${this.#indent}  ${head} return ${this.#expressions.print(result)};\n`;
    const cases = arms.map(({ labels, result }) =>
      line(labels.map((label) => `case ${label}:`).join(' '), result),
    );
    return `switch (${this.#expressions.print(value)}) {\n${cases.join('')}${line('default:', otherwise)}${this.#indent}}`;
  }

  #loop({ label, start, test, step, body }: Loop): string {
    const first = start ? this.#assign(start) : '';
    const condition = test ? this.#expressions.print(test) : 'true';
    const head = step ? `for (${first}; ${condition}; ${this.#assign(step)})` : `while (${condition})`;
    const outer = this.#innermostLoop;
    this.#innermostLoop = label;
    const text = `${head} ${this.#block(body)}`;
    this.#innermostLoop = outer;
    return text;
  }

  #labelled(label: Label, print: () => string): string {
    return this.#labelScope.within(() => {
      const entry = { name: this.#labelScope.fresh(label.hint), isUsed: false };
      this.#labels.set(label, entry);
      const text = print();
      return entry.isUsed ? `${entry.name}: ${text}` : text;
    });
  }

  #jump({ kind, label }: Jump): string {
    if (label === this.#innermostLoop) return `${kind};`;
    const entry = this.#labels.get(label) ?? fault(`a ${kind} lies outside its statement`);
    entry.isUsed = true;
    return `${kind} ${entry.name};`;
  }
}
