import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**'],
    // The compiler has no global state, so one copy of it serves every test file.
    isolate: false,
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 120_000,
  },
});
