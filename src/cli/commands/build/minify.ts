import type { SourceMap } from '../../../backend/source-map.ts';

export async function minify(code: string): Promise<string> {
  const [output] = await runEsbuild(code, false);
  return output ?? '';
}

/** esbuild composes its own map with `map`, which is that of `code`. */
export async function minifyWithMap(code: string, map: SourceMap): Promise<{ code: string; map: SourceMap }> {
  // It would rewrite the paths for a folder of its own, so it gets their indices instead.
  const bare = {
    version: 3,
    names: map.names,
    mappings: map.mappings,
    sources: map.sources.map((_, i) => `${i}`),
  };
  const inline = `data:application/json;base64,${Buffer.from(JSON.stringify(bare)).toString('base64')}`;
  const [composed = '', minified = ''] = await runEsbuild(`${code}//# sourceMappingURL=${inline}\n`, true);
  const { names, mappings }: SourceMap = JSON.parse(composed);
  return { code: minified, map: { ...map, names, mappings } };
}

/** The text of the map, if there is one, then that of the code. */
async function runEsbuild(contents: string, hasMap: boolean): Promise<string[]> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    stdin: { contents },
    bundle: true,
    minify: true,
    mangleProps: /^\$(type|flags|name|firstThrow)$/,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    charset: 'utf8',
    write: false,
    outfile: 'minified.mjs',
    sourcemap: hasMap && 'external',
    sourcesContent: false,
  });
  return outputFiles.map(({ text }) => text);
}
