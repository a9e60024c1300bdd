/** Decodes the precompiled library as a program reaches it, and tells the program what each piece needs in its turn. */
import type { Block } from '../../../ir/block.ts';
import type { Constant } from '../../../ir/constants.ts';
import type { IrFunction } from '../../../ir/function.ts';
import { Instruction, Parameter, type Value } from '../../../ir/instruction.ts';
import { intrinsicsByName } from '../../../ir/intrinsics/index.ts';
import { Global } from '../../../ir/module.ts';
import { Allocate, opsByName } from '../../../ir/ops/index.ts';
import type { AnyData, DataKinds, Op } from '../../../ir/ops/op.ts';
import type { ClassDef, Field, TypeVariable } from '../../../ir/types/declarations.ts';
import { isRecordClass } from '../../../ir/types/records.ts';
import type { InterfaceType, NamedParameterType, Type } from '../../../ir/types/type.ts';
import { at, fault } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type { SourceFile, Span } from '../../../support/source.ts';
import { recordClassOf } from '../definitions/records.ts';
import type { Program } from '../program.ts';
import { platformFunctionNamed } from '../roots.ts';
import * as format from './format.ts';

export class PrecompiledLibrary {
  readonly #lineAt: (offset: number) => string;
  readonly #index: format.Index;
  readonly #buckets = new Map<format.Ref, format.Bucket>();

  constructor(lineAt: (offset: number) => string) {
    this.#lineAt = lineAt;
    this.#index = this.entry(this.entry(0));
  }

