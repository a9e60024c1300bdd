import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Checked, Context, Destination, JumpTarget } from '../context.ts';
import { evaluate, newLabel } from '../nodes.ts';
import { didYouMean } from '../wording.ts';
import { checkStatement } from './statement.ts';

export function newDestination(names: readonly string[]): Destination {
  return { label: newLabel(names[0]), state: undefined };
}

export function withTargets<T>(cx: Context, targets: readonly JumpTarget[], check: () => T): T {
  const open = cx.frame.targets;
  const depth = open.length;
  for (const target of targets) open.push(target);
  const result = check();
  open.length = depth;
  return result;
}

/** Goes on from here, and from every jump to `destination`. */
export function arriveAt(cx: Context, destination: Destination): void {
  cx.flow.state = cx.flow.join(destination.state, cx.flow.state);
}

export function checkLabeled(cx: Context, { labels, statement, span }: ast.Labeled): tree.Statement {
  const names = labels.map(({ name }) => name);
  const { kind } = statement;
  if (kind === 'For' || kind === 'While' || kind === 'DoWhile' || kind === 'Switch') {
    return checkStatement(cx, statement, names);
  }
  const onBreak = newDestination(names);
  const target = { names, isImplicit: false, onBreak, onContinue: undefined };
  const body = withTargets(cx, [target], () => checkStatement(cx, statement));
  arriveAt(cx, onBreak);
  return onBreak.label.isUsed ? { kind: 'Labeled', body, breakLabel: onBreak.label, span } : body;
}

export function checkJump(cx: Context, node: ast.Break | ast.Continue): tree.Statement {
  const { label, span } = node;
  const side = node.kind === 'Break' ? 'onBreak' : 'onContinue';
  const target = cx.frame.targets.findLast((candidate) =>
    label ? candidate.names.includes(label.name) : candidate.isImplicit && candidate[side],
  );
  const destination = target?.[side];
  if (!destination) return evaluate(reportBadJump(cx, node, target !== undefined).node);
  destination.label.isUsed = true;
  destination.state = cx.flow.join(destination.state, cx.flow.state);
  cx.flow.markUnreachable();
  return { kind: 'Jump', target: destination.label, span };
}

function reportBadJump(
  cx: Context,
  { kind, label, span }: ast.Break | ast.Continue,
  isKnown: boolean,
): Checked {
  if (!label) {
    const message =
      kind === 'Break' ? "'break' must be inside a loop or a switch" : "'continue' must be inside a loop";
    return cx.error('bad-jump', span, message);
  }
  if (isKnown) {
    const message =
      kind === 'Break'
        ? `'${label.name}' labels a case, which only 'continue' can go to`
        : `'continue' needs the label of a loop or a case, which '${label.name}' is not`;
    return cx.error('bad-jump', label.span, message);
  }
  const help = didYouMean(
    label.name,
    cx.frame.targets.flatMap(({ names }) => names),
  );
  const message = `no statement around this one, in this function, has the label '${label.name}'`;
  return cx.error('unknown-label', label.span, message, { help });
}
