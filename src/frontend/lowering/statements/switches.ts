import type * as tree from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { lowerArms } from '../expressions/conditions.ts';
import { lowerStatement } from './statement.ts';

export function lowerSwitch(b: Body, node: tree.Switch): void {
  const after = b.exits.blockFor(node.breakLabel);
  if (node.cases.some(({ label }) => label.isUsed)) lowerAsLoop(b, node);
  else selectCase(b, node, ({ body }) => lowerStatement(b, body));
  b.continueIn(after);
}

/** Cases that `continue` to one another would make the graph irreducible, so they take turns in a loop. */
function lowerAsLoop(b: Body, node: tree.Switch): void {
  const next = b.newVariable('nextCase', b.types.int);
  const numbers = new Map(node.cases.map((one, index) => [one, b.constant(index)]));
  const select = (one?: tree.SwitchCase): void => b.write(next, (one && numbers.get(one)) ?? b.constant(-1));
  select();
  selectCase(b, node, select);
  const header = b.enterLoop();
  for (const one of node.cases) {
    b.exits.define(one.label, () => {
      select(one);
      b.jump(header);
    });
  }
  const selected = b.read(next);
  for (const [{ body }, number] of numbers) {
    b.when(b.identical(selected, number), () => {
      lowerStatement(b, body);
      b.exits.jump(node.breakLabel);
    });
  }
}

function selectCase(b: Body, { cases }: tree.Switch, run: (selected: tree.SwitchCase) => void): void {
  const arms = cases.flatMap((body) => (body.condition ? [{ condition: body.condition, body }] : []));
  const fallback = cases.find(({ condition }) => !condition);
  lowerArms(b, arms, fallback, run);
}
