/**
 * The precompiled library: all of `lib/`, lowered when Reifold is built, so that a compilation parses and checks none of
 * its bodies. It is ASCII text with one JSON entry on each line, and an entry names another by the offset of that line.
 * So a compilation decodes only the entries that it reaches. The first line holds the `Ref` of the `Index`.
 *
 * Only the compiler that wrote it reads it. It holds the IR as lowering leaves it, with the spans, and no pass has run.
 */
import type { FunctionKind } from '../../../ir/function.ts';
import type { ParameterInfo } from '../../../ir/instruction.ts';
import type { DataKinds } from '../../../ir/ops/op.ts';
import type { SelectorInfo, Shape } from '../../../ir/selector.ts';

/** The offset of an entry. None starts at 0, which stands for a missing one. */
export type Ref = number;

/** The `Bucket`s, so that a small program parses few of the names. */
export type Index = readonly Ref[];

/** A `FunctionEntry` for each name that `bucketOf` puts here. */
export type Bucket = Readonly<Record<string, Ref>>;

export const BUCKET_COUNT = 256;

export function bucketOf(name: string): number {
  // The members of a class are often needed together.
  let hash = 0;
  for (let index = 0; index < name.length && name[index] !== '.'; index++)
    hash = (hash * 31 + name.charCodeAt(index)) % BUCKET_COUNT;
  return hash;
}

/** A declared class, or an anonymous one that lies some steps above it; the class of a record type; or `_Cell`. */
export type ClassEntry =
  readonly ['declared', name: string, stepsUp: number] | readonly ['record', type: Ref] | readonly ['cell'];

export type VariableEntry =
  | readonly ['class', owner: Ref, index: number]
  | readonly ['hole', index: number]
  /** The number tells namesakes apart. The functions that have it in scope give its bound, which may mention it. */
  | readonly ['function', name: string, number: number];

export type NamedTypeEntry = readonly [name: string, type: Ref, isRequired: boolean];

export type TypeEntry =
  | readonly ['Dynamic' | 'Void' | 'Never']
  | readonly ['Interface', cls: Ref, typeArguments: readonly Ref[]]
  | readonly ['Nullable' | 'FutureOr' | 'Variable' | 'Descriptor', Ref]
  | readonly ['Bound', depth: number, index: number]
  | readonly ['Tuple', positional: readonly Ref[], named: readonly NamedTypeEntry[]]
  | readonly [
      'Signature',
      positional: readonly Ref[],
      named: readonly NamedTypeEntry[],
      result: Ref,
      requiredCount: number,
      bounds: readonly Ref[],
    ];

export type ConstantEntry =
  | readonly ['primitive', value: null | boolean | string]
  /** As text, since JSON lacks some numbers. */
  | readonly ['number', text: string]
  | readonly ['unset']
  | readonly ['type' | 'descriptor', type: Ref]
  | readonly ['list' | 'instance', type: Ref, parts: readonly Ref[]]
  | readonly ['closure', fn: string, signature: Ref, defaults: readonly Ref[]]
  | readonly ['instantiation', generic: Ref, typeArguments: readonly Ref[]];

/** An op with its data, which many instructions share. */
export interface OperationEntry {
  readonly op: string;
  readonly class?: Ref | undefined;
  readonly variable?: Ref | undefined;
  readonly field?: readonly [owner: Ref, name: string] | undefined;
  readonly function?: string | undefined;
  readonly global?: readonly [name: string, type: Ref, initial: Ref] | undefined;
  readonly selector?: SelectorInfo | undefined;
  readonly shape?: Shape | undefined;
  readonly intrinsic?: string | undefined;
  readonly type?: Ref | undefined;
  readonly expressionKind?: DataKinds['expressionKind'] | undefined;
  readonly template?: Ref | undefined;
  readonly target?: string | undefined;
}

/** The entry of a file is its path. */
export type SpanEntry = readonly [file: Ref, start: number, end: number, focus?: number];

export interface FunctionEntry {
  readonly kind: FunctionKind;
  readonly resultType: Ref;
  readonly bounds: readonly (readonly [variable: Ref, bound: Ref])[];
  readonly sourceName: string;
  readonly span: SpanEntry;
  readonly isHiddenInTraces: boolean;
  /** It was lowered for a program without asserts or lists of its own. Any other needs it lowered again. */
  readonly isConditional: boolean;
  readonly body: Ref;
}

export interface BodyEntry {
  readonly parameters: readonly ParameterEntry[];
  readonly outerVariables: readonly Ref[];
  readonly inlining: 'always' | 'never' | undefined;
  readonly isGenerator: boolean;
  /** In reverse postorder. An edge is a position among them. */
  readonly blocks: readonly BlockEntry[];
}

export type ParameterEntry = Pick<ParameterInfo, 'role' | 'name' | 'isCaptured' | 'label'> & {
  readonly type: Ref;
  readonly variable: Ref;
  readonly defaultValue: Ref;
};

export type BlockEntry = readonly [
  predecessors: readonly number[],
  successors: readonly number[],
  instructions: readonly InstructionEntry[],
];

/** An input is a position among the parameters and then the instructions, or the negated `Ref` of a constant. */
export type InstructionEntry = readonly [
  operation: Ref,
  type: Ref,
  inputs: readonly number[],
  span: SpanEntry,
  name?: string,
];
