import { at } from '../../../support/fault.ts';
import type { FunctionStory, RemainingCost, Remark } from '../model.ts';
import { changesAt, type MarkedRow } from './changes.ts';
import { button, type Child, element, fill, note, part, showTabs } from './dom.ts';
import { sourceLink } from './links.ts';
import type { Session } from './session.ts';
import { ownSpan, removalOf, versionAt } from './stories.ts';

const MOST_ENTRIES = 1000;

/** What the current pass did and what it declined to do, and what the program still pays for. */
export function showReports(session: Session): void {
  const pane = part('#report');
  let listed = '';

  session.watch(['fn', 'step', 'report'], ({ data, fn, step, report }) => {
    const { pass, summary } = at(data.steps, step);
    const rewrites = rewritesAt(session, fn, step);
    const missed = fn.missed.filter((each) => each.step === step);
    const changed = step === 0 ? [] : data.functions.filter((each) => versionAt(each, step)?.step === step);
    const tabs = [
      ['rewrites', 'Rewrites', rewrites.length],
      ['missed', 'Missed', missed.length],
      ['functions', 'Changed', changed.length],
      ['costs', 'Still paid for', data.costs.length],
    ] as const;
    showTabs(part('#reports'), tabs, report, (chosen) => session.update({ report: chosen }));
    part('#report-detail').textContent =
      report === 'costs'
        ? 'in the whole program, after the last pass'
        : `${pass}${summary && `: ${summary}`}`;

    const entries = (): Child[] => {
      if (report === 'costs') {
        const nothing = 'No type argument and no check is left at run time.';
        return list(data.costs, (cost) => renderCost(session, cost), nothing);
      }
      if (step === 0) {
        const key = element('kbd', '', '→');
        return [note('No pass has run yet. Press ', key, ' for the next one that changes something.')];
      }
      if (report === 'functions')
        return list(changed, (each) => renderChange(session, each, step), `${pass} changes no function.`);
      const rows = new Map(changesAt(fn, step).map((marked) => [marked.row.value, marked]));
      rows.delete(undefined);
      const render = (remark: Remark): HTMLElement => renderRemark(session, remark, rows.get(remark.value));
      if (report === 'missed') return list(missed, render, `${pass} reports nothing missed in ${fn.name}.`);
      const nothing = changed.includes(fn)
        ? `${pass} ${removalOf(fn) === step ? 'removes' : 'changes'} ${fn.name}, by a rewrite of another part of the program.`
        : `${pass} made no rewrite in ${fn.name}.`;
      return list(rewrites, render, nothing);
    };
    fill(pane, entries());

    // A list keeps its place only while it is the same list.
    const identity = [report, report !== 'costs' && step, ['rewrites', 'missed'].includes(report) && fn.name];
    if (listed !== identity.join()) pane.scrollTo(0, 0);
    listed = identity.join();
  });
}

function list<T>(items: readonly T[], render: (item: T) => HTMLElement, nothing: string): Child[] {
  return [
    items.length === 0 && note(nothing),
    ...items.slice(0, MOST_ENTRIES).map(render),
    items.length > MOST_ENTRIES && note(`And ${items.length - MOST_ENTRIES} more.`),
  ];
}

/** Each with the value that shows it best: one that it removed, or else made, or else touched. */
function rewritesAt({ data }: Session, fn: FunctionStory, step: number): Remark[] {
  const witnesses = new Map<number | undefined, number>();
  for (const kind of ['removed', 'made', 'moved', 'changed']) {
    for (const [value, { history }] of fn.values.entries()) {
      for (const event of history) {
        if (event.kind === kind && !witnesses.has(event.rewrite)) witnesses.set(event.rewrite, value);
      }
    }
  }
  return fn.rewrites.flatMap((index) => {
    const rewrite = at(data.rewrites, index);
    return rewrite.step === step ? { ...rewrite, value: witnesses.get(index) } : [];
  });
}

/** It quotes the line that the listing shows at this step. An instruction that one pass makes and removes has none. */
function renderRemark(session: Session, remark: Remark, marked: MarkedRow | undefined): HTMLElement {
  const text = marked?.row.text.trim().replace(/: .*? = /, ' = ') ?? remark.subject ?? session.state.fn.name;
  const subject = element('code', `subject excerpt${marked?.row.kind === 'type' ? ' is-type' : ''}`, text);
  subject.title = text;
  const span = ownSpan(session.data, remark.span);
  const node = element(
    'div',
    'entry remark',
    subject,
    element('span', 'reason', remark.reason),
    span && sourceLink(session, span),
  );
  node.addEventListener('click', () => session.update({ value: marked?.row.value, span }));
  return node;
}

function renderChange(session: Session, fn: FunctionStory, step: number): HTMLElement {
  const [before, after] = [versionAt(fn, step - 1), versionAt(fn, step)];
  const kind = !before ? 'made' : removalOf(fn) === step ? 'removed' : 'changed';
  const types = `${before?.typeInstructions ?? 0} → ${after?.typeInstructions}`;
  const entry = button(
    `entry change${fn === session.state.fn ? ' current' : ''}`,
    () => session.open(fn),
    element('span', `verb ${kind}`, kind),
    element('code', fn.isOwn ? 'excerpt' : 'excerpt faint', fn.name),
    element('span', 'types', types !== '0 → 0' && `${types} type`),
    element('span', 'faint', `${before?.instructions ?? 0} → ${after?.instructions}`),
  );
  entry.title = 'Its type instructions and all its instructions, before and after the pass';
  return entry;
}

function renderCost(session: Session, { kind, title, chain }: RemainingCost): HTMLElement {
  const links = chain.map(({ text, span: index }) => {
    const span = session.data.spans[index ?? -1];
    return element('li', '', `${text} `, span && sourceLink(session, span));
  });
  return element('div', `cost ${kind}`, element('b', '', title), element('ol', '', ...links));
}
