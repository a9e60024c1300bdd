import { at } from '../../../support/fault.ts';
import type { Exploration, FunctionStory, SourceSpan } from '../model.ts';
import { ownSpan } from './stories.ts';

export interface State {
  readonly fn: FunctionStory;
  readonly step: number;
  readonly value: number | undefined;
  /** What the source pane marks. */
  readonly span: SourceSpan | undefined;
  readonly view: 'listing' | 'graph';
  readonly scope: 'function' | 'program';
  readonly report: 'rewrites' | 'missed' | 'costs';
}

interface Watcher {
  readonly keys: readonly (keyof State)[];
  readonly render: (state: State) => void;
}

/** What the user is looking at. The parts of the page change it and watch it, and know nothing of each other. */
export class Session {
  readonly data: Exploration;
  readonly #byName: ReadonlyMap<string, FunctionStory>;
  readonly #watchers: Watcher[] = [];
  #state: State;

  constructor(data: Exploration) {
    this.data = data;
    this.#byName = new Map(data.functions.map((fn) => [fn.name, fn]));
    this.#state = {
      fn: at(data.functions, data.opening),
      step: 0,
      value: undefined,
      span: undefined,
      view: 'listing',
      scope: 'function',
      report: 'rewrites',
    };
  }

  get state(): State {
    return this.#state;
  }

  functionNamed(name: string | undefined): FunctionStory | undefined {
    return name === undefined ? undefined : this.#byName.get(name);
  }

  passAt(step: number): string {
    return at(this.data.steps, step).pass;
  }

  /** Renders now, and whenever one of `keys` changes. */
  watch(keys: Watcher['keys'], render: Watcher['render']): void {
    this.#watchers.push({ keys, render });
    render(this.#state);
  }

  update(change: Partial<State>): void {
    const before = this.#state;
    const after = { ...before, ...change };
    this.#state = after;
    for (const { keys, render } of this.#watchers) {
      if (keys.some((key) => before[key] !== after[key])) render(after);
    }
  }

  open(fn: FunctionStory, step: number = this.#state.step): void {
    this.update({ fn, step, value: undefined, span: undefined });
  }

  select(value: number | undefined, step: number = this.#state.step): void {
    this.update({ value, step, span: ownSpan(this.data, this.#state.fn.values[value ?? -1]?.span) });
  }
}
