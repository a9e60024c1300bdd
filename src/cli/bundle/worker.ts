import { compiler } from './load.ts';

await compiler.serveTasks();
