import type { Size } from '../model.ts';
import { button, element, fill, part, showTabs } from './dom.ts';
import type { Session, State } from './session.ts';
import { versionAt } from './stories.ts';

interface Column extends Size {
  readonly changed: boolean;
}

const SCOPE_TABS = [
  ['function', 'Function'],
  ['program', 'Program'],
] as const;

/** A column for each step: its bar counts type instructions, and the band behind it all instructions. */
export function showTimeline(session: Session): void {
  const strip = part('#steps');
  let columns: readonly Column[] = [];

  session.watch(['fn', 'scope'], (state) => {
    columns = columnsOf(session, state);
    showTabs(part('#scopes'), SCOPE_TABS, state.scope, (scope) => session.update({ scope }));
    const most = (key: keyof Size): number => columns.reduce((top, column) => Math.max(top, column[key]), 1);
    const [mostTypes, mostInstructions] = [most('typeInstructions'), most('instructions')];
    const buttons = columns.map(({ changed, instructions, typeInstructions }, step) => {
      const pass = session.passAt(step);
      const isNews = columns[step - 1]?.typeInstructions !== typeInstructions;
      const bar = element('span', 'bar', isNews && element('b', '', `${typeInstructions}`));
      const column = button(
        changed ? 'step' : 'step unchanged',
        () => session.update({ step }),
        element('span', 'chart', element('span', 'band'), bar),
        element('span', 'name', pass),
      );
      column.style.setProperty('--types-share', `${typeInstructions / mostTypes}`);
      column.style.setProperty('--all', `${instructions / mostInstructions}`);
      column.title = `${step}. ${pass}: ${typeInstructions} type instructions among ${instructions}`;
      return column;
    });
    fill(strip, buttons);
  });

  session.watch(['fn', 'scope', 'step'], ({ step }) => {
    for (const [index, column] of [...strip.children].entries())
      column.ariaCurrent = index === step ? 'step' : null;
    strip.children[step]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    part('#type-count').textContent = `${columns[step]?.typeInstructions}`;
    part('#instruction-count').textContent = `${columns[step]?.instructions}`;
  });
}

export function columnsOf({ data }: Session, { fn, scope }: State): readonly Column[] {
  if (scope === 'program') return data.steps;
  return data.steps.map((_, step) => {
    const { instructions = 0, typeInstructions = 0, step: changedAt } = versionAt(fn, step) ?? {};
    return { instructions, typeInstructions, changed: changedAt === step };
  });
}
