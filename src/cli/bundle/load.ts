import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';
import type * as Contents from './contents.ts';

// Node would spend longer compiling the compiler than the compiler spends on a small program. So the build
// keeps V8's bytecode for it, which V8 ignores if it comes from another version.
export const script: Script = new Script(readFileSync(new URL('compiler.js', import.meta.url), 'latin1'), {
  filename: 'reifold/compiler.js',
  cachedData: readFileSync(new URL('compiler.bytecode', import.meta.url)),
});

export const compiler: typeof Contents = script.runInThisContext()(
  createRequire(import.meta.url),
  import.meta.url,
);
