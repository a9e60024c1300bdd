import type { IrFunction } from '../ir/function.ts';
import { Helper } from '../ir/helpers.ts';
import type { Module } from '../ir/module.ts';
import { Effect, type Statement, type TopLevel, Variable } from './js/ast.ts';
import { name } from './js/build.ts';
import { printModule } from './js/print.ts';
import { Output } from './module/output.ts';

export interface EmitOptions {
  /** Names fields and methods by single letters, which a minifier cannot safely do by itself. */
  readonly shortMemberNames?: boolean | undefined;
}

export interface EmittedModule {
  readonly code: string;
  /** The name under which `code` defines a function, if it has a definition of its own. */
  nameOf(fn: IrFunction): string | undefined;
}

/** One self-contained ES module, which runs `main` and exports the other roots. */
export function emitJavaScript(module: Module, options: EmitOptions = {}): EmittedModule {
  const output = new Output(module, options.shortMemberNames ?? false);
  const start = [...exportsOf(output), ...runMain(output)];
  for (const slot of output.members.slots) output.calls.fill(slot);
  const functions = output.functions.writeAll();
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
  return { code: printModule(groups, runtime.reservedNames()), nameOf: (fn) => writtenName(output, fn) };
}

/** `main`, or `Class.method`. */
function writtenName({ classes, functions, members, reached }: Output, fn: IrFunction): string | undefined {
  if (!reached.functions.has(fn)) return undefined;
  const home = members.homeOf(fn);
  if (!home) return functions.variableOf(fn).name;
  const owner = classes.reference(home.owner);
  return owner.kind === 'name' ? `${owner.variable.name}.${home.name}` : undefined;
}

function exportsOf({ module, functions }: Output): TopLevel[] {
  return [...module.functions.values()]
    .filter((fn) => fn.isRoot && fn !== module.main)
    .map((fn) => ({ kind: 'export', variable: functions.variableOf(fn), as: fn.name }));
}

function runMain({ module, calls, reached, runtime }: Output): Statement[] {
  if (!module.main) return [];
  const body: Statement[] = [{ kind: 'evaluate', value: calls.direct(module.main, []) }];
  const describer = module.functions.get(Helper.describeUncaught);
  if (!describer || !reached.functions.has(describer)) return body;
  const exception = new Variable('exception');
  const report = runtime.call('reportUncaught', [name(exception)], Effect.acts);
  return [{ kind: 'try', body, exception, handler: [{ kind: 'evaluate', value: report }] }];
}
