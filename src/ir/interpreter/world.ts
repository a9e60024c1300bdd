/** What differs between two runs of one program. Its clocks are told the milliseconds `skipped` to reach timers. */
export interface World {
  /** Milliseconds on a clock that never goes back. */
  elapsed(skipped: number): number;
  /** Whole milliseconds since 1970. */
  date(skipped: number): number;
  /** From 0 up to, but without, 1. */
  fraction(): number;
  /** 32 random bits, unsigned. */
  secureWord(): number;
}

export const REAL_WORLD: World = {
  elapsed: (skipped) => performance.now() + skipped,
  date: (skipped) => Date.now() + skipped,
  fraction: () => Math.random(),
  secureWord: () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0,
};
