import { Helper } from '../ir/helpers.ts';
import type { Instruction } from '../ir/instruction.ts';
import type { Module } from '../ir/module.ts';
import { exportedName, externalRoots } from '../ir/roots.ts';
import { writeDeclared } from './function/index.ts';
import { Effect, type Statement, type TopLevel, Variable } from './js/ast.ts';
import { declareConstant, literal, name } from './js/build.ts';
import { type LocatedCode, Marks } from './js/marks.ts';
import { identifierFor } from './js/names.ts';
import { printModule } from './js/print.ts';
import { Output } from './module/output.ts';

export { COUNTS, POLL } from './function/counters.ts';
export type { LocatedCode, Origin } from './js/marks.ts';

export interface EmitOptions {
  /** Names fields and methods by single letters, which a minifier cannot safely do by itself. */
  readonly shortMemberNames?: boolean | undefined;
  /** Makes the code count what it runs. This list gets the instructions that counters 1, 2... stand for. */
  readonly segments?: Instruction[][] | undefined;
}

/** One self-contained ES module, which runs `main` and has the module's exports. */
export function emitJavaScript(module: Module, options: EmitOptions = {}): { readonly code: string } {
  return { code: writeModule(module, options, undefined) };
}

/** The same code, with the origin of each piece of it. */
export function emitLocated(module: Module, options: EmitOptions = {}): LocatedCode {
  const marks = new Marks();
  return marks.locate(writeModule(module, options, marks));
}

function writeModule(module: Module, options: EmitOptions, marks: Marks | undefined): string {
  const output = new Output(module, options.shortMemberNames ?? false, marks !== undefined, options.segments);
  const start = [...exportsOf(output, options.shortMemberNames ?? false), ...runMain(output)];
  for (const slot of output.members.slots) output.calls.fill(slot);
  for (const slot of output.members.sharedSlots) output.calls.fillShared(slot);
  const functions = output.functions.writeAll((fn, needsMaker) => writeDeclared(output, fn, needsMaker));
  output.castFailures.link();
  const classes = output.classes.declarations();
  const types = output.types.declarations();
  const { calls, constants, runtime } = output;
  const groups = [
    ...runtime.declarations(),
    types,
    ...classes,
    constants.constants,
    constants.globals,
    ...calls.dispatchers,
    ...functions,
    start,
  ];
  return printModule(groups, runtime.reservedNames(), marks);
}

function exportsOf(output: Output, isForMinifier: boolean): TopLevel[] {
  const { module, functions, calls, runtime } = output;
  // The tools show the JavaScript of a root, though nothing calls it.
  for (const root of externalRoots(module)) functions.need(root);
  return [...module.exports].flatMap(([written, { kind, function: fn }]): TopLevel[] => {
    const as = exportedName(written);
    if (kind === 'const') {
      const variable = new Variable(identifierFor(as));
      return [declareConstant(variable, calls.direct(fn, [])), { kind: 'export', variable, as }];
    }
    const variable = functions.variableOf(fn, identifierFor(as));
    const exported: TopLevel = { kind: 'export', variable, as };
    if (!isForMinifier) return [exported];
    return [
      { kind: 'evaluate', value: runtime.call('keepName', [name(variable), literal(as)], Effect.acts) },
      exported,
    ];
  });
}

function runMain(output: Output): Statement[] {
  const { module, calls, reached, runtime } = output;
  if (!module.main) return [];
  const body: Statement[] = [{ kind: 'evaluate', value: calls.direct(module.main, []) }];
  const describer = module.functions.get(Helper.describeUncaught);
  if (!describer || !reached.functions.has(describer)) return body;
  const exception = new Variable('exception');
  const hasTasks = [...reached.intrinsics].some(({ callsLater }) => callsLater !== undefined);
  const report = runtime.call(
    hasTasks ? 'endProgram' : 'reportUncaught',
    [output.caught(name(exception))],
    Effect.acts,
  );
  return [{ kind: 'try', body, exception, handler: [{ kind: 'evaluate', value: report }] }];
}
