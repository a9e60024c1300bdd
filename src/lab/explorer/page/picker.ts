import type { FunctionStory } from '../model.ts';
import { button, dialog, element, fill, note, part, typedPart } from './dom.ts';
import type { Session } from './session.ts';
import { removalOf } from './stories.ts';

const MOST_MATCHES = 200;

/** The list of functions, with its search. */
export class Picker {
  readonly #session: Session;
  readonly #dialog = dialog('#picker');
  readonly #search = typedPart('#search', HTMLInputElement);
  #items: HTMLElement[] = [];
  #active = 0;

  constructor(session: Session) {
    this.#session = session;
    session.watch(['fn'], ({ fn }) => fill(part('#function-name'), [fn.name]));
    part('#pick').addEventListener('click', () => this.open());
    this.#search.addEventListener('input', () => this.#list());
    this.#search.addEventListener('keydown', (event) => {
      if (event.key === 'Enter') this.#items[this.#active]?.click();
      else if (event.key === 'ArrowDown') this.#activate(this.#active + 1);
      else if (event.key === 'ArrowUp') this.#activate(this.#active - 1);
      else return;
      event.preventDefault();
    });
  }

  open(): void {
    this.#search.value = '';
    this.#dialog.showModal();
    this.#list();
  }

  #list(): void {
    const query = this.#search.value.trim();
    const words = query.toLowerCase().split(/\s+/);
    const all = this.#session.data.functions
      .filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)))
      .sort((a, b) => rank(a.name, query) - rank(b.name, query));
    const matches = all.slice(0, MOST_MATCHES);
    this.#items = matches.map((fn) => this.#item(fn));
    fill(part('#matches'), [
      ...matches.flatMap(({ isOwn }, index) => [
        !query &&
          isOwn !== matches[index - 1]?.isOwn &&
          element('h3', '', isOwn ? 'Your functions' : 'Library and generated'),
        this.#items[index],
      ]),
      all.length === 0 && note('No function has such a name.'),
      all.length > matches.length && note(`Type to search ${all.length - matches.length} more.`),
    ]);
    part('#matches').scrollTo(0, 0);
    this.#activate(query ? 0 : matches.indexOf(this.#session.state.fn));
  }

  #item(fn: FunctionStory): HTMLElement {
    const [first, last, removal] = [fn.versions[0], fn.versions.at(-1), removalOf(fn)];
    const choose = (): void => {
      this.#dialog.close();
      const { step } = this.#session.state;
      const isAbsent = step >= (removal ?? Infinity) || step < (first?.step ?? 0);
      this.#session.open(fn, isAbsent ? first?.step : step);
    };
    const types = `${first?.typeInstructions} → ${last?.typeInstructions}`;
    return button(
      'match',
      choose,
      element('code', fn.isOwn ? '' : 'faint', fn.name),
      element('span', 'types', types !== '0 → 0' && `${types} type`),
      element(
        'span',
        'faint',
        `${first?.instructions} → ${removal === undefined ? last?.instructions : 'gone'}`,
      ),
    );
  }

  #activate(index: number): void {
    this.#items[this.#active]?.classList.remove('active');
    this.#active = Math.max(0, Math.min(index, this.#items.length - 1));
    this.#items[this.#active]?.classList.add('active');
    this.#items[this.#active]?.scrollIntoView({ block: 'nearest' });
  }
}

/** Lowest for the very name, then for a member of that name. A match in the same case goes first. */
function rank(name: string, query: string): number {
  const [lowerName, lowerQuery] = [name.toLowerCase(), query.toLowerCase()];
  return [
    name === query,
    lowerName === lowerQuery,
    name.endsWith(`.${query}`),
    lowerName.endsWith(`.${lowerQuery}`),
    true,
  ].indexOf(true);
}
