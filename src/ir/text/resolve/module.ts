import { IrFunction } from '../../function.ts';
import { Parameter } from '../../instruction.ts';
import { Global, type Module } from '../../module.ts';
import { isCoreClassName } from '../../types/core-classes.ts';
import type { ClassDef, Field, TypeVariable } from '../../types/declarations.ts';
import { spellSelector } from '../spelling.ts';
import type {
  ClassSyntax,
  FunctionSyntax,
  MembersSyntax,
  ModuleSyntax,
  Name,
  VariableSyntax,
} from '../syntax.ts';
import { type Attempts, declare, TextError, unknown } from '../text-error.ts';
import { BodyResolver, type Surroundings } from './body.ts';
import { ConstantResolver } from './constants.ts';
import { checkAliases, Scope, TypeResolver } from './types.ts';

interface DeclaredFunction {
  readonly syntax: FunctionSyntax;
  readonly function: IrFunction;
  /** The variables that it declares itself, by key. */
  readonly variables: ReadonlyMap<string, TypeVariable>;
}

/**
 * Adds the declarations of a file to a module, which may hold library code. Every name is declared
 * before any is looked up. Where the library has taken a name, the file's own gets a suffix.
 */
export class ModuleResolver implements Surroundings {
  readonly module: Module;
  readonly attempts: Attempts;
  readonly types: TypeResolver;
  readonly constants: ConstantResolver;
  readonly #classes = new Map<string, { readonly syntax: ClassSyntax; readonly class: ClassDef }>();
  readonly #functions = new Map<string, DeclaredFunction>();
  readonly #globals = new Map<string, Global>();
  readonly #fields = new Map<ClassDef, Map<string, Field>>();

  constructor(module: Module, attempts: Attempts) {
    this.module = module;
    this.attempts = attempts;
    this.types = new TypeResolver(module);
    this.constants = new ConstantResolver(module.constants, this.types, (name) => this.function(name));
  }

