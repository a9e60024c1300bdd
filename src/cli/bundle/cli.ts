#!/usr/bin/env node
import { compiler } from './load.ts';

await compiler.main(process.argv.slice(2));
