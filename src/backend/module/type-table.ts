import type { Module } from '../../ir/module.ts';
import { instanceTemplate } from '../../ir/type-values.ts';
import type { ClassDef } from '../../ir/types/declarations.ts';
import { erasedName } from '../../ir/types/format.ts';
import type { TypeStore } from '../../ir/types/store.ts';
import { substituteArguments } from '../../ir/types/substitution.ts';
import { partsOf, type SignatureType, type Type } from '../../ir/types/type.ts';
import { fault } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { type Expression, type Statement, Variable } from '../js/ast.ts';
import { array, declareConstant, literal, name } from '../js/build.ts';
import { identifierFor } from '../js/names.ts';
import type { RuntimeLinker } from './runtime-linker.ts';

/** The core classes whose types the runtime declares itself, as `intType` and so on. */
const BUILT_IN = ['Null', 'Object', 'bool', 'int', 'double', 'String', 'Function', 'Record', 'List'] as const;

/** A type that is a part of just one other is spelled out there, down to this depth. */
const MAX_SPELLED_DEPTH = 6;

interface Entry {
  readonly variable: Variable;
  /** Above 1 if it needs its name. */
  uses: number;
}

/** The run-time types that a module names. Each is built once, at start-up, after its parts. */
export class TypeTable {
  readonly #module: Module;
  readonly #types: TypeStore;
  readonly #runtime: RuntimeLinker;
  readonly #classes = new Map<ClassDef, Variable>();
  /** Parts come before the types that hold them. */
  readonly #entries = new Map<Type, Entry>();
  readonly #functions = new Map<ClassDef | undefined, Map<Type, Expression>>();
  /** Written last, when it is known which types have names. */
  readonly #deferred: (() => Statement)[] = [];
  readonly #spellings = new Map<Type, { readonly expression: Expression; readonly depth: number }>();

  constructor(module: Module, runtime: RuntimeLinker) {
    this.#module = module;
    this.#types = module.types;
    this.#runtime = runtime;
  }

  reference(type: Type): Expression {
    this.#add(type, 2);
    return this.#spell(type);
  }

  /** A function from the types that fill the holes of `template` to the whole. */
  template(template: Type, holeCount: number): Expression {
    const maker = ['template', 'templateOfTwo'][holeCount - 1] ?? 'templateOfMany';
    return this.#function(undefined, template, maker, `make${hintOf(this.#types, template)}`);
  }

  /** A function from a descriptor to `type`, which is over the parameters of `cls`. */
  derived(cls: ClassDef, type: Type): Expression {
    const hint = `${hintOf(this.#types, type)}In${identifierFor(cls.name)}`;
    return this.#function(cls, this.#overHoles(cls, type), 'derivedFrom', hint);
  }

