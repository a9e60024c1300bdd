type Progress = (text: string) => void;

/** Where there is no terminal, a task that takes minutes writes a line this often. */
const LOG_INTERVAL_MS = 5000;

/** Runs a long task, which says how far it is on one line of a terminal. The line is gone afterwards. */
export function withProgress<T>(task: (progress: Progress) => T): T {
  if (!process.stderr.isTTY) return task(() => {});
  try {
    return task(showLine);
  } finally {
    showLine('');
  }
}

/** The same for a task that may take minutes, and so shows in a log too. */
export async function withAsyncProgress<T>(task: (progress: Progress) => Promise<T>): Promise<T> {
  if (process.stderr.isTTY) return task(showLine).finally(() => showLine(''));
  let latest: string | undefined;
  const timer = setInterval(() => {
    if (latest !== undefined) console.error(latest);
    latest = undefined;
  }, LOG_INTERVAL_MS);
  const progress: Progress = (text) => {
    latest = text;
  };
  return task(progress).finally(() => clearInterval(timer));
}

export function showLine(text: string): void {
  const { stderr } = process;
  stderr.cursorTo(0);
  stderr.clearLine(0);
  stderr.write(fitted(text));
}

/** Cut so that it does not wrap. A terminal that was given no size says that it has 0 columns. */
export function fitted(text: string): string {
  return text.slice(0, (process.stderr.columns || 80) - 1);
}
