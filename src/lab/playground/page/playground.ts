import { addressWith, readAddress } from '../../explorer/page/address.ts';
import { button, type Child, dialog, element, fill, part, typedPart } from '../../explorer/page/dom.ts';
import { PREFIX, recall, remember } from '../../explorer/page/storage.ts';
import type { Example, Reply, Work } from '../protocol.ts';
import { Drafts } from './drafts.ts';
import { Editors } from './editors.ts';
import { LiveExplorer } from './explorer.ts';
import { pack, unpackLink } from './link.ts';
import { Results } from './results.ts';
import { Sandbox } from './sandbox.ts';

/** A job starts when the typing has paused for this long. */
const PAUSE_MS = 200;
const LINK_TITLE = 'Shared link';

/**
 * Where the editors' text comes from, and so where edits go. A link's text is kept in the address alone, never in the
 * storage, until the user keeps it. So it needs its click again after a reload, edited or not.
 */
type Origin = { readonly kind: 'draft'; readonly title: string } | { readonly kind: 'link'; code: string };

/** Decides what is open, where it is saved, and when it runs. */
export class Playground {
  readonly #drafts: Drafts;
  readonly #sandbox = new Sandbox();
  readonly #editors = new Editors({
    edited: () => this.#edited(),
    clickedProgram: (offset) => this.#explorer.goToProgram(offset),
  });
  readonly #explorer: LiveExplorer = new LiveExplorer(this.#editors);
  readonly #results = new Results(this.#editors);
  readonly #chooser = typedPart('#drafts', HTMLSelectElement);
  #origin: Origin = { kind: 'draft', title: '' };
  /** Nothing runs while this is set, and only a click on Run clears it. */
  #awaitsClick = false;
  #pause: number | undefined;

  constructor(examples: readonly Example[]) {
    this.#drafts = new Drafts(examples);
    const shareDialog = dialog('#sharing');
    this.#chooser.addEventListener('change', () => this.#switchTo(this.#chooser.value));
    part('#run').addEventListener('click', () => this.#runOnClick());
    part('#stop').addEventListener('click', () => this.#stop());
    part('#discard').addEventListener('click', () => this.#discard());
    part('#share').addEventListener('click', () => this.#share(shareDialog));
    addEventListener('hashchange', () => this.#followAddress());
    addEventListener('storage', ({ key }) => this.#followOtherTab(key));
    addEventListener('pagehide', () => remember('unfinished', undefined));
    this.#openAddress();
  }

  #followAddress(): void {
    const shown = this.#origin.kind === 'link' ? this.#origin.code : null;
    if (readAddress().get('code') !== shown) this.#openAddress();
  }

  /** Two tabs on one draft show the same text, or else the second would overwrite the work of the first. */
  #followOtherTab(key: string | null): void {
    const origin = this.#origin;
    if (origin.kind === 'draft' && key === PREFIX + Drafts.keyOf(origin.title))
      this.#open(origin, this.#drafts.open(origin.title), 'Another tab has changed this work.');
  }

  #openAddress(): void {
    const code = readAddress().get('code');
    const work = code === null ? undefined : unpackLink(code);
    if (code !== null && work) {
      const parts = work.pass.trim() ? 'a program and a pass' : 'a program';
      this.#open(
        { kind: 'link', code },
        work,
        `This link holds ${parts} that someone else may have written.`,
      );
      return;
    }
    if (code !== null) history.replaceState(null, '', '#');
    const title = this.#drafts.latest();
    // A program that fills the memory can take the tab with it, and would do so again at every visit.
    const reason = recall('unfinished') === title ? 'The last run of this work did not end.' : undefined;
    this.#open({ kind: 'draft', title }, this.#drafts.open(title), reason);
    if (code !== null) this.#notify('This link is damaged or cut short, so your own work is shown.');
  }

  #switchTo(title: string): void {
    // A link stays in the history, with its edits.
    if (this.#origin.kind === 'link') history.pushState(null, '', '#');
    else history.replaceState(null, '', '#');
    this.#open({ kind: 'draft', title }, this.#drafts.open(title), undefined);
  }

  #open(origin: Origin, work: Work, reasonToWait: string | undefined): void {
    this.#cancel();
    this.#origin = origin;
    this.#awaitsClick = reasonToWait !== undefined;
    this.#editors.open(work);
    this.#showOrigin();
    this.#results.clear('Not run yet');
    if (reasonToWait === undefined) {
      this.#explorer.cover();
      this.#run();
      return;
    }
    this.#explorer.cover(
      element('h2', '', reasonToWait),
      element(
        'p',
        '',
        'Nothing runs until you click. The code then runs in a sandbox, with no access to this page, to your saved work or to the network.',
      ),
      button('action primary', () => this.#runOnClick(), 'Run this code'),
    );
  }

  #showOrigin(): void {
    const origin = this.#origin;
    const titles = [...this.#drafts.titles(), ...(origin.kind === 'link' ? [LINK_TITLE] : [])];
    const current = origin.kind === 'link' ? LINK_TITLE : origin.title;
    const options = titles.map((title) => {
      const isEdited = this.#drafts.isExample(title) && this.#drafts.isEdited(title);
      return new Option(isEdited ? `${title} (edited)` : title, title, false, title === current);
    });
    fill(this.#chooser, options);
    part('#discard').hidden = origin.kind === 'link' || !this.#drafts.isEdited(current);
    part('#discard').textContent = this.#drafts.isExample(current) ? 'Reset' : 'Delete';
    if (origin.kind === 'draft') {
      this.#notify();
      return;
    }
    this.#notify(
      'From a link. Your own work is untouched.',
      !this.#awaitsClick && button('link', () => this.#keepLink(), 'Keep a copy'),
      button('link', () => this.#switchTo(this.#drafts.latest()), 'Back to my work'),
    );
  }

  #notify(...children: Child[]): void {
    fill(part('#notice'), children);
    part('#notice').hidden = children.length === 0;
  }

  #edited(): void {
    this.#save();
    this.#explorer.outdate();
    if (this.#awaitsClick) return;
    this.#cancel();
    this.#results.outdate();
    this.#pause = setTimeout(() => this.#run(), PAUSE_MS);
  }

  #save(): void {
    const [origin, work] = [this.#origin, this.#editors.work];
    if (origin.kind === 'draft') {
      const isSaved = this.#drafts.save(origin.title, work);
      this.#showOrigin();
      if (!isSaved) this.#notify('The browser refuses to save this work. Share it as a link to keep it.');
      return;
    }
    const code = pack(work);
    if (code === undefined) {
      this.#notify('This is too large for a link, so a reload loses the edit.');
      return;
    }
    origin.code = code;
    history.replaceState(null, '', addressWith({ code }));
    this.#showOrigin();
  }

  #keepLink(): void {
    const title = this.#drafts.freeTitle();
    this.#drafts.save(title, this.#editors.work);
    this.#switchTo(title);
    this.#save();
  }

  #discard(): void {
    if (this.#origin.kind === 'link') return;
    const { title } = this.#origin;
    const isExample = this.#drafts.isExample(title);
    if (!confirm(isExample ? `Discard your edits to "${title}"?` : `Delete "${title}"?`)) return;
    this.#drafts.discard(title);
    this.#switchTo(isExample ? title : this.#drafts.latest());
  }

  #share(shareDialog: HTMLDialogElement): void {
    const code = pack(this.#editors.work);
    if (code === undefined) {
      this.#notify('This is too large for a link.');
      return;
    }
    const field = typedPart('#link', HTMLInputElement);
    field.value = new URL(addressWith({ code }), location.href).href;
    part('#local-link').hidden = location.protocol !== 'file:';
    part('#copied').textContent = 'Copy this link.';
    shareDialog.showModal();
    field.select();
    // There is no clipboard on plain HTTP, and a browser may refuse it. The link is selected in any case.
    navigator.clipboard?.writeText(field.value).then(
      () => fill(part('#copied'), ['The link is copied.']),
      () => {},
    );
  }

  #runOnClick(): void {
    if (this.#awaitsClick) this.#explorer.cover();
    this.#awaitsClick = false;
    if (this.#origin.kind === 'link') this.#showOrigin();
    this.#run();
  }

  /** Ends the job, or the wait for one, and says nothing of it. */
  #cancel(): void {
    clearTimeout(this.#pause);
    if (this.#sandbox.stage) remember('unfinished', undefined);
    this.#sandbox.cancel();
  }

  #stop(): void {
    const stage = this.#sandbox.stage ?? 'compiling';
    this.#cancel();
    this.#results.ended('stopped', stage);
    if (stage === 'compiling') this.#explorer.dim('The compilation was stopped.');
  }

  #run(): void {
    if (this.#origin.kind === 'draft') remember('unfinished', this.#origin.title);
    this.#sandbox.run(this.#editors.work, {
      staged: (stage) => this.#results.staged(stage),
      replied: (reply) => this.#show(reply),
      ended: (ending, stage) => {
        remember('unfinished', undefined);
        this.#results.ended(ending, stage);
        if (ending !== 'finished' && stage === 'compiling')
          this.#explorer.dim('The compilation was stopped.');
      },
    });
  }

  #show(reply: Reply): void {
    if (reply.kind === 'printed') this.#results.printed(reply);
    if (reply.kind === 'counted') this.#results.counted(reply);
    if (reply.kind !== 'compiled') return;
    const { problems, passes, exploration } = reply;
    const own = passes.filter(({ isOwn }) => isOwn).map(({ name }) => name);
    const unused = exploration
      ? own.filter((name) => exploration.steps.every(({ pass }) => pass !== name))
      : [];
    this.#results.compiled(reply);
    this.#editors.showProblems(problems);
    this.#editors.offerPasses(passes, unused);
    if (exploration) this.#explorer.show(exploration, own);
    else this.#explorer.dim('The explorer opens once the errors are mended.');
  }
}
