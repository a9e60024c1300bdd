import { button, element, fill, note, part } from '../../explorer/page/dom.ts';
import type { Problem, ReplyOf } from '../protocol.ts';
import type { Editors } from './editors.ts';
import { type Ending, SECONDS_FOR, type Stage } from './sandbox.ts';

const MEASURES = [
  ['instructions', 'Instructions'],
  ['typesBuilt', 'Types built'],
  ['subtypeTests', 'Subtype tests'],
  ['allocations', 'Allocations'],
] as const;
const STAGES = { compiling: 'Compiling…', running: 'Running…', counting: 'Counting…' };
const MOST_PROBLEMS = 100;

/** The pane below the editors: what a job is doing, its problems, its output and its counts. */
export class Results {
  readonly #editors: Editors;
  readonly #pane = part('#results');
  readonly #output = part('#output');
  /** The last job's results stay until the next has something to show, so that nothing flickers. */
  #isStale = false;
  #hasErrors = false;

  constructor(editors: Editors) {
    this.#editors = editors;
  }

  clear(status: string): void {
    this.#isStale = true;
    this.#freshen();
    this.#showCounts(undefined);
    this.#showStatus('idle', status);
  }

  /** The text has changed, and a job will follow. */
  outdate(): void {
    this.#showStatus('busy', STAGES.compiling);
  }

  staged(stage: Stage): void {
    if (stage === 'compiling') this.#isStale = true;
    this.#showStatus('busy', STAGES[stage]);
  }

  compiled({ problems, exploration, hasMain }: ReplyOf<'compiled'>): void {
    this.#freshen();
    this.#hasErrors = !exploration;
    fill(
      part('#problems'),
      problems.slice(0, MOST_PROBLEMS).map((problem) => this.#renderProblem(problem)),
    );
    if (!hasMain) this.#showCounts(undefined);
    if (exploration && !hasMain) this.#output.append(note("There is no 'main' to run."));
  }

  printed({ stream, text }: ReplyOf<'printed'>): void {
    this.#freshen();
    this.#output.append(element('div', `printed ${stream}`, text));
  }

  counted(reply: ReplyOf<'counted'>): void {
    const { difference } = reply;
    this.#showCounts(reply);
    if (this.#output.childElementCount === 0) this.#output.append(note('The program prints nothing.'));
    if (difference) {
      const message = `The program behaves differently from plain -O2: ${difference}.`;
      part('#problems').append(element('div', 'problem error', message));
    }
  }

  ended(ending: Ending, stage: Stage): void {
    if (ending === 'finished') {
      this.#showStatus(this.#hasErrors ? 'failed' : 'done', this.#hasErrors ? 'Not compiled' : 'Done');
      return;
    }
    this.#freshen();
    this.#showCounts(undefined);
    const status = {
      stopped: `Stopped while ${stage}`,
      'out-of-time': `Stopped after ${SECONDS_FOR[stage]} s of ${stage}`,
      garbled: 'Stopped: its reply was malformed or too large',
    };
    this.#showStatus('failed', status[ending]);
  }

  #freshen(): void {
    if (this.#isStale) for (const list of [part('#problems'), this.#output]) fill(list, []);
    this.#isStale = false;
  }

  #showStatus(state: 'idle' | 'busy' | 'done' | 'failed', text: string): void {
    this.#pane.dataset.state = state;
    part('#status').textContent = text;
    part('#stop').hidden = state !== 'busy';
    part('#run').hidden = state === 'busy';
  }

  #renderProblem(problem: Problem): HTMLElement {
    return element(
      'div',
      `problem ${problem.severity}`,
      button('link place', () => this.#editors.goTo(problem), this.#editors.describePlace(problem)),
      ` ${problem.message}`,
      element('div', 'faint', problem.details.join('\n')),
    );
  }

  #showCounts(counted: ReplyOf<'counted'> | undefined): void {
    const tiles = MEASURES.map(([measure, label]) => {
      const [own, plain] = [counted?.own[measure], counted?.plain?.[measure]];
      const tile = element(
        'div',
        'measure',
        element('span', 'faint', label),
        element(
          'span',
          'own',
          element('b', '', format(own)),
          own !== undefined && plain !== undefined && gain(own, plain),
        ),
        element('span', 'plain', `-O2: ${format(plain)}`),
      );
      tile.title = `${label} in one run: under your pipeline, and under plain -O2`;
      return tile;
    });
    fill(part('#counts'), tiles);
  }
}

function format(count: number | undefined): string {
  return count?.toLocaleString('en') ?? '–';
}

function gain(own: number, plain: number): HTMLElement | undefined {
  if (own === plain) return undefined;
  const percent = {
    style: 'percent',
    signDisplay: 'always',
    maximumSignificantDigits: 2,
    roundingMode: 'trunc',
  } as const;
  const text = plain === 0 ? 'more' : ((own - plain) / plain).toLocaleString('en', percent).replace('-', '−');
  return element('i', own < plain ? 'better' : 'worse', text);
}
