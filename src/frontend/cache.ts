/**
 * Keeps a checked program from one compilation to the next. After an edit, the libraries that have a changed file or
 * depend on one are loaded and checked again, and so is the entry's. The others and the platform keep their
 * declarations and their typed trees. Lowering starts anew, so the module is the one that a fresh compilation makes.
 *
 * For that, nothing that the declarations or the checker remember about a library may be found by a name, or depend on
 * the libraries that import it. The two exceptions are names in the IR and `UserHierarchy`, and if either has changed
 * for a kept library, all is loaded again.
 */
import { Diagnostics } from '../support/diagnostics.ts';
import type { SourceFile } from '../support/source.ts';
import { CONFIG_PATH } from './declarations/libraries/locations.ts';
import { checkLibraries, type Loaded, type LoadInput, load } from './load.ts';

/** The tables of types and members hold on to replaced libraries, so after this many rebuilds they are made anew. */
const MOST_REBUILDS = 40;

type Input = LoadInput & { readonly file: SourceFile };

interface Kept extends Loaded {
  /** All that a compilation is told besides its files. */
  readonly settings: string;
  /** The text of the package configuration, or nothing, for each path where it was looked for. */
  readonly configurations: ReadonlyMap<string, string | undefined>;
  /** The declarations and the checker report here, in every compilation. */
  readonly diagnostics: Diagnostics;
  rebuilds: number;
}

/** It serves one input file. A module that was made with it can be used until the next compilation that has it. */
export class BuildCache {
  #kept: Kept | undefined;

  /**
   * What `lower` makes of the checked program, or nothing if errors are reported. It throws at an error in a body that
   * is checked only as lowering reaches it.
   */
  lower<T>(input: Input, reported: Diagnostics, lower: (loaded: Loaded) => T): T | undefined {
    // After an exception or a type error, what the checker remembers cannot be trusted.
    const earlier = this.#kept;
    this.#kept = undefined;
    const steady = withSteadyFiles(input);
    const reload = earlier && mayServe(earlier, steady) ? update(earlier, steady) : 'outdated';
    if (reload === 'unreadable') this.#kept = earlier;
    const { diagnostics, kept } =
      earlier && reload !== 'outdated' ? { diagnostics: earlier.diagnostics, kept: earlier } : start(steady);
    for (const diagnostic of diagnostics.sorted()) reported.add(diagnostic);
    if (!kept || diagnostics.errorCount > 0) return undefined;
    diagnostics.throwAtNextError();
    const result = lower(kept);
    this.#kept = kept;
    return result;
  }
}

/** Each file is read once, so that the text which is compared is the one which is compiled. */
function withSteadyFiles(input: Input): Input {
  const texts = new Map<string, string | undefined>();
  const readFile = (path: string): string | undefined =>
    (texts.has(path) ? texts : texts.set(path, input.readFile?.(path))).get(path);
  return { ...input, readFile };
}

function settingsOf({ file, workingDirectory, environment = new Map(), skimsDependencies }: Input): string {
  return JSON.stringify([file.path, workingDirectory, [...environment], skimsDependencies]);
}

function mayServe({ settings, configurations, rebuilds }: Kept, input: Input): boolean {
  return (
    rebuilds < MOST_REBUILDS &&
    settings === settingsOf(input) &&
    [...configurations].every(([path, text]) => input.readFile?.(path) === text)
  );
}

function start(input: Input): { readonly diagnostics: Diagnostics; readonly kept?: Kept } {
  const diagnostics = new Diagnostics();
  const configurations = new Map<string, string | undefined>();
  const readFile = (path: string): string | undefined => {
    const text = input.readFile?.(path);
    if (path.endsWith(CONFIG_PATH)) configurations.set(path, text);
    return text;
  };
  const loaded = load({ ...input, readFile }, diagnostics);
  if (!loaded) return { diagnostics };
  checkLibraries(loaded, loaded.declarations.userLibraries);
  const kept = { ...loaded, settings: settingsOf(input), configurations, diagnostics, rebuilds: 0 };
  return { diagnostics, kept };
}

function update(kept: Kept, input: Input): 'checked' | 'unreadable' | 'outdated' {
  kept.rebuilds++;
  kept.diagnostics.clear();
  const isCurrent = ({ path, text }: SourceFile): boolean =>
    path !== input.file.path && input.readFile?.(path) === text;
  const libraries = kept.declarations.reload(input.file, input, isCurrent);
  if (libraries === 'unreadable') return libraries;
  if (libraries === 'renamed') return 'outdated';
  const keptTreesHold = kept.bodies.reload();
  checkLibraries(kept, libraries);
  return keptTreesHold() ? 'checked' : 'outdated';
}
