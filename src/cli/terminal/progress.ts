/** Runs a long task, which says how far it is on one line of a terminal. The line is gone afterwards. */
export function withProgress<T>(task: (progress: (text: string) => void) => T): T {
  const { stderr } = process;
  if (!stderr.isTTY) return task(() => {});
  const show = (text: string): void => {
    stderr.cursorTo(0);
    stderr.clearLine(0);
    stderr.write(text.slice(0, stderr.columns - 1));
  };
  try {
    return task(show);
  } finally {
    show('');
  }
}
