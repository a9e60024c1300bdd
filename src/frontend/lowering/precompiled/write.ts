/** Lowers all of `lib/`, and writes it in the format of `format.ts`. */
import type { Constant } from '../../../ir/constants.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, Value } from '../../../ir/instruction.ts';
import type { ClassDef, TypeVariable } from '../../../ir/types/declarations.ts';
import { isRecordClass, tupleOf } from '../../../ir/types/records.ts';
import type { NamedType, Type } from '../../../ir/types/type.ts';
import { at, fault } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type { Span } from '../../../support/source.ts';
import type { ClassElement } from '../../declarations/elements.ts';
import { type CheckedProgram, Program } from '../program.ts';
import { declaredFunctions } from '../roots.ts';
import * as format from './format.ts';

const FIRST_LINE_LENGTH = 10;

export function precompileLibrary(checked: CheckedProgram): string {
  const program = new Program(checked, false);
  const elements = checked.declarations.platformLibraries.flatMap((library) => library.elements);
  const declared = elements.flatMap((element) => declaredFunctions(program, element));
  for (const { lower } of declared) lower();
  program.buildAll({ isFinal: true });
  const classes = elements.filter((element) => element.kind === 'class');
  return new Writer(program, classes, new Set(declared.map(({ name }) => name))).write();
}

class Writer {
  readonly #program: Program;
  /** The functions that the reader can have lowered from their source, by name. */
  readonly #declared: ReadonlySet<string>;
  readonly #classes = new Map<ClassDef, format.ClassEntry>();
  readonly #offsets = new Map<string, format.Ref>();
  readonly #types = new Map<Type, format.Ref>();
  readonly #users = new Map<IrFunction, Set<IrFunction>>();
  #writing: IrFunction | undefined;
  #length = FIRST_LINE_LENGTH + 1;

  constructor(program: Program, classes: readonly ClassElement[], declared: ReadonlySet<string>) {
    this.#program = program;
    this.#declared = declared;
    this.#classes.set(program.types.core._Cell, ['cell']);
    for (const { def, superclass } of classes.filter(({ isAnonymous }) => !isAnonymous)) {
      this.#classes.set(def, ['declared', def.name, 0]);
      for (let above = superclass, steps = 1; above?.isAnonymous; above = above.superclass)
        this.#classes.set(above.def, ['declared', def.name, steps++]);
    }
  }

