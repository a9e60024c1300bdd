/** One top-level declaration of the runtime, as JavaScript. */
export interface Fragment {
  readonly name: string;
  readonly text: string;
  /** The other fragments, and the library helpers, that it names. */
  readonly needs: readonly string[];
}
