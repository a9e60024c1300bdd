import { emitLocated } from '../../backend/index.ts';
import type { Module } from '../../ir/module.ts';
import type { PipelineObserver } from '../../passes/framework/manager.ts';
import type { SourceFile } from '../../support/source.ts';
import { explainCosts } from '../reports/why.ts';
import type { Exploration, FunctionStory } from './model.ts';
import { Recorder } from './recorder.ts';
import { SpanTable } from './spans.ts';

export interface ExploreOptions {
  /** Runs the passes on the module. */
  readonly optimize: (observer: PipelineObserver) => void;
  readonly progress: (text: string) => void;
  /** The name of the function to open with. */
  readonly opening?: string | undefined;
}

/** Optimizes and emits a module that was loaded from `file`, and records all that the page shows. */
export function explore(file: SourceFile, module: Module, options: ExploreOptions): Exploration {
  const spans = new SpanTable(file);
  const recorder = new Recorder(module, spans, options.progress);
  options.optimize(recorder);

  options.progress('writing JavaScript');
  const { code, definitions } = emitLocated(module);
  for (const [fn, { story }] of recorder.functions) story.code = definitions.get(fn);

  options.progress('finding what is still paid for');
  const costs = explainCosts(module).map(({ kind, title, chain }) => ({
    kind,
    title,
    chain: chain.map(({ text, place }) => ({ text, span: place && spans.startingAt(place) })),
  }));

  const stories = [...recorder.functions.values()]
    .map(({ story }) => story)
    .filter(({ versions }) => versions.length > 0);
  const startOf = ({ span }: FunctionStory): number => spans.spans[span ?? -1]?.start ?? 0;
  const functions = [
    ...stories.filter(({ isOwn }) => isOwn).sort((a, b) => startOf(a) - startOf(b)),
    ...stories
      .filter(({ isOwn }) => !isOwn)
      .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name)),
  ];
  // The entry of a program whose `main` takes arguments is a generated wrapper.
  const main = functions.find(({ name, isOwn }) => isOwn && name === 'main') ?? module.main;
  const wanted = options.opening ?? (main ?? mostInteresting(functions))?.name;
  return {
    title: file.path,
    files: spans.files,
    spans: spans.spans,
    steps: recorder.steps,
    functions,
    opening: Math.max(
      0,
      functions.findIndex(({ name }) => name === wanted),
    ),
    rewrites: recorder.rewrites,
    costs,
    javaScript: code,
  };
}

function mostInteresting(functions: readonly FunctionStory[]): FunctionStory | undefined {
  return functions.filter(({ isOwn }) => isOwn).sort((a, b) => b.rewrites.length - a.rewrites.length)[0];
}
