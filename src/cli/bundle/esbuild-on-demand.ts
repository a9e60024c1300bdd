// Stands for esbuild in the driver, so that only a compilation which minifies spends the time to load it.
import type * as esbuild from 'esbuild';

export const buildSync: typeof esbuild.buildSync = (options) => require('esbuild').buildSync(options);
