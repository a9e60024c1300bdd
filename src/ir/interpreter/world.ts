/** What differs between two runs of one program. Its clocks lack the time that was skipped in waiting for timers. */
export interface World {
  /** Milliseconds on a clock that never goes back. */
  elapsed(): number;
  /** Whole milliseconds since 1970. */
  date(): number;
  /** From 0 up to, but without, 1. */
  fraction(): number;
  /** 32 random bits, unsigned. */
  secureWord(): number;
}

export const REAL_WORLD: World = {
  elapsed: () => performance.now(),
  date: () => Date.now(),
  fraction: () => Math.random(),
  secureWord: () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0,
};
