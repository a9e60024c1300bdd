import { definePass, isTypeInstruction, typeFlowFor, typeFlowOptions } from 'reifold/passes';
import { isListSite, Liveness } from './erase/liveness.ts';

/**
 * Stops building and passing the type arguments that nothing observes. An observer is an `Is` or an
 * `As` that the class alone does not decide, a `runtimeType`, a checked call, or any use of a type as an
 * ordinary value. What is erased is `null`, and its class is named alone in the library's error messages.
 *
 *   %d = TypeInfoExpression INSTANCE Pair %K, %V        %d = TypeInfoExpression INSTANCE Pair %K, null
 *   %p = Allocate Pair %d, %k, %v                 =>    %p = Allocate Pair %d, %k, %v
 *   %xs = NewList descriptor(List<int>)                 %xs = NewList null
 *
 * A class loses each variable for all its instances; lists lose theirs site by site, and closures their
 * signatures function by function. Types themselves are never changed: an observed `List<Box<int>>`
 * keeps its `int`. It needs type flow, and leaves the emptied parameters to `prune-parameters`.
 */
export default definePass({
  name: 'erase',
  summary: 'stops building and passing the type arguments that nothing observes',
  bestAfter: { 'type-flow': 'a check that cannot fail still counts as an observer until it is removed' },
  options: typeFlowOptions,
  runOnModule(module, cx) {
    const flow = typeFlowFor(cx, 'getUpdated');
    if (!flow.ok) return cx.missed(module, flow.reason);
    const liveness = new Liveness(flow);
    const functions = [...module.functions.values()];
    const dead = new Set(
      functions
        .flatMap((fn) => fn.instructions())
        .filter((each) => isTypeInstruction(each) && !liveness.isLive(each)),
    );
    const inputs = liveness
      .needlessInputs()
      .filter(({ user, index }) => !dead.has(user) && user.input(index) !== cx.constants.null);
    const hasTypedLists = [...liveness.needs.keys()].some(isListSite);
    const variables = module
      .allClasses()
      .flatMap((cls) => (cls === cx.types.core.List && hasTypedLists ? [] : cls.typeParameters))
      .filter((variable) => !module.isErased(variable) && !liveness.isLive(variable));
    const classes = [...module.classes.values()].filter(
      (cls) =>
        !module.isAbstract(cls) &&
        !module.isErased(cls) &&
        ![cls, ...cls.typeParameters].some((each) => liveness.isLive(each)),
    );
    const closures = functions.filter(
      (fn) => fn.kind !== 'plain' && !module.isErased(fn) && !liveness.isLive(fn),
    );
    if (dead.size + inputs.length + variables.length + classes.length + closures.length === 0) return;

    const reason = `nothing observes ${variables.length} class variables, ${closures.length} signatures and ${inputs.length} type arguments`;
    cx.rewrite(module, reason, (edit) => {
      for (const { user, index } of inputs) edit.setInput(user, index, cx.constants.null);
      for (const instruction of dead) edit.remove(instruction);
      edit.prune(() => {
        for (const subject of [...variables, ...classes, ...closures]) module.setErased(subject, true);
      });
    });
  },
});
