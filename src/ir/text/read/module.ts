import { BareName, FORMAT_VERSION } from '../spelling.ts';
import type {
  BlockSyntax,
  ClassSyntax,
  ExtensionSyntax,
  FunctionSyntax,
  MembersSyntax,
  ModuleSyntax,
  Name,
  ParameterSyntax,
  VariableSyntax,
} from '../syntax.ts';
import { type Attempts, TextError } from '../text-error.ts';
import { readInstruction } from './instruction.ts';
import type { Scanner } from './scanner.ts';
import { CONSTANT_NAME, type TermReader } from './terms.ts';

const LABEL_LINE = /[A-Za-z_$][\w$@#]*[ \t]*:/y;
const CLASS_START = /(?:abstract|(?:erased +)?class)\b/y;
const FUNCTION_START = /(?:root|always-inline|never-inline|erased|generator|closure|tearOff|function)\b/y;

/** Reads a file into syntax. After a mistake in a body it goes on with the next line; any other ends it. */
export class ModuleReader {
  readonly #in: Scanner;
  readonly #terms: TermReader;
  readonly #attempts: Attempts;

  constructor(scanner: Scanner, terms: TermReader, attempts: Attempts) {
    this.#in = scanner;
    this.#terms = terms;
    this.#attempts = attempts;
  }

  read(): ModuleSyntax {
    const module: ModuleSyntax = {
      isComplete: this.#header(),
      entry: undefined,
      exports: [],
      declarations: [],
      aliases: [],
      constants: [],
      globals: [],
      classes: [],
      extensions: [],
      functions: [],
    };
    for (this.#in.skipBlankLines(); !this.#in.atEndOfFile(); this.#in.skipBlankLines()) {
      this.#declaration(module);
      this.#in.endLine();
    }
    return module;
  }

  /** Tells whether the module is complete. */
  #header(): boolean {
    this.#in.skipBlankLines();
    const start = this.#in.start();
    if (!this.#in.take('rir')) this.#in.expected(`the header 'rir ${FORMAT_VERSION}'`);
    const version = this.#in.count();
    if (version !== FORMAT_VERSION) {
      const message = `this file is in version ${version} of the .rir format, and this Reifold reads version ${FORMAT_VERSION}`;
      const help = version > FORMAT_VERSION ? 'use a newer Reifold' : undefined;
      throw new TextError('format-version', this.#in.spanFrom(start), message, help);
    }
    const isComplete = this.#in.take('complete');
    this.#in.endLine();
    return isComplete;
  }

  #declaration(module: ModuleSyntax): void {
    const scanner = this.#in;
    const terms = this.#terms;
    if (scanner.sees(CLASS_START)) module.classes.push(this.#class());
    else if (scanner.sees(FUNCTION_START)) module.functions.push(this.#function());
    else if (scanner.take('extend')) module.extensions.push(this.#extension());
    else if (scanner.take('type')) module.aliases.push(terms.alias());
    else if (scanner.take('const')) {
      const name = scanner.name(CONSTANT_NAME, 'a name such as @origin');
      module.constants.push({ name, value: this.#after('=', () => terms.constant()) });
    } else if (scanner.take('global')) {
      const name = scanner.name(BareName.path, 'a name');
      const type = this.#after(':', () => terms.type());
      module.globals.push({ name, type, initial: this.#after('=', () => terms.constant()) });
    } else if (scanner.take('entry')) {
      const name = terms.functionName();
      if (module.entry) throw new TextError('duplicate-name', name.span, 'a module has only one entry');
      module.entry = name;
    } else if (scanner.take('export')) {
      const kind = scanner.takeOneOf('function', 'const') ?? scanner.expected("'function' or 'const'");
      const name = scanner.name(BareName.simple, 'a name');
      module.exports.push({ kind, name, function: this.#after('=', () => terms.functionName()) });
    } else if (scanner.take('declare')) module.declarations.push(scanner.string());
    else scanner.expected("'function', 'class', 'extend', 'global', 'const', 'type', 'entry' or 'export'");
  }

  #after<T>(token: string, read: () => T): T {
    this.#in.expect(token);
    return read();
  }

  /** The lines between braces. */
  #body(readLine: () => void): void {
    const scanner = this.#in;
    const start = scanner.start();
    scanner.expect('{');
    const brace = scanner.spanFrom(start);
    for (scanner.skipBlankLines(); !scanner.take('}'); scanner.skipBlankLines()) {
      if (scanner.atEndOfFile() || (scanner.sees(FUNCTION_START) && !scanner.sees(LABEL_LINE))) {
        throw new TextError('syntax', brace, 'this brace is never closed');
      }
      const isRead = this.#attempts.run(() => {
        readLine();
        return true;
      });
      if (!isRead) scanner.abandonLine();
    }
  }

  #class(): ClassSyntax {
    const scanner = this.#in;
    const terms = this.#terms;
    const isAbstract = scanner.take('abstract');
    const isErased = scanner.take('erased');
    const name = this.#after('class', () => scanner.name(BareName.simple, 'a name'));
    return {
      isAbstract,
      isErased,
      typeParameters: terms.typeParameters(),
      superclass: terms.bound(),
      interfaces: scanner.take('implements') ? scanner.separated(() => terms.type()) : [],
      displayName: scanner.take('displayed') ? scanner.string() : name.text,
      ...this.#members(name),
    };
  }

  #extension(): ExtensionSyntax {
    const name = this.#terms.className();
    const flag = this.#in.takeOneOf('abstract', 'concrete');
    return { isAbstract: flag && flag === 'abstract', ...this.#members(name) };
  }

  #members(name: Name): MembersSyntax {
    const scanner = this.#in;
    const erased = scanner.take('erased')
      ? scanner.separated(() => scanner.localName('a type variable'))
      : [];
    const fields: MembersSyntax['fields'][number][] = [];
    const methods: MembersSyntax['methods'][number][] = [];
    this.#body(() => {
      const keyword =
        scanner.takeOneOf('var', 'final', 'method') ?? scanner.expected("'var', 'final' or 'method'");
      if (keyword === 'method') {
        const selector = this.#terms.selector();
        methods.push({ selector, entry: this.#after('->', () => this.#terms.functionName()) });
      } else {
        const name = scanner.name(BareName.member, 'a name');
        fields.push({ name, type: this.#after(':', () => this.#terms.type()), mutable: keyword === 'var' });
      }
      if (!scanner.sees('}')) scanner.endLine();
    });
    return { name, erased, fields, methods };
  }

  #function(): FunctionSyntax {
    const scanner = this.#in;
    const isRoot = scanner.take('root');
    const inlining = scanner.take('always-inline')
      ? 'always'
      : scanner.take('never-inline')
        ? 'never'
        : undefined;
    const isErased = scanner.take('erased');
    const isGenerator = scanner.take('generator');
    const kind = scanner.takeOneOf('closure', 'tearOff') ?? 'plain';
    const name = this.#after('function', () => scanner.name(BareName.path, 'a name'));
    return {
      name,
      kind,
      isRoot,
      isErased,
      isGenerator,
      inlining,
      parameters: scanner.list('(', ')', () => this.#parameter()),
      resultType: this.#after(':', () => this.#terms.type()),
      outerVariables: scanner.take('outer') ? scanner.separated(() => this.#variable()) : [],
      blocks: this.#blocks(name),
    };
  }

  #parameter(): ParameterSyntax {
    const scanner = this.#in;
    const isCaptured = scanner.take('captured');
    const role = scanner.takeOneOf('receiver', 'type') ?? 'value';
    const label = scanner.take('named') ? scanner.name(BareName.simple, 'a label').text : undefined;
    const name = scanner.valueName();
    scanner.expect(':');
    return {
      name,
      role,
      isCaptured,
      label,
      variable: role === 'type' ? this.#variable() : undefined,
      type: role === 'type' ? undefined : this.#terms.type(),
      defaultValue: scanner.take('=') ? this.#terms.constant() : undefined,
    };
  }

  #variable(): VariableSyntax {
    const scanner = this.#in;
    const name = scanner.localName('a type variable');
    if (scanner.sees('.')) return this.#terms.variableOf(name);
    if (!scanner.take('of')) return { kind: 'declared', name, bound: this.#terms.bound() };
    const home = scanner.name(BareName.path, 'a function');
    return {
      kind: 'shared',
      original: name,
      home,
      name: scanner.take('as') ? scanner.localName('a name') : name,
    };
  }

  #blocks(functionName: Name): BlockSyntax[] {
    const scanner = this.#in;
    const blocks: BlockSyntax[] = [];
    this.#body(() => {
      if (scanner.sees(LABEL_LINE)) {
        blocks.push({ label: scanner.name(BareName.simple, 'a label'), instructions: [] });
        scanner.expect(':');
        return;
      }
      if (blocks.length === 0)
        blocks.push({ label: { text: 'b0', span: functionName.span }, instructions: [] });
      blocks.at(-1)?.instructions.push(readInstruction(scanner, this.#terms));
    });
    return blocks;
  }
}
