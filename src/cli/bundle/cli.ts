#!/usr/bin/env node
import { compiler, hasBytecode } from './load.ts';

// Node's options are for the user's process, and bytecode serves only the options that it was made under.
if (!hasBytecode && process.execArgv.length === 0 && !process.env.NODE_OPTIONS?.trim())
  (await import('./bytecode.ts')).startWarmUp();

await compiler.main(process.argv.slice(2));
