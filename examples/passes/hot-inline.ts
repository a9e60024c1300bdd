/**
 * An inliner with its own policy. The built-in `inline` judges each call by itself. This one ranks all the calls of the
 * program by what they gain for each instruction copied, and takes the best until the program has grown by `growth` percent.
 *
 *   %y = Call twice %x        becomes        %y = Intrinsic num.add %x, %x
 *
 * The policy is all that is here, since `edit.inline` takes care of types, handlers and stack traces. The calls that come
 * with an inlined body wait for the next run.
 */
import {
  blockOf,
  type CallSite,
  callGraph,
  callSiteAt,
  definePass,
  type IrFunction,
  knownClosure,
  type PassContext,
  sizeOf,
} from 'reifold/passes';

/** A guess at how many rounds a loop makes. */
const ROUNDS = 8;

export default definePass({
  name: 'hot-inline',
  summary: 'inlines the calls that gain most, within a budget for the whole program',
  bestAfter: { devirtualize: 'it makes the targets of calls known' },
  options: { growth: { default: 20, summary: 'by how many percent the program may grow' } },
  runOnModule(module, cx) {
    const functions = [...module.functions.values()];
    const graph = cx.get(callGraph);
    const ranked = functions
      .flatMap((fn) => fn.instructions().flatMap((each) => callSiteAt(each) ?? []))
      .filter(({ call, callee }) => graph.mayRepeat(callee) && canInline(callee, blockOf(call).function))
      .map((site) => ({ ...site, score: gainOf(site, cx) / (1 + sizeOfFunction(site.callee)) }))
      .sort((a, b) => b.score - a.score);

    let budget = (sum(functions.map(sizeOfFunction)) * cx.option('growth')) / 100;
    for (const { call, callee, score } of ranked) {
      // A callee that never returns takes the code after its call along.
      if (!call.block) continue;
      // The callee may have grown since it was ranked.
      const size = sizeOfFunction(callee);
      if (size > budget) cx.missed(call, `the budget has no room left for ${callee.name}`);
      else if (cx.rewrite(call, `${callee.name} scores ${score.toFixed(2)}`, (edit) => edit.inline(call)))
        budget -= size;
    }
  },
});

function canInline(callee: IrFunction, caller: IrFunction): boolean {
  return callee !== caller && !callee.isGenerator && callee.inlining !== 'never';
}

/** The call itself is saved, and each known argument may let something fold. A loop multiplies both. */
function gainOf(site: CallSite, cx: PassContext): number {
  const block = blockOf(site.call);
  let gain = 1 + site.arguments.filter((value) => value.kind === 'constant' || knownClosure(value)).length;
  for (let loop = cx.loops(block.function).loopOf(block); loop; loop = loop.parent) gain *= ROUNDS;
  return gain;
}

function sizeOfFunction(fn: IrFunction): number {
  return sum(fn.instructions().map(sizeOf));
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
