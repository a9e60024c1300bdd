/**
 * A frontend for Twig, a tiny generic language; boxes.twig is a sample. It builds every run-time type
 * naively, wherever one is needed, and leaves it to Reifold's passes to fold and erase them.
 *
 *   reifold run examples/frontend/boxes.twig --load examples/frontend/twig.ts
 *
 *   program     (struct HEAD (field TYPE)...)   (def HEAD ((name TYPE)...) TYPE EXPR)   EXPR
 *   HEAD        name   (name Variable...)
 *   TYPE        Int   Bool   Text   Any   Variable   Struct   (Struct TYPE...)
 *   EXPR        12   "text"   name   (let name EXPR EXPR)   (if EXPR EXPR EXPR)   (+ EXPR EXPR), also - * <
 *               (new TYPE EXPR...)   (get EXPR field)   (is EXPR TYPE)   (as EXPR TYPE)   (print EXPR)
 *               (function EXPR...)   ((function TYPE...) EXPR...)
 */
import {
  Allocate,
  As,
  buildModule,
  type ClassDef,
  defineFrontend,
  FieldGet,
  type FunctionBuilder,
  formatType,
  type IrFunction,
  Is,
  intrinsics,
  type Module,
  type ModuleBuilder,
  type Result,
  SourceFile,
  type Span,
  substitute,
  type Type,
  type TypeVariable,
  type Value,
} from 'reifold';

/** An atom, or else a list, whose text is empty. */
interface Form {
  readonly text: string;
  readonly items: readonly Form[];
  readonly span: Span;
}

interface Scope {
  readonly b: FunctionBuilder;
  readonly variables: readonly TypeVariable[];
  readonly values: ReadonlyMap<string, Value>;
}

interface Callee {
  readonly fn: IrFunction;
  readonly variables: readonly TypeVariable[];
  readonly parameters: readonly Type[];
}

const OPERATORS = new Map([
  ['+', intrinsics['num.add']],
  ['-', intrinsics['num.subtract']],
  ['*', intrinsics['num.multiply']],
  ['<', intrinsics['num.less']],
]);

export default defineFrontend({ extensions: ['.twig'], lower: lowerTwig });

export function lowerTwig(path: string, text: string): Result<{ module: Module }> {
  const file = new SourceFile(path, text);
  return buildModule({ functions: ['print'] }, (m) => new Lowering(m).program(read(file, m)));
}

function read(file: SourceFile, m: ModuleBuilder): Form[] {
  const open: { readonly outer: Form[]; readonly start: number }[] = [];
  let items: Form[] = [];
  for (const { 0: text, index: start } of file.text.matchAll(/;.*|"[^"]*"|[()]|[^\s();]+/g)) {
    const span = file.span(start, start + text.length);
    const closed = text === ')' ? open.pop() : undefined;
    if (text === '(') {
      open.push({ outer: items, start });
      items = [];
    } else if (closed) {
      closed.outer.push({ text: '', items, span: file.span(closed.start, span.end) });
      items = closed.outer;
    } else if (text === ')') m.error("this ')' closes nothing", span);
    else if (!text.startsWith(';')) items.push({ text, items: [], span });
  }
  for (const { start } of open) m.error("this '(' is never closed", file.span(start, start + 1));
  return open.length === 0 ? items : [];
}

/** A part that is missing is an empty list, which is neither a type nor an expression. */
const part = (form: Form, index: number): Form => form.items[index] ?? { ...form, text: '', items: [] };
/** Of `name` or `(name ...)`. */
const nameOf = (form: Form): string => form.text || part(form, 0).text;

class Lowering {
  readonly #m: ModuleBuilder;
  readonly #structs = new Map<string, ClassDef>();
  readonly #callees = new Map<string, Callee>();

  constructor(m: ModuleBuilder) {
    this.#m = m;
  }

