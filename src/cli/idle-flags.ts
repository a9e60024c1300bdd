/** Warns of flags that have no effect, since whoever wrote one expects something of it. */
import type { Command } from 'commander';
import { isIrFile } from '../driver/load.ts';
import { warn } from './terminal/diagnostics.ts';

/** Flags go by commander's names for them. A command that lacks one is never given it. */
interface Rule {
  readonly flags: readonly string[];
  readonly when: (isGiven: (flag: string) => boolean, files: readonly string[]) => boolean;
  /** Follows "FLAG has no effect". */
  readonly reason: string;
}

const COMPILING = ['O', 'passes', 'skip', 'load', 'verify', 'define', 'enableAsserts', 'reference'];
const REPORTS = ['diff', 'stats', 'timePasses', 'remarks'];

/** A flag gets the first reason that holds. */
const rules: readonly Rule[] = [
  {
    flags: COMPILING,
    when: (isGiven) => isGiven('check'),
    reason: 'beside --check, whose command alone judges the file',
  },
  {
    flags: [...COMPILING, 'runs', 'seconds'],
    when: (isGiven) => isGiven('print'),
    reason: 'beside --print, which tests nothing',
  },
  {
    flags: ['reference'],
    when: (isGiven) => isGiven('libraries'),
    reason: 'beside --libraries, since dart2js exports nothing',
  },
  {
    flags: ['define', 'enableAsserts'],
    when: (_, files) => files.length > 0 && files.every((path) => isIrFile({ path })),
    reason: 'on a .rir file; give it to the command that writes the file',
  },
  {
    flags: ['O'],
    when: (isGiven) => isGiven('passes'),
    reason: 'beside --passes; a level may stand in the list, as in --passes=O1,dce',
  },
  {
    flags: ['dot'],
    when: (isGiven) => REPORTS.some(isGiven) && !isGiven('output') && !isGiven('printAfter'),
    reason: 'when a report takes the place of the IR; add -o FILE',
  },
];

export function warningOfIdleFlags(command: Command): Command {
  const written = new Map<string, string[]>();
  for (const option of command.options) {
    const name = option.attributeName();
    command.on(`option:${option.name()}`, (value: string) =>
      written.set(name, [...(written.get(name) ?? []), value]),
    );
  }
  return command.hook('preAction', () => {
    const isGiven = (flag: string): boolean => written.has(flag);
    const [input = []]: (string | string[] | undefined)[] = command.processedArgs;
    for (const option of command.options) {
      const name = option.attributeName();
      const values = written.get(name);
      if (!values) continue;
      const flag = option.short ?? option.long;
      const rule = rules.find(({ flags, when }) => flags.includes(name) && when(isGiven, [input].flat()));
      if (rule) warnOfIdle(`${flag}`, rule.reason);
      else {
        for (const value of overriddenOf(command.name(), name, values))
          warnOfIdle(`'${flag} ${value}'`, `because a later ${flag} takes its place`);
      }
    }
  });
}

/** For what only a command can tell, such as whether its pipeline has a pass. */
export function warnOfIdle(flag: string, reason: string): void {
  warn('idle-flag', `${flag} has no effect ${reason}`);
}

/** Every `--load` counts, every `--passes` of `compare`, and the last `-D` of each name. Of any other flag, the last value does. */
function overriddenOf(command: string, flag: string, values: readonly string[]): string[] {
  if (flag === 'load' || (command === 'compare' && flag === 'passes')) return [];
  const keyOf = (value: string): string | undefined => (flag === 'define' ? value.split('=')[0] : flag);
  const last = new Map(values.map((value) => [keyOf(value), value]));
  return values.filter((value) => last.get(keyOf(value)) !== value);
}
