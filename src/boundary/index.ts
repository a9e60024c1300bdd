/**
 * The boundary with JavaScript: from a library's API to the module's exports and their declaration file.
 *
 * Every export is a generated function in ordinary IR, and JavaScript reaches nothing else but the closures that such
 * functions hand out. No value gets in unchecked, so the passes treat a library as they do a program.
 */
import type { Module } from '../ir/module.ts';
import type { Diagnostics } from '../support/diagnostics.ts';
import { fault } from '../support/fault.ts';
import { Adapters } from './adapters.ts';
import { FunctionQueue } from './builder.ts';
import { Classes } from './classes.ts';
import { Conversions } from './conversions.ts';
import { Crossings } from './crossing.ts';
import type { Api, Linker } from './model.ts';
import { Surface } from './surface.ts';
import { writeDeclarations } from './typescript.ts';

export type { Crossing } from './crossing.ts';
export type * from './model.ts';
export { apiOfRoots } from './roots.ts';
export { DECLARATIONS_MARK } from './typescript.ts';
export { finishedLinker } from './unlinked.ts';

/** What a module exports, and how each type crosses. */
export interface Boundary {
  readonly surface: Surface;
  readonly crossings: Crossings;
}

/** What cannot cross is left out, with a warning. */
export function addExports(module: Module, api: Api, linker: Linker, diagnostics: Diagnostics): Boundary {
  const crossings = new Crossings(module.types, linker);
  const surface = new Surface(api, module.types, crossings, diagnostics);
  const queue = new FunctionQueue(module, linker);
  const adapters = new Adapters(new Conversions(queue, crossings, surface));
  const classes = new Classes(queue, surface, adapters);
  for (const entry of surface.exports) {
    if (entry.kind === 'type' || entry.kind === 'refused') continue;
    const fn =
      entry.kind === 'class'
        ? classes.makerOf(surface.classes.get(entry.def) ?? fault(`${entry.name} is not described`))
        : adapters.plain(entry.callable);
    fn.isRoot = true;
    module.exports.set(entry.name, { kind: entry.kind === 'function' ? 'function' : 'const', function: fn });
  }
  // A member's code may make instances of another class, whose members are then needed too.
  while (queue.buildAll()) for (const def of linker.flush()) classes.serve(def);
  module.declarations += writeDeclarations(surface, crossings, module.types, module.declarations);
  return { surface, crossings };
}
