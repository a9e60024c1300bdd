/** Gives a module its exports, with the core library's code that they need. */
import { type Api, addExports, apiOfRoots, type Boundary, type Linker } from '../../boundary/index.ts';
import { freeName } from '../../ir/builder/module-builder.ts';
import type { IrFunction } from '../../ir/function.ts';
import { substituteArguments } from '../../ir/types/substitution.ts';
import type { Diagnostics } from '../../support/diagnostics.ts';
import { functionOf } from './definitions/functions.ts';
import { recordClassOf } from './definitions/records.ts';
import type { Program } from './program.ts';

export function linkExports(program: Program, api: Api, diagnostics: Diagnostics): Boundary {
  const { module, declarations, dispatch, types } = program;
  program.callsJavaScript = true;
  const linker: Linker = {
    function: (name) => functionOf(program, program.helper(name)),
    nameOf(cls) {
      const element = declarations.platformElement(cls.displayName);
      return element?.kind === 'class' && element.def === cls ? element.name : undefined;
    },
    recordClass(type) {
      const cls = recordClassOf(program, type);
      dispatch.instantiate(cls);
      return cls;
    },
    representationOf(type) {
      const field = declarations.classOf(type.class).representation;
      // Only a `@staticInterop` class has none.
      return field
        ? substituteArguments(types, field.type, type)
        : declarations.platformClass('JSObject').thisType;
    },
    reified: (type) => declarations.reified(type),
    flush() {
      program.buildAll({ isFinal: true });
      return dispatch.instantiated;
    },
  };
  return addExports(module, api, linker, diagnostics);
}

/**
 * For a program that holds only the platform's code so far. What it gives adapts the roots that text IR or another
 * frontend has added since.
 */
export function adaptOtherRoots(program: Program): (diagnostics: Diagnostics) => void {
  const { module } = program;
  const tables: Map<string, { readonly name: string }>[] = [module.classes, module.functions, module.globals];
  const linked = new Set(tables.flatMap((table) => [...table.values()]));
  return (diagnostics) => {
    const api = apiOfRoots(module);
    const own = [...module.functions.values()].filter((fn) => !linked.has(fn));
    if (api.exports.length === 0 || own.some(takesListsForArrays)) return;
    // Lowering finds its own declarations by name, so the others step aside, and give way where a name is wanted twice.
    const concrete = module.allClasses().filter((cls) => !module.isAbstract(cls));
    const others = tables.map((table) => ({
      table,
      entries: [...table.values()].filter((each) => !linked.has(each)),
    }));
    for (const { table, entries } of others) for (const { name } of entries) table.delete(name);
    linkExports(program, api, diagnostics);
    program.finish();
    for (const cls of concrete) module.setAbstract(cls, false);
    for (const { table, entries } of others) {
      for (const entry of entries) {
        const name = freeName(entry.name, (each) => (table.get(each) ?? entry) !== entry);
        table.set(name, Object.assign(entry, { name }));
      }
    }
  };
}

/** Such code would go wrong on a view, which is not a native list. */
function takesListsForArrays(fn: IrFunction): boolean {
  const { List } = fn.module.types.core;
  return fn.instructions().some(({ data }) => {
    const receiver = data.function?.receiver?.type;
    return (
      data.intrinsic?.inputs.includes('List') || (receiver?.kind === 'Interface' && receiver.class === List)
    );
  });
}
