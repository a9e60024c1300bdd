import { recall, remember, rememberedKeys } from '../../explorer/page/storage.ts';
import { type Example, readWork, type Work } from '../protocol.ts';

const DRAFT = 'draft/';

/** The user's saved work: a draft of each example, and each link that was kept. None ever replaces another. */
export class Drafts {
  readonly #examples: ReadonlyMap<string, Work>;
  /** What the browser refused to store. It lasts until the page is closed. */
  readonly #unsaved = new Map<string, Work>();

  constructor(examples: readonly Example[]) {
    this.#examples = new Map(examples.map(({ title, work }) => [title, work]));
  }

  static keyOf(title: string): string {
    return DRAFT + title;
  }

  /** The examples come first. */
  titles(): string[] {
    const saved = rememberedKeys().flatMap((key) => (key.startsWith(DRAFT) ? key.slice(DRAFT.length) : []));
    return [...new Set([...this.#examples.keys(), ...saved.sort(), ...this.#unsaved.keys()])];
  }

  /** The one that was open last, or else the first example. */
  latest(): string {
    const titles = this.titles();
    return titles.find((title) => title === recall('latest')) ?? titles[0] ?? '';
  }

  isExample(title: string): boolean {
    return this.#examples.has(title);
  }

  isEdited(title: string): boolean {
    return this.#unsaved.has(title) || recall(Drafts.keyOf(title)) !== undefined;
  }

  open(title: string): Work {
    remember('latest', title);
    const work =
      this.#unsaved.get(title) ?? readWork(recall(Drafts.keyOf(title)) ?? '') ?? this.#examples.get(title);
    return work ?? { language: 'dart', program: '', pipeline: 'O2', pass: '' };
  }

  /** Tells whether it will outlast the page. */
  save(title: string, work: Work): boolean {
    const isSaved = remember(Drafts.keyOf(title), JSON.stringify(work));
    if (isSaved) this.#unsaved.delete(title);
    else this.#unsaved.set(title, work);
    return isSaved;
  }

  discard(title: string): void {
    this.#unsaved.delete(title);
    remember(Drafts.keyOf(title), undefined);
  }

  freeTitle(): string {
    const taken = new Set(this.titles());
    let number = 1;
    while (taken.has(`Kept link ${number}`)) number++;
    return `Kept link ${number}`;
  }
}
