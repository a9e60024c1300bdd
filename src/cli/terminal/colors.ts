import picocolors from 'picocolors';

/** For standard error, where every message goes. */
export const colors = picocolors.createColors(process.stderr.isTTY === true && process.stderr.hasColors());

/** For standard output. */
export const outputColors = picocolors.createColors(
  process.stdout.isTTY === true && process.stdout.hasColors(),
);

export function paintDiff(diff: string): string {
  return diff.replace(/^[-+].*/gm, (line) =>
    (line.startsWith('+') ? outputColors.green : outputColors.red)(line),
  );
}