  resolve(syntax: ModuleSyntax): void {
    const { attempts, types, constants, module } = this;
    attempts.each(syntax.aliases, (alias) => declare(types.aliases, 'the alias', alias.name, alias));
    attempts.run(() => checkAliases(types.aliases));
    attempts.each(syntax.constants, ({ name, value }) =>
      declare(constants.named, 'the constant', name, value),
    );
    attempts.each(syntax.classes, (cls) => this.#declareClass(cls));
    attempts.each(syntax.functions, (fn) => this.#declareFunction(fn));
    if (attempts.hasFailed) return;

    attempts.each(this.#classes.values(), (declared) => this.#fillClass(declared.class, declared.syntax));
    attempts.each(syntax.extensions, (extension) => {
      const cls = types.class(extension.name);
      if (extension.isAbstract !== undefined) module.setAbstract(cls, extension.isAbstract);
      this.#addMembers(cls, extension);
    });
    attempts.each(syntax.constants, ({ value }) => constants.constant(value));
    attempts.each(syntax.globals, ({ name, type, initial }) => {
      const global = new Global(
        freeName(module.globals, name),
        types.type(type),
        constants.constant(initial),
      );
      declare(this.#globals, 'the global', name, global);
      module.globals.set(global.name, global);
    });
    if (attempts.hasFailed) return;

    attempts.each(this.#functions.values(), (declared) => this.#fillFunction(declared));
    attempts.each(syntax.exports, ({ kind, name, function: target }) =>
      declare(module.exports, 'the export', name, { kind, function: this.function(target) }),
    );
    module.declarations += syntax.declarations.map((line) => `${line}\n`).join('');
    attempts.run(() => {
      if (syntax.entry) module.main = this.function(syntax.entry);
      else if (!syntax.isComplete) module.main = this.#functions.get('main')?.function;
    });
  }

  function(name: Name): IrFunction {
    const { functions } = this.module;
    return (
      this.#functions.get(name.text)?.function ??
      functions.get(name.text) ??
      unknown('function', name, functions.keys())
    );
  }

  global(name: Name): Global {
    const { globals } = this.module;
    return this.#globals.get(name.text) ?? globals.get(name.text) ?? unknown('global', name, globals.keys());
  }

  field(owner: ClassDef, name: Name): Field {
    const fields = this.#fieldsOf(owner);
    return fields.get(name.text) ?? unknown('field', name, fields.keys());
  }

  #fieldsOf(owner: ClassDef): Map<string, Field> {
    const fields =
      this.#fields.get(owner) ?? new Map(this.module.fieldsOf(owner).map((field) => [field.name, field]));
    this.#fields.set(owner, fields);
    return fields;
  }

  #declareClass(syntax: ClassSyntax): void {
    const { module, types } = this;
    const { name, isAbstract } = syntax;
    if (isCoreClassName(name.text)) {
      const help = `add methods to it with 'extend ${name.text} { ... }'`;
      throw new TextError(
        'duplicate-name',
        name.span,
        `every module has the class '${name.text}' already`,
        help,
      );
    }
    const cls = types.builder.reserveClass(freeName(module.classes, name), name.span);
    const typeParameters = types.declareVariables(
      cls,
      syntax.typeParameters.map((parameter) => parameter.name),
    );
    types.builder.fillClass(cls, { typeParameters, isAbstract });
    declare(this.#classes, 'the class', name, { syntax, class: cls });
    module.setErased(cls, syntax.isErased);
    cls.displayName = syntax.displayName;
    types.classes.set(name.text, cls);
    module.classes.set(cls.name, cls);
  }

  #fillClass(cls: ClassDef, syntax: ClassSyntax): void {
    const { types } = this;
    const scope = new Scope(types.variablesOf(cls));
    for (const { name, bound } of syntax.typeParameters) {
      const variable = scope.variables.get(name.key);
      if (variable && bound) variable.bound = types.type(bound, scope);
    }
    types.builder.fillClass(cls, {
      typeParameters: cls.typeParameters,
      isAbstract: syntax.isAbstract,
      superclass: syntax.superclass && types.interfaceType(syntax.superclass, scope),
      interfaces: syntax.interfaces.map((type) => types.interfaceType(type, scope)),
    });
    this.#addMembers(cls, syntax);
  }

  #addMembers(cls: ClassDef, { name: owner, erased, fields, methods }: MembersSyntax): void {
    const { module, types, attempts } = this;
    const scope = new Scope(types.variablesOf(cls));
    for (const name of erased) module.setErased(types.qualified({ kind: 'qualified', owner, name }), true);
    const known = this.#fieldsOf(cls);
    attempts.each(fields, ({ name, type, mutable }) => {
      declare(known, 'the field', name, cls.addField(name.text, types.type(type, scope), mutable));
    });
    const entries = new Map<string, IrFunction>();
    attempts.each(methods, ({ selector, entry }) => {
      const fn = this.function(entry);
      declare(entries, 'the method', { text: spellSelector(selector), span: entry.span }, fn);
      module.setMethod(cls, module.selector(selector), fn);
    });
  }

  #declareFunction(syntax: FunctionSyntax): void {
    const { module } = this;
    const fn = new IrFunction(
      module,
      freeName(module.functions, syntax.name),
      syntax.kind,
      module.types.dynamic,
    );
    fn.isRoot = syntax.isRoot;
    module.setErased(fn, syntax.isErased);
    fn.isGenerator = syntax.isGenerator;
    fn.inlining = syntax.inlining;
    fn.span = syntax.name.span;
    const variables = new Map<string, TypeVariable>();
    const mentioned = new Set<string>();
    for (const { kind, name } of variablesIn(syntax)) {
      if (kind === 'qualified' || mentioned.has(name.key)) continue;
      mentioned.add(name.key);
      if (kind === 'declared')
        variables.set(name.key, this.types.builder.reserveVariable(name.text, name.span));
    }
    declare(this.#functions, 'the function', syntax.name, { syntax, function: fn, variables });
    module.functions.set(fn.name, fn);
  }

  #fillFunction(declared: DeclaredFunction): void {
    const { syntax, function: fn } = declared;
    const { types, constants } = this;
    const scope = this.#scopeOf(declared);
    const variableOf = (variable: VariableSyntax): TypeVariable =>
      variable.kind === 'qualified'
        ? types.qualified(variable)
        : (scope.variables.get(variable.name.key) ?? unknown('type variable', variable.name, []));
    for (const variable of variablesIn(syntax)) {
      if (variable.kind === 'declared' && variable.bound)
        variableOf(variable).bound = types.type(variable.bound, scope);
    }
    fn.parameters = syntax.parameters.map(
      ({ name, type, variable, defaultValue, ...rest }) =>
        new Parameter({
          ...rest,
          name: name.isAnonymous ? undefined : name.text,
          type: type ? types.type(type, scope) : this.module.types.type,
          variable: variable && variableOf(variable),
          defaultValue: defaultValue && constants.constant(defaultValue),
        }),
    );
    fn.outerVariables = syntax.outerVariables.map(variableOf);
    fn.resultType = types.type(syntax.resultType, scope);
    new BodyResolver(this, fn, scope).resolve(syntax);
  }

  /** A function's variables hide those of classes; among classes, the first to take a name keeps it. */
  #scopeOf({ syntax, variables: own }: DeclaredFunction): Scope {
    const receiverType = syntax.parameters.find(({ role }) => role === 'receiver')?.type;
    const receiverClass =
      receiverType?.kind === 'named' ? this.types.classes.get(receiverType.name.text) : undefined;
    const variables = new Map([...(receiverClass ? this.types.variablesOf(receiverClass) : []), ...own]);
    for (const variable of variablesIn(syntax)) {
      const { key } = variable.name;
      if (variable.kind === 'qualified' && !variables.has(key))
        variables.set(key, this.types.qualified(variable));
      if (variable.kind !== 'shared') continue;
      const { home, original } = variable;
      const declared = this.#functions.get(home.text) ?? unknown('function', home, this.#functions.keys());
      const names = [...declared.variables.values()].map(({ name }) => name);
      variables.set(key, declared.variables.get(original.key) ?? unknown('type variable', original, names));
    }
    return new Scope(variables);
  }
}

function variablesIn({ parameters, outerVariables }: FunctionSyntax): VariableSyntax[] {
  return [...parameters.flatMap(({ variable }) => variable ?? []), ...outerVariables];
}

function freeName(taken: ReadonlyMap<string, unknown>, { text }: Name): string {
  let name = text;
  while (taken.has(name)) name += '@rir';
  return name;
}
