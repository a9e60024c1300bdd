// Builds the package when npm installs it from a git URL or a folder. It may run before any dependency exists.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const npm = (command) => execSync(`npm ${command} --global=false --prefix=.`, { stdio: ['ignore', 2, 2] });

// For a git URL, npm runs this twice in a temporary clone: after installing the build's tools, then to pack.
if (!process.env._PACOTE_NO_PREPARE_) {
  if (!existsSync('node_modules/tsx')) npm('ci --include=dev --ignore-scripts');
  npm('run build');
  if (basename(process.cwd()).startsWith('git-clone')) mendGlobalInstall();
}

/**
 * npm hands `--global` on to the install that should fetch the tools. That one fetches nothing, and replaces
 * the package's global folder, dependencies and all, with a link to the clone, which is about to be deleted.
 */
function mendGlobalInstall() {
  const lib = process.platform === 'win32' ? '' : 'lib';
  const folder = join(process.env.npm_config_global_prefix ?? '', lib, 'node_modules/reifold');
  if (!existsSync(folder) || realpathSync(folder) !== realpathSync('.')) return;
  unlinkSync(folder);
  npm('prune --omit=dev --ignore-scripts');
  cpSync('node_modules', join(folder, 'node_modules'), { recursive: true, verbatimSymlinks: true });
}
