import { blockOf } from '../../../ir/block.ts';
import type { Module } from '../../../ir/module.ts';
import {
  Branch,
  Catch,
  Guard,
  Jump,
  Rethrow,
  Return,
  Throw,
  tableOfOps,
  Unreachable,
  Yield,
} from '../../../ir/ops/index.ts';
import { at, fault } from '../../../support/fault.ts';
import { type Atoms, unionAll } from './atoms.ts';
import { callRules } from './call-rules.ts';
import type { Task } from './cell.ts';
import { Flow } from './flow.ts';
import { intrinsicRule, throwValues } from './intrinsic-rule.ts';
import { objectRules } from './object-rules.ts';
import { rule } from './rule.ts';
import { typeRules } from './type-rules.ts';

/** How many choices of types each function is analysed for: in the first attempt, and in the last. */
const ATTEMPTS = [48, 0];
const BASE_BUDGET = 2_000_000;
const BUDGET_PER_BLOCK = 400;

function takeEdges(task: Task, flow: Flow, edges: readonly number[]): undefined {
  for (const edge of edges) flow.takeEdge(task.activation, blockOf(task.instruction), edge);
}

const controlRules = [
  rule(Jump, (_, _inputs, flow, task) => takeEdges(task, flow, [0])),
  rule(Guard, (_, _inputs, flow, task) => takeEdges(task, flow, [0, 1])),
  rule(Branch, (_, inputs, flow, task) => {
    const isOnly = (answer: Atoms): boolean => at(inputs, 0).every((atom) => atom === answer[0]);
    return takeEdges(task, flow, isOnly(flow.atoms.true) ? [0] : isOnly(flow.atoms.false) ? [1] : [0, 1]);
  }),
  rule(Return, (_, inputs, flow, { activation }) => {
    if (!activation.function.isGenerator) flow.work.write(activation.result, at(inputs, 0));
    return undefined;
  }),
  rule(Catch, (_, _inputs, flow) => [flow.atoms.host]),
  rule(Throw, (_, inputs, flow) => throwValues(flow, at(inputs, 0))),
  rule(Yield, () => undefined),
  rule(Rethrow, () => undefined),
  rule(Unreachable, () => undefined),
];

const rules = tableOfOps([...controlRules, ...typeRules, ...objectRules, ...callRules, intrinsicRule]);

/**
 * Runs the whole program on sets of values, from `main`, until no set grows. Each function is analysed
 * once for each choice of its type arguments, so a type variable is mostly one known type, and an
 * object's type arguments are exact. Gives the reason instead, if the program has unknown callers or
 * takes more work than its size warrants.
 */
export function analyzeTypeFlow(module: Module): Flow | string {
  if (!module.main) return "without 'main', any value may come from outside";
  const root = [...module.functions.values()].find((fn) => fn.isRoot && fn !== module.main);
  if (root) return `${root.name} is a root, so any value may come from outside`;
  for (const mostActivations of ATTEMPTS) {
    const flow = new Flow(module, mostActivations, budgetFor(module));
    flow.call(module.main, [], []);
    if (flow.work.drain((task) => evaluate(task, flow))) return flow;
  }
  return 'too many kinds of values meet in this program to follow them all';
}

function budgetFor(module: Module): number {
  return [...module.functions.values()].reduce(
    (sum, fn) => sum + fn.blockIdLimit * BUDGET_PER_BLOCK,
    BASE_BUDGET,
  );
}

function evaluate(task: Task, flow: Flow): void {
  const { activation, instruction } = task;
  flow.work.spend(instruction.inputs.length);
  if (instruction.op.isPhi) {
    const block = blockOf(instruction);
    const taken = instruction.inputs.filter((_, edge) =>
      activation.takes(at(block.predecessors, edge), block),
    );
    flow.work.give(task, unionAll(taken.map((input) => flow.atomsOf(activation, input))));
    return;
  }
  const inputs: Atoms[] = [];
  for (const input of instruction.inputs) {
    const atoms = flow.atomsOf(activation, input);
    if (atoms.length === 0) return;
    inputs.push(atoms);
  }
  const found = rules.get(instruction.op) ?? fault(`type flow has no rule for ${instruction.op.name}`);
  const results = found.apply(task, inputs, flow);
  if (results) flow.work.give(task, results);
}
