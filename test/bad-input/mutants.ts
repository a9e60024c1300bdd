import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runInThisContext, Script } from 'node:vm';
import { emit, formatDiagnostic, interpret, lower, parseIr, printIr, runPasses } from '../../dist/index.js';
import { Random } from '../../src/lab/random.ts';
import { damage } from './mutator.ts';

const LONGEST_SOURCE = 2500;
const LONGEST_PRINTED_IR = 8000;
const HANG_MILLISECONDS = 60_000;
const FAULTS = ['internal-error', 'pass-failed', 'pass-broke-ir'];

function samplesIn(folder, extension) {
  const path = fileURLToPath(new URL(`../${folder}/`, import.meta.url));
  return readdirSync(path, { recursive: true })
    .filter((name) => name.endsWith(extension))
    .sort()
    .map((name) => readFileSync(path + name, 'utf8'));
}

const sources = samplesIn('programs', '.dart').filter(
  (text) => text.length <= LONGEST_SOURCE && !/^(import|export|part) '(?!dart:)/m.test(text),
);
const irSamples = [...samplesIn('passes/cases', '.rir'), ...samplesIn('ir', '.rir')];

/** Mostly a written sample. One piece of IR in ten is what the compiler prints for a source file. */
function sampleOf(language, random) {
  if (language === 'dart') return random.weighted(sources, ({ length }) => 1 / Math.max(length, 700));
  if (!random.chance(0.1)) return random.pick(irSamples);
  return printed(random.pick(sources)) ?? random.pick(irSamples);
}

const printedSources = new Map();
function printed(source) {
  if (!printedSources.has(source)) {
    const { module } = source.length < LONGEST_SOURCE / 2 ? lower(source) : {};
    const text = module && printIr(runPasses(module, 'O2').module);
    printedSources.set(source, text?.length <= LONGEST_PRINTED_IR ? text : undefined);
  }
  return printedSources.get(source);
}

/** Source for an even seed, IR for an odd one. */
export function mutant(seed) {
  const random = new Random(seed);
  const language = seed % 2 === 0 ? 'dart' : 'rir';
  return { language, text: damage(sampleOf(language, random), language, random) };
}

/** 'compiled' or 'refused'. Throws at a fault, and at a hang. */
export function outcomeOf(input) {
  globalThis.examineMutant = () => examine(input);
  return runInThisContext('examineMutant()', { timeout: HANG_MILLISECONDS });
}

function examine({ language, text }) {
  const loaded = (language === 'dart' ? lower : parseIr)(text);
  if (!loaded.ok) {
    const isPlaced = ({ id, location }) => !FAULTS.includes(id) && location !== undefined;
    if (loaded.diagnostics.length > 0 && loaded.diagnostics.every(isPlaced)) return 'refused';
  }
  const { module } = succeeded(loaded);
  // Each of these verifies the module first.
  if (language === 'rir' || text.length % 4 === 0) parseJavaScript(succeeded(emit(module)).code);
  succeeded(runPasses(module, 'O2'));
  parseJavaScript(succeeded(emit(module)).code);
  if (module.main) {
    const run = interpret(module, { maxSteps: 2000 });
    // The verifier takes some claims of written IR on trust, and the interpreter reports a false one.
    if (language === 'dart' || run.diagnostics[0]?.id !== 'wrong-module') succeeded(run);
  }
  return 'compiled';
}

function succeeded(result) {
  if (result.ok) return result;
  const { cause } = result.diagnostics.at(-1) ?? {};
  throw new Error(result.diagnostics.map(formatDiagnostic).join('\n'), { cause });
}

function parseJavaScript(code) {
  new Script(`'use strict'; ${code.replace(/^export \{.*\};$/gm, '')}`);
}
