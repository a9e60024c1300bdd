import { basename } from 'node:path';
import { Command } from 'commander';
import { emitJavaScript } from '../../backend/index.ts';
import { type CompilationFlags, compileFile, compiling, requireMain } from '../compilation.ts';

export function runCommand(): Command {
  return compiling(new Command('run').description('compile a program and run it')).action(
    async (path: string, flags: CompilationFlags) => {
      const module = compileFile(path, { ...flags, omitUnreached: true });
      requireMain(module, path);
      // The name stands in stack traces, which would otherwise repeat the whole URL.
      const code = `${emitJavaScript(module).code}\n//# sourceURL=${encodeURIComponent(basename(path))}.mjs`;
      await import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);
    },
  );
}
