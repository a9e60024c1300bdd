import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [
    {
      // Everything else gets the built package, as users do.
      name: 'the built-in passes import the source',
      enforce: 'pre',
      resolveId: (id, importer) =>
        id === 'reifold/passes' && importer?.includes('/src/passes/built-in/')
          ? fileURLToPath(new URL('src/passes/index.ts', import.meta.url))
          : undefined,
    },
  ],
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**'],
    // Compilations do not affect one another, so one copy of the compiler serves every test file.
    isolate: false,
    setupFiles: ['test/support/setup.ts'],
    maxWorkers: '100%',
    testTimeout: 120_000,
  },
});
