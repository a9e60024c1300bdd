import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type { SourceSpan } from '../model.ts';
import { changesAt } from './changes.ts';
import { CodeView } from './code-view.ts';
import { fill, part, reveal } from './dom.ts';
import { pathLabel } from './links.ts';
import type { Session } from './session.ts';
import { chainOf, homeOf, nearestStepWith } from './stories.ts';
import { languageOf } from './syntax.ts';

export function showSource(session: Session): void {
  const pane = part('#source .code');
  const views = new Map<number, CodeView>();
  const viewOf = (file: number): CodeView =>
    memoized(views, file, () => {
      const { path, text } = at(session.data.files, file);
      return new CodeView(text, languageOf(path));
    });
  const highlight = new Highlight();
  CSS.highlights.set('source', highlight);
  let shown = 0;

  session.watch(['data'], () => views.clear());
  session.watch(['fn', 'span'], ({ data, fn, span }) => {
    const home = homeOf(data, fn);
    shown = (span ?? home)?.file ?? 0;
    const view = viewOf(shown);
    if (view.node.parentNode !== pane) fill(pane, [view.node]);
    const { path, isLibrary } = at(data.files, shown);
    fill(part('#source .detail'), [pathLabel(path)]);
    part('#source').classList.toggle('library', isLibrary);
    const { scrollTop } = pane;
    view.focus(pane, home?.file === shown ? home : undefined);
    highlight.clear();
    const range = span && view.range(span);
    if (!range) return;
    highlight.add(range);
    pane.scrollTop = scrollTop;
    reveal(pane, range);
  });

  pane.addEventListener('click', (event) => {
    const offset = viewOf(shown).offsetAt(event);
    if (offset !== undefined) goToSource(session, shown, offset);
  });
}

/** Selects the instruction that comes from a place. If need be, it opens the function that is written there, at the last step that has one. */
export function goToSource(session: Session, file: number, offset: number): void {
  const { data, state } = session;
  const narrowest = <T extends { readonly span: SourceSpan }>(candidates: T[]): T | undefined =>
    candidates
      .filter(({ span }) => span.file === file && span.start <= offset && offset <= span.end)
      .sort((a, b) => a.span.end - a.span.start - (b.span.end - b.span.start))[0];
  const instructionAt = (step: number): { value: number | undefined; span: SourceSpan } | undefined => {
    const { fn } = session.state;
    const heading = data.spans[fn.span ?? -1];
    // Of several from one place, the last gives its value, unless that only ends the block.
    const rows = changesAt(fn, step)
      .map(({ row }) => row)
      .reverse();
    const candidates = [...rows.filter(({ edges }) => !edges), ...rows.filter(({ edges }) => edges)].flatMap(
      ({ value }) => chainOf(data, fn.values[value ?? -1]?.span).map((span) => ({ value, span })),
    );
    return narrowest(candidates.filter(({ span }) => span !== heading));
  };

  let { step } = state;
  let found = instructionAt(step);
  if (!found) {
    const written = data.functions.flatMap((fn) => {
      const span = homeOf(data, fn);
      return span ? { fn, span } : [];
    });
    const fn = narrowest(written)?.fn ?? state.fn;
    session.open(fn, nearestStepWith(fn, state.step));
    found = instructionAt(step);
    while (!found && step > 0) found = instructionAt(--step);
  }
  if (found) session.update({ ...found, step });
}