  functionNamed(name: string): format.FunctionEntry | undefined {
    const place = at(this.#index, format.bucketOf(name));
    const bucket = memoized(this.#buckets, place, () => this.entry<format.Bucket>(place));
    const ref = Object.hasOwn(bucket, name) ? bucket[name] : undefined;
    return ref === undefined ? undefined : this.entry(ref);
  }

  entry<Entry>(ref: format.Ref): Entry {
    return JSON.parse(this.#lineAt(ref));
  }
}

interface Operation {
  readonly op: Op;
  readonly data: AnyData;
}

/** A top-level name in the name of a function or a global, and the mark that it has if the user's code has displaced it. */
const TOP_LEVEL_NAME = /(?<=^|@)([\w$]+)(@core)?(?![\w$@])/g;

export class Reader {
  readonly #displaced: ReadonlySet<string>;
  readonly #program: Program;
  readonly #library: PrecompiledLibrary;
  readonly #classes = new Map<format.Ref, ClassDef>();
  readonly #variables = new Map<format.Ref, TypeVariable>();
  readonly #types = new Map<format.Ref, Type>();
  readonly #constants = new Map<format.Ref, Constant>();
  readonly #operations = new Map<format.Ref, Operation>();
  readonly #files = new Map<format.Ref, SourceFile>();

  constructor(program: Program, library: PrecompiledLibrary) {
    this.#program = program;
    this.#library = library;
    this.#displaced = program.declarations.displacedNames();
  }

  /** Adds the function to the program, if the library has one of this name that suits it. */
  define(name: string): IrFunction | undefined {
    const program = this.#program;
    const plain = this.#renamed(name, '');
    const entry = this.#renamed(plain, '@core') === name ? this.#library.functionNamed(plain) : undefined;
    if (!entry || (entry.isConditional && !program.hasUsualConditions)) return undefined;
    for (const [variable, bound] of entry.bounds) this.#variable(variable).bound = this.#type(bound);
    const { kind, sourceName, isHiddenInTraces } = entry;
    const origin = { sourceName, isHiddenInTraces, span: this.#span(entry.span) };
    const fn = program.declare({ name, kind, resultType: this.#type(entry.resultType), origin });
    program.buildLater(fn, () => this.#fill(fn, this.#library.entry(entry.body)));
    return fn;
  }

  #renamed(name: string, mark: '' | '@core'): string {
    if (this.#displaced.size === 0) return name;
    return name.replace(TOP_LEVEL_NAME, (whole, word) => (this.#displaced.has(word) ? word + mark : whole));
  }

  #fill(fn: IrFunction, body: format.BodyEntry): void {
    fn.inlining = body.inlining;
    fn.isGenerator = body.isGenerator;
    fn.outerVariables = body.outerVariables.map((variable) => this.#variable(variable));
    fn.parameters = body.parameters.map(
      ({ role, name, isCaptured, label, type, variable, defaultValue }) =>
        new Parameter({
          role,
          name,
          isCaptured,
          label,
          type: this.#type(type),
          variable: variable ? this.#variable(variable) : undefined,
          defaultValue: defaultValue ? this.#constant(defaultValue) : undefined,
        }),
    );
    const values: Value[] = [...fn.parameters];
    const valueAt = (input: number): Value => (input < 0 ? this.#constant(-input) : at(values, input));
    const blocks = body.blocks.map((_, index) => (index === 0 ? fn.entry : fn.newBlock()));
    const blockAt = (index: number): Block => at(blocks, index);
    // In reverse postorder, only a phi uses a value that comes later.
    const phis = new Map<Instruction, readonly number[]>();
    body.blocks.forEach((entry, index) => {
      const block = blockAt(index);
      block.addEdges(entry[0].map(blockAt), entry[1].map(blockAt));
      // Indexing, here in the hottest loop: taking a tuple apart costs a cold engine an iterator.
      for (const each of entry[2]) {
        const { op, data } = this.#operation(each[0]);
        const inputs = op.isPhi ? [] : each[2].map(valueAt);
        const instruction = new Instruction(op, data, inputs, this.#type(each[1]), this.#span(each[3]));
        instruction.name = each[4];
        if (op.isPhi) phis.set(instruction, each[2]);
        values.push(block.insert(instruction));
      }
    });
    for (const [phi, inputs] of phis) for (const input of inputs) phi.addInput(valueAt(input));
    fn.forgetOrder();
  }

  #operation(ref: format.Ref): Operation {
    return (
      this.#operations.get(ref) ??
      memoized(this.#operations, ref, () => this.#readOperation(this.#library.entry(ref)))
    );
  }

  #readOperation(entry: format.OperationEntry): Operation {
    const program = this.#program;
    const { module, dispatch } = program;
    const op = opsByName.get(entry.op) ?? fault(`there is no op ${entry.op}`);
    const data: Partial<DataKinds> & { target?: string } = {};
    if (entry.class) data.class = this.#class(entry.class);
    if (entry.variable) data.variable = this.#variable(entry.variable);
    if (entry.field) data.field = this.#field(this.#class(entry.field[0]), entry.field[1]);
    if (entry.function) data.function = this.#function(entry.function);
    if (entry.global) {
      const [plain, type, initial] = entry.global;
      const name = this.#renamed(plain, '@core');
      data.global = memoized(
        module.globals,
        name,
        () => new Global(name, this.#type(type), this.#constant(initial)),
      );
    }
    if (entry.selector) data.selector = module.selector(entry.selector);
    if (entry.shape) data.shape = entry.shape;
    if (entry.intrinsic)
      data.intrinsic =
        intrinsicsByName.get(entry.intrinsic) ?? fault(`there is no intrinsic ${entry.intrinsic}`);
    if (entry.type) data.type = this.#type(entry.type);
    if (entry.expressionKind) data.expressionKind = entry.expressionKind;
    if (entry.template) data.template = this.#type(entry.template);
    if (entry.target) data.target = entry.target;

    if (data.class && data.selector) dispatch.use(data.class, data.selector);
    if (data.class && op === Allocate && data.class !== module.types.core._Cell)
      this.#instantiate(data.class);
    program.noteOperation(op, data);
    return { op, data };
  }

  #function(plain: string): IrFunction {
    const name = this.#renamed(plain, '@core');
    const program = this.#program;
    const fn =
      program.module.functions.get(name) ??
      this.define(name) ??
      platformFunctionNamed(program, name)?.lower();
    return fn ?? fault(`the core library has no function '${name}'`);
  }

  #layOut(cls: ClassDef): void {
    const { declarations, layouts, types } = this.#program;
    if (cls !== types.core._Cell && !isRecordClass(types, cls)) layouts.layOut(declarations.classOf(cls));
  }

  #instantiate(cls: ClassDef): void {
    this.#layOut(cls);
    this.#program.dispatch.instantiate(cls);
  }

  #field(owner: ClassDef, name: string): Field {
    this.#layOut(owner);
    return (
      owner.declaredFields.find((field) => field.name === name) ??
      fault(`${owner.name} has no field '${name}'`)
    );
  }

  #span(entry: format.SpanEntry): Span | undefined {
    const ref = entry[0];
    if (ref === 0) return undefined;
    const file =
      this.#files.get(ref) ??
      memoized(this.#files, ref, () => this.#program.declarations.platformFile(this.#library.entry(ref)));
    return { file, start: entry[1], end: entry[2], focus: entry[3] };
  }

  #class(ref: format.Ref): ClassDef {
    return memoized(this.#classes, ref, () => {
      const entry = this.#library.entry<format.ClassEntry>(ref);
      if (entry[0] === 'cell') return this.#program.types.core._Cell;
      if (entry[0] === 'record') {
        const type = this.#type(entry[1]);
        return type.kind === 'Tuple'
          ? recordClassOf(this.#program, type)
          : fault('a record class needs a record type');
      }
      const { def } = this.#program.declarations.platformClass(entry[1]);
      return entry[2] === 0 ? def : at(def.superclassChain(), entry[2]);
    });
  }

  #variable(ref: format.Ref): TypeVariable {
    return memoized(this.#variables, ref, () => {
      const { types } = this.#program;
      const entry = this.#library.entry<format.VariableEntry>(ref);
      if (entry[0] === 'class') return at(this.#class(entry[1]).typeParameters, entry[2]);
      return entry[0] === 'hole' ? types.hole(entry[1]) : types.newVariable(entry[1]);
    });
  }

  #type(ref: format.Ref): Type {
    return this.#types.get(ref) ?? memoized(this.#types, ref, () => this.#readType(this.#library.entry(ref)));
  }

  #allTypes(refs: readonly format.Ref[]): Type[] {
    return refs.map((ref) => this.#type(ref));
  }

  #interfaceType(ref: format.Ref): InterfaceType {
    const type = this.#type(ref);
    return type.kind === 'Interface' ? type : fault('an interface type is expected');
  }

  #readType(entry: format.TypeEntry): Type {
    const { types } = this.#program;
    const named = (parts: readonly format.NamedTypeEntry[]): NamedParameterType[] =>
      parts.map(([name, type, required]) => ({ name, type: this.#type(type), required }));
    switch (entry[0]) {
      case 'Interface':
        return types.interface(this.#class(entry[1]), this.#allTypes(entry[2]));
      case 'Nullable':
        return types.nullable(this.#type(entry[1]));
      case 'FutureOr':
        return types.futureOr(this.#interfaceType(entry[1]));
      case 'Variable':
        return this.#variable(entry[1]).type;
      case 'Descriptor':
        return types.descriptor(entry[1] ? this.#class(entry[1]) : undefined);
      case 'Bound':
        return types.intern({ kind: 'Bound', depth: entry[1], index: entry[2] });
      case 'Tuple':
        return types.tuple(
          this.#allTypes(entry[1]),
          named(entry[2]).map(({ name, type }) => ({ name, type })),
        );
      case 'Signature':
        return types.signature({
          positional: this.#allTypes(entry[1]),
          named: named(entry[2]),
          result: this.#type(entry[3]),
          requiredCount: entry[4],
          bounds: this.#allTypes(entry[5]),
        });
      default:
        return types.intern({ kind: entry[0] });
    }
  }

  #constant(ref: format.Ref): Constant {
    return (
      this.#constants.get(ref) ??
      memoized(this.#constants, ref, () => this.#readConstant(this.#library.entry(ref)))
    );
  }

  #readConstant(entry: format.ConstantEntry): Constant {
    const { constants } = this.#program.module;
    const all = (refs: readonly format.Ref[]): Constant[] => refs.map((ref) => this.#constant(ref));
    switch (entry[0]) {
      case 'primitive':
        return constants.primitive(entry[1]);
      case 'number':
        return constants.primitive(Number(entry[1]));
      case 'unset':
        return constants.unset;
      case 'type':
        return constants.type(this.#type(entry[1]));
      case 'descriptor':
        return constants.descriptor(this.#interfaceType(entry[1]));
      case 'list':
        return constants.intern({ kind: 'list', elementType: this.#type(entry[1]), elements: all(entry[2]) });
      case 'instance': {
        const instanceType = this.#interfaceType(entry[1]);
        this.#instantiate(instanceType.class);
        return constants.intern({ kind: 'instance', instanceType, fields: all(entry[2]) });
      }
      case 'closure': {
        const signature = this.#type(entry[2]);
        if (signature.kind !== 'Signature') return fault('a closure needs a signature');
        return constants.intern({
          kind: 'closure',
          function: this.#function(entry[1]),
          signature,
          defaults: this.#allTypes(entry[3]),
        });
      }
      case 'instantiation':
        return constants.intern({
          kind: 'instantiation',
          generic: this.#constant(entry[1]),
          typeArguments: this.#allTypes(entry[2]),
        });
    }
  }
}
