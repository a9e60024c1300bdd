import { at } from '../../../support/fault.ts';
import type { FunctionStory, Row, SourceSpan, ValueEvent } from '../model.ts';
import { type Child, element, fill, note, part } from './dom.ts';
import { functionLink, sourceLink, stepLink } from './links.ts';
import { markValue, renderRow, selectOnClick } from './rows.ts';
import type { Session } from './session.ts';
import { chainOf, defines, mentions, removalOf, rowsAt } from './stories.ts';

/** All that is known of the selected value: its definition, uses, source and history. */
export function showInspector(session: Session): void {
  const pane = part('#inspector');
  selectOnClick(session, pane);
  session.watch(['fn', 'step', 'value'], ({ fn, step, value }) => {
    fill(pane, [value === undefined ? introduce(session, fn) : describe(session, fn, step, value)]);
    markValue(pane, value);
  });
  session.watch(['fn', 'value'], () => pane.scrollTo(0, 0));
}

function introduce(session: Session, { name, versions }: FunctionStory): HTMLElement {
  const passes = versions
    .filter(({ step }) => step > 0)
    .flatMap(({ step }) => [' ', stepLink(session, step)]);
  return element(
    'div',
    '',
    note('Click an instruction, a value or the source, to see where it comes from and what becomes of it.'),
    passes.length > 0 ? note(`${name} is changed by`, ...passes) : note(`No pass changes ${name}.`),
  );
}

function describe(session: Session, fn: FunctionStory, step: number, value: number): HTMLElement {
  const { span, history } = at(fn.values, value);
  const show = (row: Row): HTMLElement => renderRow(session, { row, mark: 'same' });
  const rows = rowsAt(fn, step);
  const current = rows.find((row) => defines(row, value));
  const isYetToCome = step < (history[0]?.step ?? 0);
  const definitions = fn.rows.filter((row) => defines(row, value));
  const definition = current ?? definitions.at(isYetToCome ? 0 : -1);
  const uses = rows.filter((row) => row !== current && mentions(row, value));
  const noUses = current ? 'none' : isYetToCome ? 'none: it is not made yet' : 'none: it is gone';
  const missed = new Map(fn.missed.filter((each) => each.value === value).map((each) => [each.reason, each]));
  const removal = history.at(-1)?.kind === 'removed' ? undefined : removalOf(fn);

  const list = element('dl', 'facts');
  const section = (title: string, children: readonly Child[]): void => {
    const body = element('dd', title.toLowerCase());
    fill(body, children);
    if (children.length > 0) list.append(element('dt', '', title), body);
  };
  section('Definition', definition ? [show(definition)] : []);
  section('Uses', uses.length > 0 ? uses.map(show) : [element('span', 'faint', noUses)]);
  section('History', [
    ...history.map((event) => describeEvent(session, event)),
    removal !== undefined && entry(verb('removed'), stepLink(session, removal), 'with its function'),
  ]);
  section(
    'Source',
    chainOf(session.data, span).map((link) => describeSource(session, link)),
  );
  section(
    'Missed',
    [...missed.values()].map((each) => entry(stepLink(session, each.step), each.reason)),
  );
  return list;
}

function describeSource(session: Session, span: SourceSpan): HTMLElement {
  const text = at(session.data.files, span.file).text.slice(span.start, span.end).replace(/\s+/g, ' ');
  const callee = session.functionNamed(span.callee);
  return entry(
    sourceLink(session, span),
    element('code', 'excerpt', text),
    callee && element('span', 'faint', 'in ', functionLink(session, callee), ', inlined at'),
  );
}

function describeEvent(session: Session, { kind, step, rewrite }: ValueEvent): HTMLElement {
  const reason = session.data.rewrites[rewrite ?? -1]?.reason;
  return entry(verb(kind), stepLink(session, step), reason && element('span', '', reason));
}

function verb(kind: ValueEvent['kind']): HTMLElement {
  return element('span', `verb ${kind}`, kind);
}

function entry(...children: Child[]): HTMLElement {
  return element('div', 'entry', ...children);
}