  program(forms: readonly Form[]): void {
    const m = this.#m;
    const all = (keyword: string): Form[] => forms.filter((form) => part(form, 0).text === keyword);
    const structs = all('struct').map((form) => {
      const head = part(form, 1);
      const struct = m.addClass(nameOf(head), { typeParameters: this.#variables(head) });
      this.#structs.set(nameOf(head), struct);
      return { struct, fields: form.items.slice(2) };
    });
    for (const { struct, fields } of structs) {
      for (const field of fields)
        struct.addField(nameOf(field), this.#type(part(field, 1), struct.typeParameters), false);
    }
    for (const form of all('def')) this.#define(form);
    const statements = forms.filter((form) => !['struct', 'def'].includes(part(form, 0).text));
    const main = m.addFunction({ name: 'main', resultType: m.types.void }, (b) => {
      for (const form of statements) this.#check(form, { b, variables: [], values: new Map() });
    });
    m.setMain(main);
  }

  #variables(head: Form): TypeVariable[] {
    return head.items.slice(1).map(({ text, span }) => this.#m.typeVariable(text, span));
  }

  #define(form: Form): void {
    const [name, variables] = [nameOf(part(form, 1)), this.#variables(part(form, 1))];
    const declared = part(form, 2).items.map((each) => ({
      name: nameOf(each),
      type: this.#type(part(each, 1), variables),
    }));
    const resultType = this.#type(part(form, 3), variables);
    const fn = this.#m.addFunction({ name, resultType, span: form.span }, (b) => {
      for (const variable of variables) b.addTypeParameter(variable);
      const values = new Map(declared.map((each) => [each.name, b.addParameter({ role: 'value', ...each })]));
      b.return(this.#check(part(form, 4), { b, variables, values }, resultType));
    });
    this.#callees.set(name, { fn, variables, parameters: declared.map(({ type }) => type) });
  }

  #type(form: Form, variables: readonly TypeVariable[]): Type {
    const { types } = this.#m;
    const builtIn = { Int: types.int, Bool: types.bool, Text: types.string, Any: types.nullableObject };
    const simple = [...variables.map(({ name, type }) => [name, type] as const), ...Object.entries(builtIn)];
    const struct = this.#structs.get(nameOf(form));
    const given = form.items.slice(1).map((each) => this.#type(each, variables));
    if (struct?.typeParameters.length === given.length) return types.interface(struct, given);
    return simple.find(([name]) => name === form.text)?.[1] ?? this.#fail(form, 'this is not a type').type;
  }

  /** Passes trust static types, so a frontend must check them. */
  #check(form: Form, scope: Scope, expected: Type = this.#m.types.nullableObject): Value {
    const { b } = scope;
    const outer = b.span;
    b.span = form.span;
    const value = this.#expression(form, scope, expected);
    b.span = outer;
    if (b.types.isSubtype(value.type, expected) || value === b.constant(null)) return value;
    return this.#fail(form, `expected ${formatType(expected)}, but this is ${formatType(value.type)}`);
  }

  #expression(form: Form, scope: Scope, expected: Type): Value {
    const { b, values } = scope;
    const { text } = form;
    if (/^-?\d+$/.test(text)) return b.constant(Number(text));
    if (/^".*"$/s.test(text)) return b.constant(text.slice(1, -1));
    if (text) return values.get(text) ?? this.#fail(form, `unknown name '${text}'`);

    const { types } = b;
    const operand = (index: number, type?: Type): Value => this.#check(part(form, index), scope, type);
    const typeAt = (index: number): Type => this.#type(part(form, index), scope.variables);
    const keyword = part(form, 0).text;
    const operator = OPERATORS.get(keyword);
    if (operator) {
      const operands = [operand(1, types.int), operand(2, types.int)];
      return b.intrinsic(operator, operands, keyword === '<' ? types.bool : types.int);
    }
    switch (keyword) {
      case 'let': {
        const name = part(form, 1).text;
        const inner = new Map(values).set(name, b.named(name, operand(2)));
        return this.#check(part(form, 3), { ...scope, values: inner }, expected);
      }
      case 'if': {
        const branch = (index: number) => (): Value => operand(index, expected);
        return b.choose(operand(1, types.bool), expected, branch(2), branch(3));
      }
      case 'print':
        return b.call(this.#m.libraryFunction('print'), [operand(1)], types.void);
      case 'is':
        return b.emit(Is, {}, [operand(1), b.typeValue(typeAt(2))]);
      case 'as':
        return b.emit(As, {}, [operand(1), b.typeValue(typeAt(2))], typeAt(2));
      case 'new':
        return this.#allocate(form, typeAt(1), scope);
      case 'get':
        return this.#get(operand(1), part(form, 2), b);
      default:
        return this.#call(form, scope);
    }
  }

  #allocate(form: Form, type: Type, scope: Scope): Value {
    if (type.kind !== 'Interface' || type.class.isNative)
      return this.#fail(form, 'only a struct can be made');
    const { fields, typeParameters } = type.class;
    const fieldTypes = fields.map((field) => this.#bind(field.type, typeParameters, type.arguments));
    const descriptor = typeParameters.length > 0 ? [scope.b.descriptor(type)] : [];
    const inputs = [...descriptor, ...this.#arguments(form, 2, fieldTypes, scope)];
    return scope.b.emit(Allocate, { class: type.class }, inputs, type);
  }

  #get(object: Value, name: Form, b: FunctionBuilder): Value {
    const { type } = object;
    const field =
      type.kind === 'Interface' && b.module.fieldsOf(type.class).find((each) => each.name === name.text);
    if (!field) return this.#fail(name, `${formatType(type)} has no field '${name.text}'`);
    return b.emit(
      FieldGet,
      { field },
      [object],
      this.#bind(field.type, type.class.typeParameters, type.arguments),
    );
  }

  #call(form: Form, scope: Scope): Value {
    const head = part(form, 0);
    const callee = this.#callees.get(nameOf(head));
    if (!callee) return this.#fail(head, 'this is not a function');
    const { fn, variables, parameters } = callee;
    const given = head.items.slice(1).map((each) => this.#type(each, scope.variables));
    if (given.length !== variables.length) return this.#fail(head, `expected ${variables.length} type(s)`);
    const bound = (type: Type): Type => this.#bind(type, variables, given);
    const typeValues = given.map((type) => scope.b.typeValue(type));
    const values = this.#arguments(form, 1, parameters.map(bound), scope);
    return scope.b.call(fn, [...typeValues, ...values], bound(fn.resultType));
  }

  #arguments(form: Form, first: number, expected: readonly Type[], scope: Scope): Value[] {
    if (form.items.length - first !== expected.length)
      return [this.#fail(form, `expected ${expected.length} argument(s)`)];
    return expected.map((type, index) => this.#check(part(form, first + index), scope, type));
  }

  #bind(type: Type, variables: readonly TypeVariable[], given: readonly Type[]): Type {
    const pairs = variables.map((variable, index) => [variable, given[index] ?? variable.type] as const);
    return substitute(this.#m.types, type, new Map(pairs));
  }

  /** Twig has no null, so that stands for whatever was wrong. */
  #fail({ span }: Form, message: string): Value {
    this.#m.error(message, span);
    return this.#m.constants.null;
  }
}
