import { transform } from 'sucrase';
import type { Pass } from '../../../passes/framework/pass.ts';
import { isPass, mistakeInPass } from '../../../passes/pipelines/user-passes.ts';
import { messageOf } from '../../../support/fault.ts';
import { SourceFile } from '../../../support/source.ts';
import { nearest } from '../../../support/suggest.ts';
import type { Problem } from '../protocol.ts';

/** What a pass can import, by the module's name. */
export type ProvidedModules = Readonly<Record<string, object>>;

const FILE_NAME = 'pass.ts';

/** Runs the text of the pass editor as a module, and gives the passes that it exports. Its types are not checked. */
export function loadOwnPasses(text: string, modules: ProvidedModules, console: object): Pass[] {
  // Sucrase keeps every line where it was, so a stack trace needs no source map.
  const { code } = transform(text, { transforms: ['typescript', 'imports'], disableESTransforms: true });
  const wrapped = `(function (require, exports, console) {${code}\n})\n//# sourceURL=${FILE_NAME}`;
  const exports = {};
  // biome-ignore lint/security/noGlobalEval: running the user's code is what the sandbox is for
  globalThis.eval(wrapped)((name: string) => importFrom(modules, name), exports, console);

  const exported: unknown[] = Object.values(exports).flat();
  const passes = [...new Set(exported)].filter(isPass);
  if (exported.length > 0 && passes.length === 0)
    throw new Error("this file exports no pass; write 'export default definePass({ ... })'");
  const mistake = passes.map(mistakeInPass).find(Boolean);
  if (mistake) throw new Error(mistake);
  return passes;
}

/** A name that a module lacks is an error, as it is in a real import. */
function importFrom(modules: ProvidedModules, name: string): object {
  const found = Object.hasOwn(modules, name) ? modules[name] : undefined;
  if (!found)
    throw new Error(`cannot import '${name}': a pass here can import ${Object.keys(modules).join(' and ')}`);
  return new Proxy(
    { ...found, __esModule: true },
    {
      get(members, key) {
        if (key in members || typeof key === 'symbol') return Reflect.get(members, key);
        const home = Object.keys(modules).find((other) => key in (modules[other] ?? {}));
        const hint = home
          ? `import it from '${home}'`
          : `did you mean '${nearest(key, Object.keys(found))}'?`;
        throw new Error(`'${name}' has no export '${key}'; ${hint}`);
      },
    },
  );
}

/** Marks the line of the pass at which `thrown` arose, if that is known. */
export function problemInPass(text: string, thrown: unknown, message: string = messageOf(thrown)): Problem {
  const problem = { field: 'pass', severity: 'error', details: [] } satisfies Partial<Problem>;
  if (thrown instanceof SyntaxError && 'pos' in thrown && typeof thrown.pos === 'number') {
    const extent = { start: thrown.pos, end: thrown.pos + 1 };
    return { ...problem, message: message.replace(/ \(\d+:\d+\)$/, ''), extent };
  }
  const line = Number(
    new RegExp(`${FILE_NAME}:(\\d+)`).exec(`${thrown instanceof Error && thrown.stack}`)?.[1],
  );
  if (!line) return { ...problem, message };
  const content = new SourceFile(FILE_NAME, text).line(line);
  const end = text.split('\n', line).join('\n').length;
  return { ...problem, message, extent: { start: end - content.trimStart().length, end } };
}
