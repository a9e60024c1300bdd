import { Random } from '../../random.ts';
import { anyType } from './choose-types.ts';
import { type DeclaredClass, declareClass } from './classes.ts';
import { declareCoroutines } from './coroutines.ts';
import { declareBase, declareEnum, declareExtension, declareExtensionType } from './declarations.ts';
import { expression } from './expressions.ts';
import { declareTypeWork, declareWideFamily } from './families.ts';
import { declareFunction } from './functions.ts';
import { idiomaticProgram, TOPICS, type Topic } from './idioms/index.ts';
import { declareKernel } from './kernels.ts';
import { libraryGroups } from './library.ts';
import type { Interface } from './members.ts';
import { withPrelude } from './prelude.ts';
import { declareScenario, exercise } from './scenarios.ts';
import { type Declaration, Program, type Scope } from './scope.ts';
import { spellLocals } from './values.ts';

export type ProgramKind = 'typed' | 'asynchronous' | Topic;

export const PROGRAM_KINDS: readonly ProgramKind[] = ['typed', 'asynchronous', ...TOPICS];

/**
 * A well-typed program that ends, and prints what it observes. The seed decides all of it, and by default its kind.
 * `routineCount` is the size of one that is made of idioms.
 */
export function generateProgram(seed: number, kind: ProgramKind = kindOf(seed), routineCount = 3): string {
  const random = new Random(seed);
  const isTyped = kind === 'typed' || kind === 'asynchronous';
  const code = isTyped
    ? typedProgram(new Program(random, kind === 'asynchronous'))
    : idiomaticProgram(random, kind, routineCount);
  return indent(withPrelude(code));
}

function kindOf(seed: number): ProgramKind {
  if (seed % 10 === 0) return new Random(seed / 10).pick(TOPICS);
  return [3, 6, 9].includes(seed % 10) ? 'asynchronous' : 'typed';
}

function typedProgram(program: Program): string {
  const { random, isAsynchronous } = program;
  const library = libraryGroups().flatMap((group, index) => (index === 0 || random.chance(0.3) ? group : []));
  let scope: Scope = {
    program,
    random,
    locals: [],
    variables: [],
    operations: [],
    library,
    depth: 2,
    loops: [],
  };
  const parts: string[] = [];
  const add = <Declared extends Declaration>(declared: Declared): Declared => {
    parts.push(declared.text);
    scope = { ...scope, operations: [...scope.operations, ...declared.operations] };
    return declared;
  };
  const classes: DeclaredClass[] = [];
  const mixins: Interface[] = [];
  const addClass = (base?: Interface): unknown =>
    classes.push(add(declareClass(scope, classes, mixins, base)));
  const addFamily = (): void => {
    const base = add(declareBase(scope, random.pick(['abstract class', 'sealed class'] as const)));
    random.several(2, 2, () => addClass(base));
  };
  const addGlobal = (): void => {
    const global = { name: program.freshName('g'), type: anyType(scope), isMutable: true };
    parts.push(`${spellLocals([global])} = ${expression({ ...scope, depth: 1 }, global.type)};`);
    scope = { ...scope, locals: [...scope.locals, global] };
  };
  const kinds: [weight: number, declare: () => unknown][] = [
    [7, addClass],
    [2, addFamily],
    [5, () => [addClass(), addClass()]],
    [4, () => add(declareFunction(scope))],
    [1.5, addGlobal],
    [1.5, () => [mixins.push(add(declareBase(scope, 'mixin'))), addClass()]],
    [1, () => add(declareEnum(scope))],
    [1, () => add(declareExtension(scope))],
    [6, () => add(declareExtensionType(scope))],
  ];

  const kernelCount = isAsynchronous ? 0 : random.pick([0, 0, 0, 0, 1, 3, 3, 3]);
  const declarationCount = isAsynchronous ? random.between(0, 2) : kernelCount > 1 ? 0 : random.between(2, 4);
  for (let count = declarationCount; count > 0 && parts.length < 3; count--)
    random.weighted(kinds, ([weight]) => weight)[1]();
  const users = [
    ...random.several(kernelCount, kernelCount, () => declareKernel(scope)),
    ...(kernelCount < 2 && !isAsynchronous && random.chance(0.5) ? [declareScenario(scope)] : []),
    ...(isAsynchronous ? [declareCoroutines(scope)] : []),
  ];
  const uses = exercise(scope);
  if (!isAsynchronous && random.chance(0.2))
    users.push(random.pick([declareWideFamily, declareTypeWork])(random));
  const main = `void main() {\n${[uses, ...users.map(({ calls }) => calls)].join('\n')}\n}`;
  return [...parts, ...users.map(({ text }) => text), main].join('\n');
}

function indent(text: string): string {
  let depth = 0;
  const lines = text
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      if (line.startsWith('}')) depth--;
      const indented = `${'  '.repeat(depth)}${line}\n`;
      if (line.endsWith('{')) depth++;
      return indented;
    });
  return lines.join('');
}
