import { at } from '../../../support/fault.ts';
import type { FunctionStory, RemainingCost, Remark } from '../model.ts';
import { element, fill, note, part, showTabs } from './dom.ts';
import { sourceLink } from './links.ts';
import type { Session } from './session.ts';
import { ownSpan } from './stories.ts';

const MOST_REMARKS = 1000;

/** What the current pass did to the function and what it declined to do, and what the program still pays for. */
export function showReports(session: Session): void {
  const { data } = session;
  const pane = part('#report');

  session.watch(['fn', 'step', 'report'], ({ fn, step, report }) => {
    const { pass, summary } = at(data.steps, step);
    const remarks = {
      rewrites: rewritesAt(session, fn, step),
      missed: fn.missed.filter((each) => each.step === step),
    };
    const tabs = [
      ['rewrites', 'Rewrites', remarks.rewrites.length],
      ['missed', 'Missed', remarks.missed.length],
      ['costs', 'Still paid for', data.costs.length],
    ] as const;
    showTabs(part('#reports'), tabs, report, (chosen) => session.update({ report: chosen }));
    part('#report-detail').textContent =
      report === 'costs'
        ? 'in the whole program, after the last pass'
        : `${pass}${summary && `: ${summary}`}`;

    if (report === 'costs') {
      const costs = data.costs.map((cost) => renderCost(session, cost));
      fill(pane, costs.length > 0 ? costs : [note('No type argument and no check is left at run time.')]);
    } else if (step === 0) {
      fill(pane, [
        note(
          'No pass has run yet. Press ',
          element('kbd', '', '→'),
          ' for the next one that changes something.',
        ),
      ]);
    } else {
      const all = remarks[report];
      const nothing = report === 'missed' ? 'reports nothing missed' : 'made no rewrite';
      fill(pane, [
        all.length === 0 && note(`${pass} ${nothing} in ${fn.name}.`),
        ...all.slice(0, MOST_REMARKS).map((remark) => renderRemark(session, remark)),
        all.length > MOST_REMARKS && note(`And ${all.length - MOST_REMARKS} more.`),
      ]);
    }
  });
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

function renderRemark(session: Session, { reason, span: index, value }: Remark): HTMLElement {
  const row = value === undefined ? undefined : session.state.fn.rows.find((each) => each.value === value);
  const subject = element(
    'code',
    `subject excerpt is-${row?.kind}`,
    row?.text.trim().replace(/: .*? = /, ' = '),
  );
  const span = ownSpan(session.data, index);
  const node = element(
    'div',
    'entry remark',
    subject,
    element('span', 'reason', reason),
    span && sourceLink(session, span),
  );
  node.addEventListener('click', () => session.update({ value, span }));
  return node;
}

function renderCost(session: Session, { kind, title, chain }: RemainingCost): HTMLElement {
  const links = chain.map(({ text, span: index }) => {
    const span = session.data.spans[index ?? -1];
    return element('li', '', `${text} `, span && sourceLink(session, span));
  });
  return element('div', `cost ${kind}`, element('b', '', title), element('ol', '', ...links));
}
