/** The plugin that lets a bundler import Dart files. The build makes `reifold/vite` and its kin of it, with unplugin. */
import type { UnpluginBuildContext, UnpluginContext, UnpluginFactory, UnpluginOptions } from 'unplugin';
import type { Diagnostic } from '../../support/diagnostics.ts';
import { type Compiled, Compiler } from './compiler.ts';
import { Follower, Trigger } from './follower.ts';
import { esbuildMessage, rollupMessage } from './messages.ts';
import type { PluginOptions } from './options.ts';

type Hooks = Omit<UnpluginOptions, 'name'>;
type Watch = (context: UnpluginBuildContext, path: string, compiled: Compiled) => void;

/** Vite adds queries of its own. With these four, it is asked for something other than the module. */
const DART_MODULE = /^(?!\0)(.*\.dart)(\?(?!(.*&)?(raw|url|worker|sharedworker)\b).*)?$/;

const isError = ({ severity }: Diagnostic): boolean => severity === 'error';
const isWarning = (diagnostic: Diagnostic): boolean => !isError(diagnostic);
const lacksFile = ({ id }: Diagnostic): boolean => id === 'missing-file' || id === 'unknown-package';

export const createPlugin: UnpluginFactory<PluginOptions | undefined, false> = (
  options = {},
  { framework },
) => {
  const hooksOf = framework === 'esbuild' ? esbuildHooks : framework === 'vite' ? viteHooks : rollupHooks;
  return { name: 'reifold', ...hooksOf(new Compiler(options)) };
};

function rollupHooks(compiler: Compiler, watch: Watch = addWatchFiles): Hooks {
  return {
    load(id) {
      const path = DART_MODULE.exec(id)?.[1];
      if (path === undefined) return undefined;
      const compiled = compiler.compile(path);
      const { output, diagnostics } = compiled;
      watch(this, path, compiled);
      report(this, diagnostics);
      return output && { code: output.code, map: JSON.parse(output.map) };
    },
  };
}

const addWatchFiles: Watch = (context, _, { versions }) => {
  for (const input of versions.keys()) context.addWatchFile(input);
};

function report(context: UnpluginContext, diagnostics: readonly Diagnostic[]): void {
  for (const warning of diagnostics.filter(isWarning)) context.warn(rollupMessage(warning));
  const [first, ...others] = diagnostics.filter(isError);
  if (first) context.error(rollupMessage(first, others));
}

function viteHooks(compiler: Compiler): Hooks {
  let follower: Follower | undefined;
  let trigger: Trigger | undefined;
  let isServing = false;
  const watch: Watch = (context, path, compiled) => {
    const { versions, diagnostics } = compiled;
    if (isServing) return follower?.follow(path, versions);
    addWatchFiles(context, path, compiled);
    if (!follower || !diagnostics.some(lacksFile)) return follower?.forget(path);
    trigger ??= new Trigger();
    context.addWatchFile(trigger.path);
    follower.follow(path, new Map([...versions].filter(([, version]) => version === '')));
  };
  return {
    ...rollupHooks(compiler, watch),
    vite: {
      configResolved({ command, build }) {
        isServing = command === 'serve';
        compiler.isBundleMinified = !isServing && Boolean(build.minify);
        if (!isServing && build.watch) follower ??= new Follower(() => trigger?.pull());
      },
      configureServer({ watcher, config, middlewares }) {
        // The server would send a worker's entry as a plain file, since it does not know the extension.
        middlewares.use((request, _, next) => {
          if (request.url?.includes('.dart?worker_file')) request.url += '&import';
          next();
        });
        if (config.server.watch !== null) follower = new Follower((path) => watcher.emit('change', path));
      },
      watchChange(path) {
        // The server has seen this change itself, and one reload is enough.
        if (isServing) follower?.forget(path);
      },
      closeBundle() {
        if (isServing) follower?.stop();
      },
      closeWatcher() {
        follower?.stop();
        trigger?.remove();
      },
    },
  };
}

/** unplugin's common `load` would drop the notes and the source line of a message. */
function esbuildHooks(compiler: Compiler): Hooks {
  return {
    esbuild: {
      setup({ initialOptions, onLoad }) {
        compiler.isBundleMinified = Boolean(initialOptions.minify);
        onLoad({ filter: /\.dart$/, namespace: 'file' }, ({ path }) => {
          const { output, diagnostics, versions } = compiler.compile(path);
          const map = Buffer.from(output?.map ?? '').toString('base64');
          return {
            contents: output && `${output.code}\n//# sourceMappingURL=data:application/json;base64,${map}`,
            errors: diagnostics.filter(isError).map(esbuildMessage),
            warnings: diagnostics.filter(isWarning).map(esbuildMessage),
            watchFiles: [...versions.keys()],
          };
        });
      },
    },
  };
}
