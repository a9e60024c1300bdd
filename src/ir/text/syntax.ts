import type { Span } from '../../support/source.ts';
import type { Primitive } from '../constants.ts';
import type { FunctionKind, IrFunction } from '../function.ts';
import type { ParameterInfo } from '../instruction.ts';
import type { AnyData, Op } from '../ops/op.ts';
import type { SelectorInfo } from '../selector.ts';

// A `.rir` file as it is written, before any name is looked up.

export interface Name {
  readonly text: string;
  readonly span: Span;
}

/** The name of a value or a variable. `key` includes the suffix that tells namesakes apart. */
export interface LocalName extends Name {
  readonly key: string;
}

export interface FieldTypeSyntax {
  readonly name: Name;
  readonly type: TypeSyntax;
  readonly isRequired: boolean;
}

export interface PartsSyntax {
  readonly positional: readonly TypeSyntax[];
  readonly requiredCount: number;
  readonly named: readonly FieldTypeSyntax[];
}

export interface TypeParameterSyntax {
  readonly name: LocalName;
  readonly bound: TypeSyntax | undefined;
}

export interface QualifiedSyntax {
  readonly kind: 'qualified';
  readonly owner: Name;
  readonly name: LocalName;
}

export interface SignatureSyntax extends PartsSyntax {
  readonly kind: 'signature';
  readonly result: TypeSyntax;
  readonly typeParameters: readonly TypeParameterSyntax[];
}

export type TypeSyntax = { readonly span: Span } & (
  | { readonly kind: 'dynamic' | 'void' | 'never' }
  | { readonly kind: 'named'; readonly name: LocalName; readonly arguments: readonly TypeSyntax[] }
  | QualifiedSyntax
  | { readonly kind: 'hole'; readonly index: number }
  | { readonly kind: 'alias'; readonly name: Name }
  | { readonly kind: 'nullable'; readonly inner: TypeSyntax }
  | SignatureSyntax
  | ({ readonly kind: 'tuple' } & PartsSyntax)
  | { readonly kind: 'descriptor'; readonly describes: Name | undefined }
);

export type ConstantSyntax = { readonly span: Span } & (
  | { readonly kind: 'primitive'; readonly value: Primitive }
  | { readonly kind: 'unset' }
  | { readonly kind: 'reference'; readonly name: Name }
  | { readonly kind: 'type' | 'descriptor'; readonly type: TypeSyntax }
  | {
      readonly kind: 'list' | 'instance';
      readonly type: TypeSyntax;
      readonly parts: readonly ConstantSyntax[];
    }
  | {
      readonly kind: 'closure';
      readonly function: Name;
      readonly signature: TypeSyntax;
      readonly defaults: readonly TypeSyntax[];
    }
  | {
      readonly kind: 'instantiation';
      readonly generic: ConstantSyntax;
      readonly types: readonly TypeSyntax[];
    }
);

/** A value that has only a number is anonymous. */
export interface ValueName extends LocalName {
  readonly kind: 'value';
  readonly isAnonymous: boolean;
}

export type OperandSyntax = ValueName | ConstantSyntax;

export type DatumSyntax =
  | { readonly kind: 'class' | 'function' | 'global'; readonly name: Name }
  | { readonly kind: 'variable'; readonly variable: QualifiedSyntax }
  | { readonly kind: 'field'; readonly owner: Name; readonly name: Name }
  | { readonly kind: 'selector'; readonly selector: SelectorInfo }
  | { readonly kind: 'type' | 'template'; readonly type: TypeSyntax }
  /** A datum that names nothing of the module. */
  | { readonly kind: 'ready'; readonly data: AnyData };

export interface InstructionSyntax {
  readonly span: Span;
  readonly result: ValueName | undefined;
  readonly type: TypeSyntax | undefined;
  readonly op: Op;
  readonly data: readonly DatumSyntax[];
  readonly inputs: readonly OperandSyntax[];
  /** The successors of a terminator, or where each input of a phi comes from. */
  readonly labels: readonly Name[];
}

export interface BlockSyntax {
  readonly label: Name;
  readonly instructions: InstructionSyntax[];
}

/** How a function comes by a type variable: it declares it, or shares a class's or another function's. */
export type VariableSyntax =
  | ({ readonly kind: 'declared' } & TypeParameterSyntax)
  | QualifiedSyntax
  | { readonly kind: 'shared'; readonly original: LocalName; readonly home: Name; readonly name: LocalName };

export interface ParameterSyntax {
  readonly name: ValueName;
  readonly role: ParameterInfo['role'];
  readonly isCaptured: boolean;
  readonly label: string | undefined;
  /** A type parameter has a variable, and any other a type. */
  readonly variable: VariableSyntax | undefined;
  readonly type: TypeSyntax | undefined;
  readonly defaultValue: ConstantSyntax | undefined;
}

export interface FunctionSyntax {
  readonly name: Name;
  readonly kind: FunctionKind;
  readonly isRoot: boolean;
  readonly isErased: boolean;
  readonly isGenerator: boolean;
  readonly inlining: IrFunction['inlining'];
  readonly parameters: readonly ParameterSyntax[];
  readonly resultType: TypeSyntax;
  readonly outerVariables: readonly VariableSyntax[];
  readonly blocks: readonly BlockSyntax[];
}

export interface MembersSyntax {
  readonly name: Name;
  readonly erased: readonly LocalName[];
  readonly fields: readonly { readonly name: Name; readonly type: TypeSyntax; readonly mutable: boolean }[];
  readonly methods: readonly { readonly selector: SelectorInfo; readonly entry: Name }[];
}

export interface ClassSyntax extends MembersSyntax {
  readonly isAbstract: boolean;
  readonly isErased: boolean;
  readonly typeParameters: readonly TypeParameterSyntax[];
  readonly superclass: TypeSyntax | undefined;
  readonly interfaces: readonly TypeSyntax[];
  readonly displayName: string;
}

export interface ExtensionSyntax extends MembersSyntax {
  readonly isAbstract: boolean | undefined;
}

export interface AliasSyntax {
  readonly name: Name;
  readonly type: TypeSyntax;
  /** The aliases inside `type`. */
  readonly mentions: readonly Name[];
}

export interface ModuleSyntax {
  readonly isComplete: boolean;
  entry: Name | undefined;
  readonly exports: { readonly kind: 'function' | 'const'; readonly name: Name; readonly function: Name }[];
  /** The lines of the declaration file. */
  readonly declarations: string[];
  readonly aliases: AliasSyntax[];
  readonly constants: { readonly name: Name; readonly value: ConstantSyntax }[];
  readonly globals: { readonly name: Name; readonly type: TypeSyntax; readonly initial: ConstantSyntax }[];
  readonly classes: ClassSyntax[];
  readonly extensions: ExtensionSyntax[];
  readonly functions: FunctionSyntax[];
}
