// Prints the JavaScript of a Twig program:   npx tsx examples/frontend/main.ts examples/frontend/boxes.twig | node
import { readFileSync } from 'node:fs';
import { emit, formatDiagnostic, runPasses } from 'reifold';
import { lowerTwig } from './twig.ts';

const [path = 'examples/frontend/boxes.twig', pipeline = 'O2'] = process.argv.slice(2);
const lowered = lowerTwig(path, readFileSync(path, 'utf8'));
const optimized = lowered.ok ? runPasses(lowered.module, pipeline) : lowered;
const emitted = optimized.ok ? emit(optimized.module) : optimized;

for (const diagnostic of emitted.diagnostics) console.error(formatDiagnostic(diagnostic));
if (emitted.ok) console.log(emitted.code);
else process.exitCode = 1;
