import { at } from '../../../support/fault.ts';
import type { Exploration, FunctionStory, SourceSpan } from '../model.ts';
import { ownSpan } from './stories.ts';

export const VIEWS = ['listing', 'graph'] as const;
export const SCOPES = ['function', 'program'] as const;
export const REPORTS = ['rewrites', 'missed', 'functions', 'costs'] as const;
export const WIDTHS = ['normal', 'wide'] as const;

export interface State {
  /** When it changes, so does `fn`. */
  readonly data: Exploration;
  readonly fn: FunctionStory;
  readonly step: number;
  readonly value: number | undefined;
  /** What the source pane marks. */
  readonly span: SourceSpan | undefined;
  readonly view: (typeof VIEWS)[number];
  readonly scope: (typeof SCOPES)[number];
  readonly report: (typeof REPORTS)[number];
  /** Of the IR pane. */
  readonly width: (typeof WIDTHS)[number];
}

interface Watcher {
  readonly keys: readonly (keyof State)[];
  readonly render: (state: State) => void;
}

/** What the user is looking at. The parts of the page change it and watch it, and know nothing of each other. */
export class Session {
  #byName: ReadonlyMap<string, FunctionStory>;
  readonly #watchers: Watcher[] = [];
  #state: State;

  constructor(data: Exploration) {
    this.#byName = byName(data);
    this.#state = {
      data,
      fn: at(data.functions, data.opening),
      step: 0,
      value: undefined,
      span: undefined,
      view: 'listing',
      scope: 'function',
      report: 'rewrites',
      width: 'normal',
    };
  }

  get state(): State {
    return this.#state;
  }

  get data(): Exploration {
    return this.#state.data;
  }

  /** Shows another recording in the same views. */
  load(data: Exploration, fn: FunctionStory, step: number): void {
    this.#byName = byName(data);
    this.update({ data, fn, step, value: undefined, span: undefined });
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

function byName({ functions }: Exploration): Map<string, FunctionStory> {
  return new Map(functions.map((fn) => [fn.name, fn]));
}
