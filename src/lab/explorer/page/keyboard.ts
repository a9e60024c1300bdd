import { changesAt } from './changes.ts';
import { dialog, element, fill, part } from './dom.ts';
import type { Picker } from './picker.ts';
import type { Session } from './session.ts';
import { switchTheme } from './theme.ts';
import { columnsOf } from './timeline.ts';

interface Binding {
  readonly meaning: string;
  /** By `KeyboardEvent.key`. */
  readonly keys: Readonly<Record<string, () => void>>;
}

const KEY_CAPS: Readonly<Record<string, string>> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
};

/** One table gives both the keys and their help. */
export function bindKeys(session: Session, picker: Picker): void {
  const help = dialog('#help');
  const goTo = (step: number): void =>
    session.update({ step: Math.max(0, Math.min(step, session.data.steps.length - 1)) });
  const bindings: readonly Binding[] = [
    {
      meaning: 'Previous or next pass that changes something',
      keys: {
        ArrowLeft: () => goTo(nextChange(session, -1)),
        ArrowRight: () => goTo(nextChange(session, 1)),
      },
    },
    {
      meaning: 'Previous or next pass',
      keys: { ',': () => goTo(session.state.step - 1), '.': () => goTo(session.state.step + 1) },
    },
    {
      meaning: 'Before the first pass, or after the last',
      keys: { Home: () => goTo(0), End: () => goTo(Infinity) },
    },
    {
      meaning: 'Previous or next instruction',
      keys: {
        ArrowUp: () => moveSelection(session, -1, false),
        ArrowDown: () => moveSelection(session, 1, false),
      },
    },
    {
      meaning: 'Previous or next changed instruction',
      keys: { p: () => moveSelection(session, -1, true), n: () => moveSelection(session, 1, true) },
    },
    { meaning: 'Open the function that the instruction calls', keys: { o: () => openTarget(session) } },
    { meaning: 'Select nothing', keys: { Escape: () => session.select(undefined) } },
    { meaning: 'Find a function', keys: { '/': () => picker.open() } },
    {
      meaning: 'Previous or next function',
      keys: { '[': () => moveFunction(session, -1), ']': () => moveFunction(session, 1) },
    },
    {
      meaning: 'Listing or control-flow graph',
      keys: { g: () => session.update({ view: session.state.view === 'graph' ? 'listing' : 'graph' }) },
    },
    {
      meaning: 'Chart the function or the whole program',
      keys: {
        c: () => session.update({ scope: session.state.scope === 'program' ? 'function' : 'program' }),
      },
    },
    {
      meaning: 'Rewrites, missed, changed functions, or what is still paid for',
      keys: {
        r: () => session.update({ report: 'rewrites' }),
        m: () => session.update({ report: 'missed' }),
        d: () => session.update({ report: 'functions' }),
        w: () => session.update({ report: 'costs' }),
      },
    },
    {
      meaning: 'Give the IR the whole width',
      keys: { f: () => session.update({ width: session.state.width === 'wide' ? 'normal' : 'wide' }) },
    },
    { meaning: 'Light or dark', keys: { t: switchTheme } },
    { meaning: 'This help', keys: { '?': () => help.showModal() } },
  ];

  const lines = bindings.flatMap(({ keys, meaning }) => [
    element('dt', '', ...Object.keys(keys).map((key) => element('kbd', '', KEY_CAPS[key] ?? key))),
    element('dd', '', meaning),
  ]);
  fill(part('#keys'), lines);
  part('#show-help').addEventListener('click', () => help.showModal());

  const actions = new Map(bindings.flatMap(({ keys }) => Object.entries(keys)));
  addEventListener('keydown', (event) => {
    const action = actions.get(event.key);
    const isShortcut =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
    const isTyping =
      event.target instanceof Element &&
      event.target.closest('input, select, [contenteditable]')?.checkVisibility();
    const isCovered = part('#explorer').hidden || document.querySelector('dialog[open]');
    if (!action || isShortcut || isTyping || isCovered) return;
    event.preventDefault();
    action();
  });
}

function nextChange(session: Session, direction: 1 | -1): number {
  const { step } = session.state;
  const changes = columnsOf(session, session.state).flatMap(({ changed }, index) => (changed ? index : []));
  return (
    (direction > 0 ? changes.find((each) => each > step) : changes.findLast((each) => each < step)) ?? step
  );
}

function moveSelection(session: Session, direction: 1 | -1, changesOnly: boolean): void {
  const { fn, step, value } = session.state;
  const rows = changesAt(fn, step).filter(({ row }) => row.value !== undefined);
  if (direction < 0) rows.reverse();
  const ahead = rows.slice(rows.findIndex(({ row }) => row.value === value) + 1);
  const next = ahead.find(({ mark }) => !changesOnly || mark !== 'same');
  if (next) session.select(next.row.value);
}

function moveFunction(session: Session, direction: 1 | -1): void {
  const { functions } = session.data;
  const next = functions[functions.indexOf(session.state.fn) + direction];
  if (next) session.open(next);
}

function openTarget(session: Session): void {
  const { fn, value } = session.state;
  const target = session.functionNamed(fn.rows.find((row) => row.value === value)?.target);
  if (target) session.open(target);
}
