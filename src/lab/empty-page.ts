import { Failure } from '../driver/result.ts';

/** The explorer's page with no program in it. The build for Node puts src/cli/bundle/empty-page.ts in this file's place. */
export function emptyExplorerPage(): string {
  throw new Failure('no-page', "'explore' needs Node: the build for browsers lacks the page", undefined);
}
