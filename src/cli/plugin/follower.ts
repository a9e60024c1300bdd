/**
 * Follows the inputs of Dart modules for Vite, by polling as `--watch` does. Vite's server follows only files that
 * exist outside `node_modules`, for a module that has loaded; its watching build misses a file in a new folder.
 */
import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { changeOf } from '../compiling/watch.ts';

export class Follower {
  readonly #onChange: (module: string) => void;
  readonly #waits = new Map<string, AbortController>();

  constructor(onChange: (module: string) => void) {
    this.#onChange = onChange;
  }

  /** Tells once of a change of these files. */
  follow(module: string, versions: ReadonlyMap<string, string>): void {
    this.forget(module);
    const wait = new AbortController();
    this.#waits.set(module, wait);
    changeOf(versions, { signal: wait.signal, ref: false }).then(
      () => this.#onChange(module),
      () => {},
    );
  }

  forget(module: string): void {
    this.#waits.get(module)?.abort();
  }

  stop(): void {
    for (const wait of this.#waits.values()) wait.abort();
  }
}

/** A plugin cannot ask for a new build. So the build watches this file, and a change is written to it. */
export class Trigger {
  readonly path = join(tmpdir(), `reifold-${crypto.randomUUID()}`);

  constructor() {
    this.pull();
  }

  pull(): void {
    writeFileSync(this.path, crypto.randomUUID());
  }

  remove(): void {
    rmSync(this.path, { force: true });
  }
}
