import type { Row } from '../model.ts';
import type { MarkedRow } from './changes.ts';
import { button, type Child, element } from './dom.ts';
import type { Session } from './session.ts';
import { IR, tokenize } from './syntax.ts';

/** A line of IR, as the listing, the graph and the inspector show it. */
export function renderRow(session: Session, { row, mark, before }: MarkedRow): HTMLElement {
  const node = element('div', `row is-${row.kind} ${mark}`);
  if (row.value !== undefined) node.dataset.value = `${row.value}`;
  if (before) node.title = `Before: ${before.text.trim()}`;
  const earlier = before && new Set(tokenize(before.text, IR).map(({ text }) => text));
  const colour = (part: string): Child[] =>
    tokenize(part, IR).map(({ text, kind }) => {
      if (!kind) return text;
      const token = element('span', earlier?.has(text) === false ? `${kind} new` : kind, text);
      if (kind === 'value' && row.mentions?.[text] !== undefined)
        token.dataset.value = `${row.mentions[text]}`;
      return token;
    });

  const text = row.text.trimStart();
  const target = session.functionNamed(row.target);
  const start = targetStart(row, text);
  const children =
    target && start !== undefined
      ? [
          ...colour(text.slice(0, start)),
          button('link', () => session.open(target), target.name),
          ...colour(text.slice(start + target.name.length)),
        ]
      : colour(text);
  for (const child of children) if (child) node.append(child);
  return node;
}

/** A function's name comes just after the op. */
function targetStart({ target }: Row, text: string): number | undefined {
  const start = target === undefined ? undefined : /^(?:.*? = )?\w+ /.exec(text)?.[0].length;
  return target !== undefined && start !== undefined && text.startsWith(target, start) ? start : undefined;
}

/** Makes a click on a row, or on a value that it names, select that value. */
export function selectOnClick(session: Session, pane: HTMLElement): void {
  pane.addEventListener('click', ({ target }) => {
    const value = target instanceof Element && target.closest<HTMLElement>('[data-value]')?.dataset.value;
    if (value && getSelection()?.isCollapsed) session.select(Number(value));
  });
}

/** Marks a value wherever it stands in `pane`, and gives the place of its definition. */
export function markValue(pane: HTMLElement, value: number | undefined): Element | undefined {
  for (const node of pane.querySelectorAll('.selected')) node.classList.remove('selected');
  const nodes = [...pane.querySelectorAll(`[data-value="${value}"]`)];
  for (const node of nodes) node.classList.add('selected');
  return nodes.find((node) => node.matches('.row')) ?? nodes[0];
}
