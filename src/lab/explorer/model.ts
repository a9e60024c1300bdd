// What the compiler hands to the page, as JSON. A number that refers to something is an index.

export interface Exploration {
  readonly title: string;
  readonly files: readonly SourceText[];
  readonly spans: readonly SourceSpan[];
  /** The input, then each run of a pass. */
  readonly steps: readonly Step[];
  /** The user's own come first. */
  readonly functions: readonly FunctionStory[];
  /** The function that the page opens with. */
  readonly opening: number;
  readonly rewrites: readonly Rewrite[];
  readonly costs: readonly RemainingCost[];
  readonly javaScript: string;
}

export interface SourceText {
  readonly path: string;
  readonly text: string;
  readonly isLibrary: boolean;
}

/** UTF-16 offsets; `end` is exclusive. */
export interface Extent {
  readonly start: number;
  readonly end: number;
}

export interface SourceSpan extends Extent {
  readonly file: number;
  readonly line: number;
  readonly column: number;
  /** On inlined code: the function that it comes from, and the span of the call. */
  readonly callee?: string | undefined;
  readonly call?: number | undefined;
}

export interface Size {
  readonly instructions: number;
  readonly typeInstructions: number;
}

/** The size is that of the whole program afterwards. */
export interface Step extends Size {
  readonly pass: string;
  readonly summary: string;
  readonly changed: boolean;
}

export interface FunctionStory {
  readonly name: string;
  readonly span?: number | undefined;
  readonly isOwn: boolean;
  /** Every line that it ever had, once. */
  readonly rows: Row[];
  /** One for each step that changed it. A function that is gone has no rows. */
  readonly versions: Version[];
  readonly values: ValueStory[];
  /** The rewrites that are about it, or that changed it. */
  readonly rewrites: number[];
  readonly missed: Remark[];
  /** Where the JavaScript defines it. */
  code?: Extent | undefined;
  /** If it only starts a generator, the name of the function that holds the generator's code. */
  readonly body?: string | undefined;
}

export interface Version extends Size {
  readonly step: number;
  readonly rows: readonly number[];
}

export interface Row {
  /** The same in every version for the same instruction, label or declaration. */
  readonly key: string;
  readonly text: string;
  readonly kind: 'instruction' | 'type' | 'label' | 'frame';
  readonly block?: number | undefined;
  /** The instruction that it shows. */
  readonly value?: number | undefined;
  /** The values that it mentions, by their spelling. */
  readonly mentions?: Readonly<Record<string, number>> | undefined;
  /** The name of the function that it calls, or makes a closure of. */
  readonly target?: string | undefined;
  /** On a terminator. */
  readonly edges?: readonly Edge[] | undefined;
}

export interface Edge {
  readonly to: number;
  readonly kind: 'plain' | 'true' | 'false' | 'throws';
}

/** An instruction or a parameter. */
export interface ValueStory {
  readonly span?: number | undefined;
  readonly history: readonly ValueEvent[];
}

export interface ValueEvent {
  readonly kind: 'made' | 'changed' | 'moved' | 'removed';
  readonly step: number;
  /** Absent where only the pass is known. */
  readonly rewrite?: number | undefined;
}

export interface Rewrite {
  readonly step: number;
  readonly reason: string;
  /** The op and the callee of the instruction that it is about, which may not outlive the pass. */
  readonly subject?: string | undefined;
  readonly span?: number | undefined;
}

export interface Remark extends Rewrite {
  readonly value?: number | undefined;
}

/** An entry of `reifold why`. */
export interface RemainingCost {
  readonly kind: 'type-argument' | 'check';
  readonly title: string;
  readonly chain: readonly { readonly text: string; readonly span?: number | undefined }[];
}