  write(): string {
    const { module, variants } = this.#program;
    const functions = [...module.functions.values()].filter((fn) => !variants.has(fn));
    const bodies = functions.map((fn) => this.#body(fn));
    // A generated function is lowered again only by way of those that name it.
    const conditional = new Set(this.#program.conditional);
    for (const fn of conditional) {
      if (!this.#declared.has(fn.name)) for (const user of this.#users.get(fn) ?? []) conditional.add(user);
    }
    const buckets = Array.from({ length: format.BUCKET_COUNT }, () => new Map<string, format.Ref>());
    for (const [position, fn] of functions.entries())
      at(buckets, format.bucketOf(fn.name)).set(
        fn.name,
        this.#function(fn, at(bodies, position), conditional.has(fn)),
      );
    const index = this.#add<format.Index>(
      buckets.map((bucket) => this.#add<format.Bucket>(Object.fromEntries(bucket))),
    );
    return [`${index}`.padEnd(FIRST_LINE_LENGTH), ...this.#offsets.keys(), ''].join('\n');
  }

  #add<Entry>(entry: Entry): format.Ref {
    const line = asciiJson(entry);
    return memoized(this.#offsets, line, () => {
      const offset = this.#length;
      this.#length += line.length + 1;
      return offset;
    });
  }

  #function(fn: IrFunction, body: format.Ref, isConditional: boolean): format.Ref {
    const own = fn.variablesInScope().filter(({ owner }) => !owner);
    return this.#add<format.FunctionEntry>({
      kind: fn.kind,
      resultType: this.#type(fn.resultType),
      bounds: own.map((variable) => [this.#variable(variable), this.#type(variable.bound)]),
      sourceName: fn.sourceName,
      span: this.#span(fn.span),
      isHiddenInTraces: fn.isHiddenInTraces,
      isConditional,
      body,
    });
  }

  #body(fn: IrFunction): format.Ref {
    this.#writing = fn;
    const blocks = fn.blocks();
    const positions = new Map<Value, number>(
      [...fn.parameters, ...fn.instructions()].map((value, index) => [value, index]),
    );
    const input = (value: Value): number =>
      value.kind === 'constant'
        ? -this.#constant(value)
        : (positions.get(value) ?? fault(`${fn.name} uses a stray value`));
    const instruction = (each: Instruction): format.InstructionEntry => {
      const parts = [
        this.#operation(each),
        this.#type(each.type),
        each.inputs.map(input),
        this.#span(each.span),
      ] as const;
      return each.name === undefined ? parts : [...parts, each.name];
    };
    return this.#add<format.BodyEntry>({
      parameters: fn.parameters.map(({ role, name, isCaptured, label, type, variable, defaultValue }) => ({
        role,
        name,
        isCaptured: isCaptured || undefined,
        label,
        type: this.#type(type),
        variable: variable ? this.#variable(variable) : 0,
        defaultValue: defaultValue ? this.#constant(defaultValue) : 0,
      })),
      outerVariables: fn.outerVariables.map((variable) => this.#variable(variable)),
      inlining: fn.inlining,
      isGenerator: fn.isGenerator,
      blocks: blocks.map((block) => [
        block.predecessors.map((from) => blocks.indexOf(from)),
        block.successors.map((to) => blocks.indexOf(to)),
        block.instructions().map(instruction),
      ]),
    });
  }

  #operation({ op, data }: Instruction): format.Ref {
    const { field, global } = data;
    return this.#add<format.OperationEntry>({
      ...data,
      op: op.name,
      class: data.class && this.#class(data.class),
      variable: data.variable && this.#variable(data.variable),
      field: field && [this.#class(field.owner), field.name],
      function: data.function && this.#nameOf(data.function),
      global: global && [global.name, this.#type(global.type), this.#constant(global.initial)],
      intrinsic: data.intrinsic?.name,
      type: data.type && this.#type(data.type),
      template: data.template && this.#type(data.template),
    });
  }

  #nameOf(fn: IrFunction): string {
    if (this.#writing) memoized(this.#users, fn, () => new Set()).add(this.#writing);
    return fn.name;
  }

  #span(span: Span | undefined): format.SpanEntry {
    if (!span) return [0, 0, 0];
    const range = [this.#add(span.file.path), span.start, span.end] as const;
    return span.focus === undefined ? range : [...range, span.focus];
  }

  #class(cls: ClassDef): format.Ref {
    const { types } = this.#program;
    if (isRecordClass(types, cls))
      return this.#add<format.ClassEntry>(['record', this.#type(tupleOf(types, cls))]);
    return this.#add(this.#classes.get(cls) ?? fault(`the library does not declare ${cls.name}`));
  }

  #variable(variable: TypeVariable): format.Ref {
    const { owner, hole, name, id } = variable;
    if (owner)
      return this.#add<format.VariableEntry>([
        'class',
        this.#class(owner),
        owner.typeParameters.indexOf(variable),
      ]);
    return this.#add<format.VariableEntry>(hole === undefined ? ['function', name, id] : ['hole', hole]);
  }

  #type(type: Type): format.Ref {
    return memoized(this.#types, type, () => this.#add(this.#typeEntry(type)));
  }

  #allTypes(types: readonly Type[]): format.Ref[] {
    return types.map((type) => this.#type(type));
  }

  #typeEntry(type: Type): format.TypeEntry {
    const named = (
      parts: readonly (NamedType & { readonly required?: boolean })[],
    ): format.NamedTypeEntry[] =>
      parts.map((part) => [part.name, this.#type(part.type), part.required ?? false]);
    switch (type.kind) {
      case 'Dynamic':
      case 'Void':
      case 'Never':
        return [type.kind];
      case 'Interface':
        return [type.kind, this.#class(type.class), this.#allTypes(type.arguments)];
      case 'Nullable':
        return [type.kind, this.#type(type.inner)];
      case 'FutureOr':
        return [type.kind, this.#type(type.future)];
      case 'Variable':
        return [type.kind, this.#variable(type.variable)];
      case 'Descriptor':
        return [type.kind, type.describes ? this.#class(type.describes) : 0];
      case 'Bound':
        return [type.kind, type.depth, type.index];
      case 'Tuple':
        return [type.kind, this.#allTypes(type.positional), named(type.named)];
      case 'Signature': {
        const { positional, result, requiredCount, bounds } = type;
        return [
          type.kind,
          this.#allTypes(positional),
          named(type.named),
          this.#type(result),
          requiredCount,
          this.#allTypes(bounds),
        ];
      }
      default:
        return fault(`the library's IR has a ${type.kind} type`);
    }
  }

  #constant(constant: Constant): format.Ref {
    return this.#add(this.#constantEntry(constant));
  }

  #constantEntry({ info, parts }: Constant): format.ConstantEntry {
    const refs = parts.map((part) => this.#constant(part));
    switch (info.kind) {
      case 'primitive': {
        const { value } = info;
        return typeof value === 'number'
          ? ['number', Object.is(value, -0) ? '-0' : `${value}`]
          : [info.kind, value];
      }
      case 'unset':
        return [info.kind];
      case 'type':
      case 'descriptor':
        return [info.kind, this.#type(info.value)];
      case 'list':
        return [info.kind, this.#type(info.elementType), refs];
      case 'instance':
        return [info.kind, this.#type(info.instanceType), refs];
      case 'closure':
        return [
          info.kind,
          this.#nameOf(info.function),
          this.#type(info.signature),
          this.#allTypes(info.defaults),
        ];
      case 'instantiation':
        return [info.kind, this.#constant(info.generic), this.#allTypes(info.typeArguments)];
    }
  }
}

function asciiJson(entry: unknown): string {
  return JSON.stringify(entry).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
