import type { FunctionStory } from '../model.ts';
import { changesAt, type MarkedRow } from './changes.ts';
import { type Child, element, fill, note, part, reveal, showTabs } from './dom.ts';
import { GraphView } from './graph.ts';
import { stepLink } from './links.ts';
import { markValue, renderRow, selectOnClick } from './rows.ts';
import type { Session } from './session.ts';
import { removalOf } from './stories.ts';

const SIGNS = { added: '+', removed: '−', changed: '~', moved: '↕' };
const VIEW_TABS = [
  ['listing', 'Listing'],
  ['graph', 'Graph'],
] as const;

export function showIr(session: Session): void {
  const panes = { listing: part('#listing'), graph: part('#graph') };
  const graph = new GraphView(session, panes.graph);
  selectOnClick(session, part('#ir'));
  let listed: string | undefined;

  session.watch(['width'], ({ width }) => part('#ir').classList.toggle('wide', width === 'wide'));

  session.watch(['fn', 'step', 'view'], ({ fn, step, view, value }) => {
    const rows = changesAt(fn, step);
    showTabs(part('#views'), VIEW_TABS, view, (chosen) => session.update({ view: chosen }));
    fill(
      part('#step-name'),
      step === 0 ? ['before any pass'] : ['after ', element('b', '', session.passAt(step))],
    );
    fill(part('#tally'), step === 0 ? [] : tally(rows));
    part('#ir').dataset.view = view;
    panes.listing.hidden = view !== 'listing';
    panes.graph.hidden = view !== 'graph';

    const absence = explainAbsence(session, fn, step);
    if (view === 'graph') return graph.show(rows, absence);
    fill(panes.listing, [absence, ...rows.map((row) => renderRow(session, row))]);
    if (listed !== fn.name) panes.listing.scrollTop = 0;
    listed = fn.name;
    const first = markValue(panes.listing, value) ?? panes.listing.querySelector('.row:not(.same)');
    if (first) reveal(panes.listing, first);
  });

  session.watch(['value'], ({ view, value }) => {
    const definition = markValue(panes[view], value);
    if (definition) reveal(panes[view], definition);
  });
}

function tally(rows: readonly MarkedRow[]): Child[] {
  const counts = Object.entries(SIGNS).flatMap(([kind, sign]) => {
    const count = rows.filter(({ mark }) => mark === kind).length;
    return count > 0 ? element('span', kind, `${sign}${count}`) : [];
  });
  return counts.length > 0 ? counts : ['no change'];
}

function explainAbsence(session: Session, fn: FunctionStory, step: number): HTMLElement | undefined {
  const [made, removed] = [fn.versions[0]?.step ?? 0, removalOf(fn) ?? Infinity];
  if (step < made) return note(`${fn.name} is made later, by `, stepLink(session, made));
  if (step >= removed) return note(`${fn.name} is removed by `, stepLink(session, removed));
  return undefined;
}
