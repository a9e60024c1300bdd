import type { CompileOptions } from '../../driver/api.ts';

/** The options of the plugin for bundlers, which docs/bundlers.md describes. */
export interface PluginOptions
  extends Pick<CompileOptions, 'pipeline' | 'passes' | 'skip' | 'verify' | 'environment' | 'enableAsserts'> {
  /** Also shortens the names of fields and methods, which a bundler cannot. By default, it is set if the bundler minifies. */
  readonly minify?: boolean;
  /** Unless it is false, `parser.d.dart.ts` is written beside each imported `parser.dart`. */
  readonly declarations?: boolean;
}
