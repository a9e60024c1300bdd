import { at } from '../../../support/fault.ts';
import type { Exploration, FunctionStory } from '../../explorer/model.ts';
import { keepInAddress, readAddress, restoreFromAddress } from '../../explorer/page/address.ts';
import { type Child, fill, part } from '../../explorer/page/dom.ts';
import { showPanes } from '../../explorer/page/panes.ts';
import { Session } from '../../explorer/page/session.ts';
import { goToSource } from '../../explorer/page/source-pane.ts';
import { homeOf } from '../../explorer/page/stories.ts';
import type { Editors } from './editors.ts';

/** The explorer's own panes, which follow each compilation. The program's editor stands in for their source pane. */
export class LiveExplorer {
  readonly #editors: Editors;
  #session: Session | undefined;
  /** Whether it shows the text that the editors hold. */
  #isCurrent = false;
  /** Whether what it shows is an earlier state of the same work, whose place is worth keeping. */
  #keepsPlace = false;
  /** The step that was picked for the user. Any other is their own choice. */
  #pickedStep: number | undefined;
  /** The editor is not scrolled under the user's hands. */
  #mayScroll = true;

  constructor(editors: Editors) {
    this.#editors = editors;
  }

  /** Shows these in place of the panes. */
  cover(...children: Child[]): void {
    [this.#isCurrent, this.#keepsPlace] = [false, false];
    fill(part('#cover'), children);
    this.#setCovered(true);
  }

  outdate(): void {
    this.#isCurrent = false;
  }

  /** A compilation gave nothing to show, so the last one stays, dimmed. */
  dim(message: string): void {
    if (this.#keepsPlace) part('#explorer').classList.add('outdated');
    else this.cover(message);
  }

  show(data: Exploration, ownPasses: readonly string[]): void {
    if (data.functions.length === 0) {
      this.cover('The program has no function to explore.');
      return;
    }
    this.#setCovered(false);
    part('#explorer').classList.remove('outdated');
    const before = this.#keepsPlace ? this.#session?.state : undefined;
    const fn =
      data.functions.find(({ name }) => name === before?.fn.name) ?? mostTellingFunction(data, ownPasses);
    const keepsStep = before && before.step !== this.#pickedStep && passesOf(before.data) === passesOf(data);
    const step = keepsStep ? before.step : mostTellingStep(data, fn, ownPasses);
    this.#pickedStep = keepsStep ? undefined : step;

    this.#isCurrent = true;
    this.#withoutScrolling(() => {
      const isFirst = !this.#session;
      this.#session ??= new Session(data);
      const session = this.#session;
      // Only a reload or a link leaves a place in the address: opening other work clears it.
      const address = readAddress();
      session.load(data, fn, step);
      if (!before && address.has('function')) restoreFromAddress(session, address);
      if (isFirst) this.#connect(session);
    });
    this.#keepsPlace = true;
  }

  goToProgram(offset: number): void {
    const session = this.#session;
    if (session && this.#isCurrent) this.#withoutScrolling(() => goToSource(session, 0, offset));
  }

  #connect(session: Session): void {
    showPanes(session);
    keepInAddress(session, 'replace');
    session.watch(['fn', 'span'], ({ data, fn, span }) => {
      const [home, marked] = [homeOf(data, fn), span].map((each) => (each?.file === 0 ? each : undefined));
      if (this.#isCurrent) this.#editors.mark(home, marked, this.#mayScroll);
    });
  }

  #withoutScrolling(action: () => void): void {
    this.#mayScroll = false;
    action();
    this.#mayScroll = true;
  }

  #setCovered(isCovered: boolean): void {
    part('#cover').hidden = !isCovered;
    for (const selector of ['#explorer', '#pick', '#show-help']) part(selector).hidden = isCovered;
  }
}

function passesOf({ steps }: Exploration): string {
  return steps.map(({ pass }) => pass).join();
}

/** The usual one, unless the user's own pass changes another of their functions and not that one. */
function mostTellingFunction(
  { functions, opening, steps }: Exploration,
  ownPasses: readonly string[],
): FunctionStory {
  const usual = at(functions, opening);
  const isChanged = ({ isOwn, versions }: FunctionStory): boolean =>
    isOwn && versions.some(({ step }) => ownPasses.includes(at(steps, step).pass));
  return [usual, ...functions].find(isChanged) ?? usual;
}

/** The last run of the user's own pass, or else the last step that changes the function and leaves it there. */
function mostTellingStep({ steps }: Exploration, fn: FunctionStory, ownPasses: readonly string[]): number {
  const own = steps.findLastIndex(({ pass }) => ownPasses.includes(pass));
  return own > 0 ? own : (fn.versions.findLast(({ rows }) => rows.length > 0)?.step ?? 0);
}
