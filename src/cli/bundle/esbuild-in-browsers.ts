// Stands for esbuild, which is a native program, in the build for browsers.
import { Failure } from '../../driver/result.ts';

export function buildSync(): never {
  throw new Failure('no-minifier', "'minify' needs Node: the build for browsers has no minifier", undefined);
}
