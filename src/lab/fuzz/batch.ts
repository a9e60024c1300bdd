// Several generated programs as the libraries of one, which runs them in turn.
import { type Behaviour, UNCAUGHT } from '../behaviour.ts';

const END = 'end of program: ';

/** Outlasts the timers of a program, and takes no time on a virtual clock. */
const WAIT = 'await Future.delayed(const Duration(hours: 1));';

/** The files of the joint program, by name. It starts in `main.dart`. */
export function joinPrograms(sources: readonly string[]): Record<string, string> {
  const imports = sources.map((_, index) => `import 'p${index}.dart' as p${index};`);
  const calls = sources.map(
    (source, index) =>
      `try { p${index}.main(); ${source.includes('dart:async') ? WAIT : ''} print('${END}ends normally'); } catch (e) { print('${END}${UNCAUGHT}'); }`,
  );
  return {
    'main.dart': [...imports, 'void main() async {', ...calls, '}'].join('\n'),
    ...Object.fromEntries(sources.map((source, index) => [`p${index}.dart`, markClasses(source, index)])),
  };
}

/** dart2js would number the classes that share a name, and print them so. */
function markClasses(source: string, index: number): string {
  const names = new Set(source.match(/(?<=^(?:\w+ )?(?:class|mixin|enum) )\w+/gm));
  return source.replace(/\w+/g, (word) => (names.has(word) ? `${word}_p${index}_` : word));
}

export function splitBehaviour({ output }: Behaviour): Behaviour[] {
  const behaviours: Behaviour[] = [];
  let lines: string[] = [];
  for (const line of output) {
    if (line.startsWith(END)) {
      behaviours.push({ output: lines, ending: line.slice(END.length) });
      lines = [];
    } else lines.push(line.replace(/_p\d+_/g, ''));
  }
  return behaviours;
}
