import { definePass, reachability, typeFlow } from 'reifold/passes';

/**
 * Removes what the roots cannot reach: functions, globals, entries of method tables and classes. A
 * class that is still named but never allocated stays as a type, and becomes abstract.
 *
 *   class Circle implements Shape { area }           abstract class Circle implements Shape {}
 *   function Circle.area                       =>
 *   function main   // tests for Circle              function main
 *
 * A method is reached when its class is allocated and some call's receiver can have that class, going
 * by static types. Unreachable functions refer to one another, so all go in one rewrite.
 */
export default definePass({
  name: 'shake',
  summary: 'removes the functions, methods, globals and classes that the roots cannot reach',
  runOnModule(module, cx) {
    const reached = cx.get(reachability);
    const mentioned = reached.mentionedClasses();
    const functions = [...module.functions.values()].filter((fn) => !reached.functions.has(fn));
    const globals = [...module.globals.values()].filter((global) => !reached.globals.has(global));
    const unnamed = [...module.classes.values()].filter((cls) => !mentioned.has(cls));
    const classes = module.allClasses();
    const unallocated = classes.filter((cls) => !module.isAbstract(cls) && !reached.instantiated.has(cls));
    const entries = classes.flatMap((cls) =>
      [...module.methodsOf(cls).keys()]
        .filter((selector) => !reached.entries.get(cls)?.has(selector))
        .map((selector) => ({ cls, selector })),
    );
    if ([functions, globals, unnamed, unallocated, entries].every(({ length }) => length === 0)) return;

    const reason = `${functions.length} functions, ${globals.length} globals and ${unnamed.length} classes are unreachable`;
    const options = { keepsUpdatable: [typeFlow] };
    cx.rewrite(module, reason, (edit) => {
      edit.prune(() => {
        for (const { name } of functions) module.functions.delete(name);
        for (const { name } of globals) module.globals.delete(name);
        for (const { name } of unnamed) module.classes.delete(name);
        for (const { cls, selector } of entries) module.removeMethod(cls, selector);
      }, options);
      if (unallocated.length === 0) return;
      edit.redeclare(() => {
        for (const cls of unallocated) module.setAbstract(cls, true);
      }, options);
    });
  },
});