  /** Call it last. */
  declarations(): Statement[] {
    if (this.#runtime.has('asInstanceOf')) this.#addSupertypes();
    const statements = [...this.#classes]
      .filter(([, variable]) => variable.name === undefined)
      .map(([cls, variable]) => declareConstant(variable, this.#classType(cls)));
    for (const [type, { variable, uses }] of this.#entries) {
      const expression = this.#construct(type);
      const depth = 1 + Math.max(0, ...partsOf(type).map((part) => this.#spellings.get(part)?.depth ?? 0));
      if (uses === 1 && depth < MAX_SPELLED_DEPTH) this.#spellings.set(type, { expression, depth });
      else statements.push(declareConstant(variable, expression));
    }
    return [...statements, ...this.#deferred.map((write) => write())];
  }

  #classType(cls: ClassDef): Expression {
    const runtime = this.#runtime;
    const type = runtime.call('classType', [literal(cls.displayName)]);
    const isPrinted =
      runtime.has('typeToString') && cls.typeParameters.some((each) => this.#module.isErased(each));
    const known = isPrinted ? erasedName(cls) : cls.displayName;
    return known === cls.displayName ? type : runtime.call('knownAs', [literal(known), type]);
  }

  #function(cls: ClassDef | undefined, template: Type, maker: string, hint: string): Expression {
    const known = memoized(this.#functions, cls, () => new Map());
    return memoized(known, template, () => {
      const variable = new Variable(hint);
      const leading = cls ? [this.#classReference(cls)] : [];
      this.#add(template, 1);
      this.#runtime.reference(maker);
      this.#deferred.push(() =>
        declareConstant(variable, this.#runtime.call(maker, [...leading, this.#spell(template)])),
      );
      return name(variable);
    });
  }

  #addSupertypes(): void {
    const { core } = this.#types;
    for (const coreName of BUILT_IN)
      if (this.#runtime.has(`${coreName}Type`)) this.#classReference(core[coreName]);
    const targets = subtypeTargets(this.#types, this.#classes.keys());
    for (const [cls, variable] of this.#classes) {
      const supertypes = nearestSupertypes(this.#types, cls, targets).map((type) =>
        this.#overHoles(cls, type),
      );
      if (supertypes.length === 0) continue;
      for (const supertype of supertypes) this.#add(supertype, 1);
      this.#deferred.push(() => ({
        kind: 'evaluate',
        value: this.#runtime.call('extend', [name(variable), ...supertypes.map((type) => this.#spell(type))]),
      }));
    }
  }

  #overHoles(cls: ClassDef, type: Type): Type {
    return substituteArguments(this.#types, type, instanceTemplate(this.#types, cls));
  }

  #classReference(cls: ClassDef): Expression {
    const variable = memoized(this.#classes, cls, () => {
      const hint = `${identifierFor(cls.name)}Type`;
      if (!BUILT_IN.some((coreName) => this.#types.core[coreName] === cls)) return new Variable(hint);
      this.#runtime.reference(hint);
      return Variable.fixed(hint);
    });
    return name(variable);
  }

  #add(root: Type, uses: number): void {
    const pending = [{ type: root, uses, isExpanded: false }];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const { type } = next;
      const known = this.#entries.get(type);
      if (known) known.uses += next.uses;
      else if (next.isExpanded)
        this.#entries.set(type, { variable: new Variable(hintOf(this.#types, type)), uses: next.uses });
      else if (!this.#leaf(type)) {
        if (type.kind === 'Interface') this.#classReference(type.class);
        pending.push({ ...next, isExpanded: true });
        for (const part of partsOf(type).toReversed())
          pending.push({ type: part, uses: 1, isExpanded: false });
      }
    }
  }

  #spell(type: Type): Expression {
    const known = this.#leaf(type) ?? this.#spellings.get(type)?.expression;
    return known ?? name(this.#entries.get(type)?.variable ?? fault('a type is used before it is added'));
  }

  #leaf(type: Type): Expression | undefined {
    if (type === this.#types.erased) return this.#runtime.reference('erasedType');
    switch (type.kind) {
      case 'Dynamic':
        return this.#runtime.reference('dynamicType');
      case 'Void':
        return this.#runtime.reference('voidType');
      case 'Never':
        return this.#runtime.reference('NeverType');
      case 'Interface':
        return type.arguments.length === 0 ? this.#classReference(type.class) : undefined;
      case 'Bound':
        return this.#runtime.call('typeParameter', [literal(type.depth), literal(type.index)]);
      case 'Variable':
        return this.#runtime.call('hole', [
          literal(type.variable.hole ?? fault(`'${type.variable.name}' has no value`)),
        ]);
      default:
        return undefined;
    }
  }

  #construct(type: Type): Expression {
    const parts = partsOf(type).map((part) => this.#spell(part));
    switch (type.kind) {
      case 'Interface':
        return this.#runtime.call('generic', [this.#classReference(type.class), ...parts]);
      case 'Nullable':
        return this.#runtime.call('nullable', parts);
      case 'FutureOr':
        return this.#runtime.call('futureOr', parts);
      case 'Tuple':
        return this.#runtime.call('recordType', [array(parts), namesOf(type.named)]);
      case 'Signature':
        return this.#runtime.call('signature', this.#signatureInputs(type));
      default:
        return fault(`a ${type.kind} is no run-time type`);
    }
  }

  #signatureInputs({ result, positional, requiredCount, named, bounds }: SignatureType): Expression[] {
    const list = (types: readonly Type[]): Expression => array(types.map((type) => this.#spell(type)));
    const inputs = [this.#spell(result), list([...positional, ...named.map(({ type }) => type)])];
    if (requiredCount === positional.length && named.length === 0 && bounds.length === 0) return inputs;
    const requiredNames = namesOf(named.filter(({ required }) => required));
    return [...inputs, literal(requiredCount), namesOf(named), requiredNames, list(bounds)];
  }
}

/** The classes that a subtype test can ask for: those named, and those in the arguments of their supertypes. */
function subtypeTargets(types: TypeStore, named: Iterable<ClassDef>): Set<ClassDef> {
  const targets = new Set(named);
  const seen = new Set<Type>();
  for (const cls of targets) {
    const pending = [...types.supertypesOf(cls).values()].flatMap(partsOf);
    for (let type = pending.pop(); type !== undefined; type = pending.pop()) {
      if (seen.has(type)) continue;
      seen.add(type);
      if (type.kind === 'Interface') targets.add(type.class);
      pending.push(...partsOf(type));
    }
  }
  return targets;
}

/** The direct supertypes besides `Object`, where each that is no target gives way to its own. */
function nearestSupertypes(types: TypeStore, cls: ClassDef, targets: ReadonlySet<ClassDef>): Type[] {
  const reached = new Set(cls.directSupertypes);
  for (const type of reached) {
    if (targets.has(type.class)) continue;
    for (const above of type.class.directSupertypes)
      reached.add(types.asInstanceOf(type, above.class) ?? above);
  }
  return [...reached].filter((type) => type !== types.object && targets.has(type.class));
}

function namesOf(named: readonly { readonly name: string }[]): Expression {
  return array(named.map((entry) => literal(entry.name)));
}

/** A name such as `MapOfStringListOfInt`, from the first few parts. */
function hintOf(types: TypeStore, root: Type): string {
  let partsLeft = 6;
  const list = (parts: readonly Type[]): string => parts.map(describe).join('');
  const describe = (type: Type): string => {
    if (partsLeft-- <= 0) return '';
    switch (type.kind) {
      case 'Interface': {
        const word = identifierFor(type === types.erased ? 'Erased' : type.class.name).replace(
          /^_*(.)/,
          (_, first: string) => first.toUpperCase(),
        );
        return type.arguments.length > 0 ? `${word}Of${list(type.arguments)}` : word;
      }
      case 'Nullable':
      case 'FutureOr':
        return `${type.kind}${describe(type.inner)}`;
      case 'Signature':
        return `${list(type.positional) || 'Nothing'}To${describe(type.result)}`;
      case 'Variable':
        return type.variable.hole === undefined ? identifierFor(type.variable.name) : 'T';
      case 'Bound':
        return 'T';
      default:
        return type.kind;
    }
  };
  return identifierFor(describe(root));
}
