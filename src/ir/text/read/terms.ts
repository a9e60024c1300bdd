import type { Primitive } from '../../constants.ts';
import { NO_ARGUMENTS, type SelectorInfo, type Shape } from '../../selector.ts';
import { BareName } from '../spelling.ts';
import type {
  AliasSyntax,
  ConstantSyntax,
  FieldTypeSyntax,
  Name,
  PartsSyntax,
  QualifiedSyntax,
  TypeParameterSyntax,
  TypeSyntax,
} from '../syntax.ts';
import { TextError } from '../text-error.ts';
import type { Scanner } from './scanner.ts';

const ALIAS_NAME = /#[\w$]+/y;
export const CONSTANT_NAME = /@[\w$]+/y;

const NUMBER = /-?(?:0x[\da-fA-F]+|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|Infinity\b)|NaN\b/y;
const DIGIT = /\d/y;
const HOLE_SIGN = /\$(?=\d)/y;
const SIGNATURE = /Function[ \t]*[(<]/y;
const WORDS: ReadonlyMap<string, Primitive> = new Map([
  ['null', null],
  ['true', true],
  ['false', false],
]);

/** Reads types, constants and selectors, and notes the names that may be the library's. */
export class TermReader {
  /** Every name that stands where a class could, so those of variables too. */
  readonly typeNames = new Set<string>();
  readonly functionNames = new Set<string>();
  readonly #in: Scanner;
  #mentionedAliases: Name[] = [];

  constructor(scanner: Scanner) {
    this.#in = scanner;
  }

  className(): Name {
    const name = this.#in.name(BareName.simple, 'a class');
    this.typeNames.add(name.text);
    return name;
  }

  functionName(): Name {
    const name = this.#in.name(BareName.path, 'a function');
    this.functionNames.add(name.text);
    return name;
  }

  /** The `.T` of `Foo.T`. */
  variableOf(owner: Name): QualifiedSyntax {
    this.typeNames.add(owner.text);
    this.#in.expect('.');
    return { kind: 'qualified', owner, name: this.#in.localName('a type variable') };
  }

  type(): TypeSyntax {
    const start = this.#in.start();
    let type = this.#primaryType(start);
    for (let depth = 1; ; depth++) {
      this.#in.checkDepth(depth, start);
      if (this.#in.take('?')) type = { kind: 'nullable', inner: type, span: this.#in.spanFrom(start) };
      else if (this.#in.sees(SIGNATURE)) {
        this.#in.expect('Function');
        const typeParameters = this.typeParameters();
        const parts = this.#parts('required');
        type = { kind: 'signature', result: type, typeParameters, ...parts, span: this.#in.spanFrom(start) };
      } else return type;
    }
  }

  /** `#name = type`. */
  alias(): AliasSyntax {
    const name = this.#in.name(ALIAS_NAME, 'a name such as #big');
    this.#in.expect('=');
    this.#mentionedAliases = [];
    const type = this.type();
    return { name, type, mentions: this.#mentionedAliases.splice(0) };
  }

  typeParameters(): TypeParameterSyntax[] {
    if (!this.#in.sees('<')) return [];
    return this.#in.list('<', '>', () => ({
      name: this.#in.localName('a type variable'),
      bound: this.bound(),
    }));
  }

  bound(): TypeSyntax | undefined {
    return this.#in.take('extends') ? this.type() : undefined;
  }

  shape(): Shape {
    const typeCount = this.#in.sees('<') ? this.#in.bracketed('<', '>', () => this.#in.count()) : 0;
    return this.#in.bracketed('(', ')', () => {
      const isCounted = this.#in.sees(DIGIT);
      const positionalCount = isCounted ? this.#in.count() : 0;
      const hasNames = isCounted ? this.#in.take(',') : !this.#in.sees(')');
      const names = hasNames ? this.#in.separated(() => this.#in.name(BareName.simple, 'a label').text) : [];
      return { typeCount, positionalCount, names };
    });
  }

  selector(): SelectorInfo {
    const name = this.#in.match(BareName.operator) ?? this.#in.name(BareName.member, 'a selector').text;
    const access = this.#in.take('=')
      ? 'setter'
      : this.#in.sees('(') || this.#in.sees('<')
        ? 'method'
        : 'getter';
    const shape =
      access === 'method' ? this.shape() : { ...NO_ARGUMENTS, positionalCount: access === 'setter' ? 1 : 0 };
    return { access, name, shape, isDynamic: this.#in.take('dynamic') };
  }

  constant(what = 'a constant'): ConstantSyntax {
    const scanner = this.#in;
    const start = scanner.start();
    const value = this.#primitive();
    if (value !== undefined) return { kind: 'primitive', value, span: scanner.spanFrom(start) };
    if (scanner.sees(CONSTANT_NAME)) {
      const name = scanner.name(CONSTANT_NAME, what);
      return { kind: 'reference', name, span: name.span };
    }
    const kind = scanner.takeOneOf(
      'type',
      'descriptor',
      'unset',
      'list',
      'instance',
      'closure',
      'instantiation',
    );
    switch (kind) {
      case 'unset':
        return { kind, span: scanner.spanFrom(start) };
      case 'type':
      case 'descriptor':
        return { kind, type: scanner.bracketed('(', ')', () => this.type()), span: scanner.spanFrom(start) };
      case 'list':
      case 'instance': {
        const type = scanner.bracketed('<', '>', () => this.type());
        return {
          kind,
          type,
          parts: scanner.list('[', ']', () => this.constant()),
          span: scanner.spanFrom(start),
        };
      }
      case 'closure': {
        const parts = scanner.bracketed('(', ')', () => {
          const fn = this.functionName();
          scanner.expect(',');
          return { function: fn, signature: this.type(), defaults: this.#moreTypes() };
        });
        return { kind, ...parts, span: scanner.spanFrom(start) };
      }
      case 'instantiation': {
        const parts = scanner.bracketed('(', ')', () => ({
          generic: this.constant(),
          types: this.#moreTypes(),
        }));
        return { kind, ...parts, span: scanner.spanFrom(start) };
      }
      default:
        return scanner.expected(what);
    }
  }

  #primitive(): Primitive | undefined {
    if (this.#in.sees('"')) return this.#in.string();
    const number = this.#in.match(NUMBER);
    if (number !== undefined) return number.startsWith('-') ? -Number(number.slice(1)) : Number(number);
    for (const [word, value] of WORDS) if (this.#in.take(word)) return value;
    return undefined;
  }

  #moreTypes(): TypeSyntax[] {
    return this.#in.take(',') ? this.#in.separated(() => this.type()) : [];
  }

  #primaryType(start: number): TypeSyntax {
    const scanner = this.#in;
    if (scanner.match(HOLE_SIGN))
      return { kind: 'hole', index: scanner.count(), span: scanner.spanFrom(start) };
    if (scanner.sees(ALIAS_NAME)) {
      const name = scanner.name(ALIAS_NAME, 'an alias');
      this.#mentionedAliases.push(name);
      return { kind: 'alias', name, span: name.span };
    }
    if (scanner.sees('(')) return { kind: 'tuple', ...this.#parts(undefined), span: scanner.spanFrom(start) };
    const kind = scanner.takeOneOf('dynamic', 'void', 'Never', 'descriptor');
    switch (kind) {
      case 'dynamic':
      case 'void':
        return { kind, span: scanner.spanFrom(start) };
      case 'Never':
        return { kind: 'never', span: scanner.spanFrom(start) };
      case 'descriptor': {
        const describes = scanner.sees('<') ? scanner.bracketed('<', '>', () => this.className()) : undefined;
        return { kind, describes, span: scanner.spanFrom(start) };
      }
      default: {
        const name = scanner.localName('a type');
        if (scanner.sees('.')) return { ...this.variableOf(name), span: scanner.spanFrom(start) };
        this.typeNames.add(name.text);
        if (name.text === 'FutureOr') this.typeNames.add('Future');
        const typeArguments = scanner.sees('<') ? scanner.list('<', '>', () => this.type()) : [];
        return { kind: 'named', name, arguments: typeArguments, span: scanner.spanFrom(start) };
      }
    }
  }

  /** The parameters of a signature or, with no `marker`, the fields of a tuple. */
  #parts(marker: 'required' | undefined): PartsSyntax {
    const scanner = this.#in;
    const required: TypeSyntax[] = [];
    let optional: TypeSyntax[] | undefined;
    let named: FieldTypeSyntax[] | undefined;
    scanner.list('(', ')', () => {
      if (named) scanner.expected("')'");
      if (scanner.sees('{')) named = this.#namedTypes(marker);
      else if (optional) scanner.expected("')'");
      else if (marker && scanner.sees('[')) optional = scanner.list('[', ']', () => this.type());
      else required.push(this.type());
    });
    return {
      positional: [...required, ...(optional ?? [])],
      requiredCount: required.length,
      named: named ?? [],
    };
  }

  #namedTypes(marker: 'required' | undefined): FieldTypeSyntax[] {
    const seen = new Set<string>();
    return this.#in.list('{', '}', () => {
      const isRequired = marker !== undefined && this.#in.take(marker);
      const type = this.type();
      const name = this.#in.name(BareName.simple, 'a name');
      if (seen.has(name.text)) {
        throw new TextError('duplicate-name', name.span, `'${name.text}' is named twice`);
      }
      seen.add(name.text);
      return { name, type, isRequired };
    });
  }
}
