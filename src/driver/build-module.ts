import { type LinkedModule, lowerLibrary } from '../frontend/index.ts';
import { ClassHierarchy } from '../ir/analysis/class-hierarchy.ts';
import { ModuleBuilder, readSelector } from '../ir/builder/module-builder.ts';
import type { IrFunction } from '../ir/function.ts';
import { Helper } from '../ir/helpers.ts';
import type { Module } from '../ir/module.ts';
import { CallMethod } from '../ir/ops/index.ts';
import { spellSelector } from '../ir/text/spelling.ts';
import { verifyModule } from '../ir/verifier/index.ts';
import type { Diagnostics } from '../support/diagnostics.ts';
import { messageOf } from '../support/fault.ts';
import { library } from './library.generated.ts';
import { precompiledLibrary } from './precompiled.ts';
import { attempt, Failure, type Result } from './result.ts';

/** The members of the core library that a built module names. Whatever those need comes with them. */
export interface Imports {
  /** Top-level functions, static methods and constructors: `print`, `int.parse`, `StringBuffer.new`. */
  readonly functions?: readonly string[];
  /** Classes besides the core ones, which every module has: `StringBuffer`. */
  readonly classes?: readonly string[];
  /** What `CallMethod` selects on the library's classes: `List.add(1)`, `Object.hashCode`. */
  readonly methods?: readonly string[];
}

/** A verified module that holds the imports and what `build` adds. This is how another frontend comes in. */
export function buildModule(imports: Imports, build: (m: ModuleBuilder) => void): Result<{ module: Module }> {
  return attempt((diagnostics) => {
    const { module, adaptRoots } = link(imports, diagnostics);
    if (diagnostics.errorCount > 0) return undefined;
    const linked = new Set(module.functions.values());
    asCaller(() => {
      const builder = new ModuleBuilder(module, diagnostics);
      build(builder);
      builder.finish();
    });
    if (diagnostics.errorCount > 0 || !verifies(module, diagnostics)) return undefined;
    const own = [...module.functions.values()].filter((fn) => !linked.has(fn));
    // As in a source file: with no `main`, every function may have callers elsewhere.
    for (const fn of module.main ? [] : own) fn.isRoot = fn.kind === 'plain';
    checkMethodEntries(module, own, diagnostics);
    if (diagnostics.errorCount === 0) adaptRoots(diagnostics);
    return { module };
  });
}

export function verifies(module: Module, diagnostics: Diagnostics): boolean {
  const problems = verifyModule(module);
  for (const { message, span } of problems) diagnostics.error('invalid-ir', span, message);
  return problems.length === 0;
}

function link(
  { functions = [], classes = [], methods = [] }: Imports,
  diagnostics: Diagnostics,
): LinkedModule {
  const calls = methods.map((name) => {
    const [, owner = '', selector = name] = /^(\w+)\.(.*)$/s.exec(name) ?? [];
    return { class: owner, selector: asCaller(() => readSelector(selector)) };
  });
  const owners = [...classes, ...calls.map((call) => call.class)];
  const linked = lowerLibrary(library, precompiledLibrary(), {
    functions: [...functions],
    classes: owners,
    calls,
    helpers: Object.values(Helper),
  });
  const { module } = linked;
  const classNames = new Set(module.allClasses().map(({ name }) => name));
  const report = (kind: string, missing: readonly string[]): void => {
    for (const name of missing)
      diagnostics.error('unknown-import', undefined, `the library has no ${kind} '${name}'`);
  };
  const isPublic = (name: string): boolean => !/(^|\.)_/.test(name);
  report(
    'function',
    functions.filter((name) => !isPublic(name) || !module.functions.has(name)),
  );
  report(
    'class',
    classes.filter((name) => !isPublic(name) || !classNames.has(name)),
  );
  report(
    'method',
    methods.filter((name) => !isPublic(name) || !classNames.has(name.replace(/\..*|^[^.]*$/s, ''))),
  );
  return linked;
}

/** The verifier lets a call lack its entry, as a dead one may after passes. Here it is a forgotten import. */
function checkMethodEntries(module: Module, own: readonly IrFunction[], diagnostics: Diagnostics): void {
  const hierarchy = new ClassHierarchy(module);
  for (const call of own.flatMap((fn) => [...fn.instructionsOf(CallMethod)])) {
    const { class: cls, selector } = call.data;
    const lacking = [...hierarchy.receiversOf(call)].find((each) => !module.lookUp(each, selector));
    if (!lacking) continue;
    const spelled = spellSelector(selector);
    diagnostics.error('missing-method', call.span, `the class '${lacking.name}' has no method '${spelled}'`, {
      help: `add it with 'addMethod', or import '${cls.name}.${spelled}' if it is the library's`,
    });
  }
}

function asCaller<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new Failure('build-failed', messageOf(error), error);
  }
}
