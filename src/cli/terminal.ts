import picocolors from 'picocolors';

/** For standard error, where every message goes. */
export const colors = picocolors.createColors(process.stderr.isTTY === true && process.stderr.hasColors());
