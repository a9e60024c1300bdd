import type { Instruction } from '../../ir/instruction.ts';
import type { Intrinsic } from '../../ir/intrinsics/intrinsic.ts';
import type { Module } from '../../ir/module.ts';
import type { TypeVariable } from '../../ir/types/declarations.ts';
import type { Type } from '../../ir/types/type.ts';
import { fault } from '../../support/fault.ts';
import { Effect, type Expression } from '../js/ast.ts';
import type { Template } from '../js/template.ts';
import { Members } from '../program/members.ts';
import { PropertyNames } from '../program/property-names.ts';
import { type ClassSet, ReachedCode } from '../program/reached-code.ts';
import { SharedShapes } from '../program/shapes.ts';
import { Calls } from './calls.ts';
import { CastFailures } from './cast-failures.ts';
import { ClassTable } from './class-table.ts';
import { ConstantPool } from './constant-pool.ts';
import { FunctionTable } from './function-table.ts';
import { RuntimeLinker } from './runtime-linker.ts';
import { TypeTable } from './type-table.ts';
import { TypeTests } from './type-tests.ts';

/** An index among the descriptor's own arguments, or a closed type, if all classes that can arrive agree. */
export type ArgumentSource = number | Type | 'varies';

/** The JavaScript module being written. Its tables declare a thing when code first refers to it. */
export class Output {
  readonly module: Module;
  /** Whether each expression gets the span of its instruction. */
  readonly keepsSpans: boolean;
  /** If the code counts what it runs: the instructions that each counter stands for. */
  readonly segments: Instruction[][] | undefined;
  readonly reached: ReachedCode;
  readonly shapes: SharedShapes;
  readonly members: Members;
  readonly types: TypeTable;
  readonly functions: FunctionTable = new FunctionTable(this);
  readonly classes: ClassTable = new ClassTable(this);
  readonly constants: ConstantPool = new ConstantPool(this);
  readonly calls: Calls = new Calls(this);
  readonly tests: TypeTests = new TypeTests(this);
  readonly templates = new Map<Intrinsic, Template>();
  readonly argumentSources = new Map<TypeVariable, Map<ClassSet, ArgumentSource>>();
  readonly runtime: RuntimeLinker = new RuntimeLinker((helper) =>
    this.functions.need(
      this.module.functions.get(helper) ?? fault(`the module lacks the helper '${helper}'`),
    ),
  );
  readonly castFailures: CastFailures = new CastFailures(this.runtime);

  constructor(module: Module, hasShortNames: boolean, keepsSpans: boolean, segments?: Instruction[][]) {
    this.segments = segments;
    this.keepsSpans = keepsSpans;
    this.module = module;
    this.reached = new ReachedCode(module);
    this.shapes = new SharedShapes(module, this.reached);
    this.members = new Members(module, this.reached, this.shapes, new PropertyNames(hasShortNames));
    this.types = new TypeTable(module, this.runtime);
  }

  /** The exception for what a `catch` of JavaScript's has bound. */
  caught(thrown: Expression): Expression {
    return this.reached.callsJavaScript ? this.runtime.call('caught', [thrown], Effect.acts) : thrown;
  }
}
