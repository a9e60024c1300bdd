/** One job, inside the sandbox: load the user's pass, compile, run the JavaScript, and count beside plain -O2. */
import { runPasses } from '../../../driver/api.ts';
import { loadModule } from '../../../driver/load.ts';
import { attempt, type Diagnostic, type Result } from '../../../driver/result.ts';
import { BuildCache } from '../../../frontend/index.ts';
import type { Module } from '../../../ir/module.ts';
import type { Pass } from '../../../passes/framework/pass.ts';
import { builtInPasses } from '../../../passes/pipelines/built-in.ts';
import { SourceFile } from '../../../support/source.ts';
import { usesSystem } from '../../behaviour.ts';
import { explore } from '../../explorer/explore.ts';
import type { Exploration } from '../../explorer/model.ts';
import { combine } from '../../observers.ts';
import { type Jobs, MOST_OUTPUT, type Problem, type Reply, type Work } from '../protocol.ts';
import { loadOwnPasses, type ProvidedModules, problemInPass } from './own-passes.ts';
import { count, type Print, runInSandbox, runJavaScript } from './running.ts';

interface Compiled {
  readonly problems: Problem[];
  readonly ownPasses: readonly Pass[];
  readonly result?: { readonly module: Module; readonly exploration: Exploration };
}

/** The passes were stopped by an error that is reported already. */
class PassesFailed extends Error {}

export function jobsWith(modules: ProvidedModules): Jobs {
  const cache = new BuildCache();
  return {
    run: (work, send) => runJob(work, modules, cache, send),
    prepare: (work) => void load(fileOf(work), cache),
  };
}

function fileOf({ language, program }: Work): SourceFile {
  return new SourceFile(`main.${language}`, program);
}

function load(file: SourceFile, cache?: BuildCache): Result<{ module: Module }> {
  return attempt((diagnostics) => {
    const module = loadModule(file, { cache }, diagnostics);
    return module && { module };
  });
}

async function runJob(
  work: Work,
  modules: ProvidedModules,
  cache: BuildCache,
  send: (reply: Reply) => void,
): Promise<void> {
  const file = fileOf(work);
  const { problems, ownPasses, result } = compile(work, file, modules, cache, printer(send));
  const passes = [...builtInPasses, ...ownPasses].map((pass) => ({
    name: pass.name,
    summary: `${pass.summary ?? ''}`,
    isOwn: ownPasses.includes(pass),
  }));
  const hasMain = result?.module.main !== undefined;
  send({ kind: 'compiled', problems, passes, exploration: result?.exploration, hasMain });
  if (!result || !hasMain) return;

  if (usesSystem(result.module)) runInSandbox(result.module, printer(send));
  else await runJavaScript(result.module, result.exploration.javaScript, printer(send));
  send({ kind: 'ran' });

  const isPlain = work.pipeline.trim() === 'O2' && !ownPasses.some(hidesBuiltIn);
  send(await count(result.module, isPlain ? result.module : plainModule(file)));
}

function compile(
  work: Work,
  file: SourceFile,
  modules: ProvidedModules,
  cache: BuildCache,
  print: Print,
): Compiled {
  const loaded = load(file, cache);
  const problems = loaded.diagnostics.map((each) => problemOf(each, 'program', file));
  let ownPasses: Pass[];
  try {
    ownPasses = loadOwnPasses(work.pass, modules, consoleOfPass(print));
  } catch (error) {
    return { problems: [...problems, problemInPass(work.pass, error)], ownPasses: [] };
  }
  if (!loaded.ok) return { problems, ownPasses };

  const { module } = loaded;
  let running: Pass | undefined;
  const place = (diagnostic: Diagnostic): Problem => {
    if (diagnostic.id === 'bad-pipeline' || diagnostic.id === 'pass-order')
      return problemOf(diagnostic, 'pipeline', file);
    return running && ownPasses.includes(running)
      ? problemInPass(work.pass, diagnostic.cause, diagnostic.message)
      : problemOf(diagnostic, 'program', file);
  };
  const explored = attempt(() =>
    explore(file, module, {
      progress: () => {},
      optimize(recorder) {
        const tracker = {
          beforePass(pass: Pass): void {
            running = pass;
          },
        };
        const observer = combine([recorder, tracker]);
        const { ok, diagnostics } = runPasses(module, work.pipeline, { passes: ownPasses, observer });
        problems.push(...diagnostics.map(place));
        if (!ok) throw new PassesFailed();
      },
    }),
  );
  const unreported = explored.diagnostics.filter(({ cause }) => !(cause instanceof PassesFailed));
  problems.push(...unreported.map((each) => problemOf(each, 'program', file)));
  return explored.ok
    ? { problems, ownPasses, result: { module, exploration: explored } }
    : { problems, ownPasses };
}

function hidesBuiltIn({ name }: Pass): boolean {
  return builtInPasses.some((pass) => pass.name === name);
}

function plainModule(file: SourceFile): Module | undefined {
  const plain = load(file);
  return plain.ok && runPasses(plain.module, 'O2').ok ? plain.module : undefined;
}

function problemOf(diagnostic: Diagnostic, field: Problem['field'], file: SourceFile): Problem {
  const { severity, message, location, notes, help } = diagnostic;
  const details = [
    ...notes.map(({ message, location: at }) => `note: ${message}${at ? ` (${at.path}:${at.line})` : ''}`),
    ...(help ? [`help: ${help}`] : []),
  ];
  return { field, severity, message, details, extent: location?.path === file.path ? location : undefined };
}

/** Sends each line as it comes, for the program may never end, and stops sending at the limit. */
function printer(send: (reply: Reply) => void): Print {
  let [lines, characters] = [MOST_OUTPUT.lines, MOST_OUTPUT.characters];
  let hasSentLateError = false;
  return (stream, text) => {
    if (lines < 0 || characters < 0) {
      // The exception that ends a long run is still worth its line.
      if (stream === 'error' && !hasSentLateError)
        send({ kind: 'printed', stream, text: text.slice(0, MOST_OUTPUT.characters) });
      hasSentLateError ||= stream === 'error';
      return;
    }
    if (lines > 0) send({ kind: 'printed', stream, text: text.slice(0, characters) });
    lines--;
    characters -= text.length;
    if (lines < 0 || characters < 0) send({ kind: 'printed', stream: 'log', text: 'The rest is not shown.' });
  };
}

function consoleOfPass(print: Print): object {
  const show = (value: unknown): string => {
    const isData = Array.isArray(value) || (value instanceof Object && value.constructor === Object);
    if (!isData) return String(value);
    // The objects of the IR refer to one another in cycles.
    return JSON.stringify(value, (_, part) =>
      part instanceof Object && ![Object, Array].includes(part.constructor) ? String(part) : part,
    );
  };
  const log = (...values: unknown[]): void => print('log', values.map(show).join(' '));
  return { ...console, log, info: log, debug: log, warn: log, error: log };
}
