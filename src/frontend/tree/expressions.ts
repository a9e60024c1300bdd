import type { TypeVariable } from '../../ir/types/declarations.ts';
import type { InterfaceType, SignatureType, TupleType, Type } from '../../ir/types/type.ts';
import type { Span } from '../../support/source.ts';
import type {
  ConstructorElement,
  FunctionElement,
  MemberElement,
  TypedefElement,
  VariableElement,
} from '../declarations/elements.ts';
import type { Statement } from './statements.ts';
import type { ConstantValue } from './values.ts';
import type { LocalVariable, Parameter } from './variables.ts';

interface Typed<Kind extends string> {
  readonly kind: Kind;
  /** An expression of type `Never` does not complete. */
  readonly type: Type;
  readonly span: Span;
}

export interface Argument {
  /** Absent if it is positional. */
  readonly name: string | undefined;
  readonly value: Expression;
}

export interface Arguments {
  /** Complete, but in a `DynamicCall`, which has only what was written. */
  readonly typeArguments: readonly Type[];
  /** In source order, so named ones may come first. Omitted optional ones are not filled in. */
  readonly arguments: readonly Argument[];
}

/** Stands where an error was reported. */
export type Invalid = Typed<'Invalid'>;

/** A literal (a symbol too), a read of a constant or a `const` expression. `type` is the static type. */
export interface Constant extends Typed<'Constant'> {
  readonly value: ConstantValue;
}

/** Never in an extension or an extension type, where `this` is a variable. */
export type This = Typed<'This'>;

/** `type` is narrower than the variable's where it is promoted. */
export interface LocalGet extends Typed<'LocalGet'> {
  readonly variable: LocalVariable;
}

/** Like every kind of set, it yields `value`. */
export interface LocalSet extends Typed<'LocalSet'> {
  readonly variable: LocalVariable;
  readonly value: Expression;
}

/** Reads a top-level or static variable that is not `const`, or calls such a getter. */
export interface StaticGet extends Typed<'StaticGet'> {
  readonly target: VariableElement | FunctionElement;
}

export interface StaticSet extends Typed<'StaticSet'> {
  readonly target: VariableElement | FunctionElement;
  readonly value: Expression;
}

/**
 * Every use of an instance member of an extension or an extension type is one too, an accessor's included. That one's
 * type arguments come before the member's, and the receiver is the first argument. A tear-off is a closure around one.
 */
export interface StaticCall extends Typed<'StaticCall'>, Arguments {
  readonly target: FunctionElement;
}

/**
 * A function or a constructor as a value. A constructor is generic in its class's parameters or,
 * through `alias`, in those of that typedef. `C<int>.new` is an `Instantiation` of this.
 */
export interface StaticTearOff extends Typed<'StaticTearOff'> {
  readonly target: FunctionElement | ConstructorElement;
  readonly alias: TypedefElement | undefined;
}

/** Calls a constructor of any kind, as written: redirections are not followed. */
export interface New extends Typed<'New'>, Arguments {
  readonly target: ConstructorElement;
}

/** A member of the receiver's interface. The receiver may be null only if `Object` has the member. */
interface OfInstance {
  readonly receiver: Expression;
  /** The class type in which the member was looked up: the receiver's bound, or `Object`. Never an extension type. */
  readonly receiverType: InterfaceType;
  readonly member: MemberElement;
}

/** Reads a field, calls a getter or tears off a method. `type` may be promoted. */
export interface InstanceGet extends Typed<'InstanceGet'>, OfInstance {}

export interface InstanceSet extends Typed<'InstanceSet'>, OfInstance {
  readonly value: Expression;
}

/** Calls a method or an operator. Calling a field's value is a `FunctionCall` of an `InstanceGet`. */
export interface InstanceCall extends Typed<'InstanceCall'>, OfInstance, Arguments {}

/**
 * In the three kinds of super access, `member` is the concrete one that runs, on `this`. In a mixin it is
 * that of the `on` types, and stands for whatever each application's superclass has under its name.
 */
export interface SuperGet extends Typed<'SuperGet'> {
  readonly member: MemberElement;
}

export interface SuperSet extends Typed<'SuperSet'> {
  readonly member: MemberElement;
  readonly value: Expression;
}

export interface SuperCall extends Typed<'SuperCall'>, Arguments {
  readonly member: MemberElement;
}

interface OfDynamic {
  readonly receiver: Expression;
  /** As in a selector: a private name carries its library, and a setter's has no `=`. */
  readonly name: string;
}

export interface DynamicGet extends Typed<'DynamicGet'>, OfDynamic {}

export interface DynamicSet extends Typed<'DynamicSet'>, OfDynamic {
  readonly value: Expression;
}

/** Calling a `dynamic` or a `Function` itself has the name `call`. */
export interface DynamicCall extends Typed<'DynamicCall'>, OfDynamic, Arguments {
  /** `f(x)`, which unlike `f.call(x)` runs no getter of that name. */
  readonly isImplicit?: boolean;
}

/** Calls a value whose static function type accepts the arguments. */
export interface FunctionCall extends Typed<'FunctionCall'>, Arguments {
  readonly callee: Expression;
}

export interface Instantiation extends Typed<'Instantiation'> {
  readonly operand: Expression;
  readonly typeArguments: readonly Type[];
}

/** What a function has whose body can suspend. It returns an `Iterable`, a `Future` or a `Stream` of exactly `valueType`. */
export interface Coroutine {
  readonly marker: 'sync*' | 'async' | 'async*';
  readonly valueType: Type;
}

/** `await operand`. It waits for the operand if that is a `Future<type>`, and any other is a `type` itself. */
export interface Await extends Typed<'Await'> {
  readonly operand: Expression;
}

export interface FunctionLiteral extends Typed<'FunctionLiteral'> {
  readonly type: SignatureType;
  /** The name of a local function. */
  readonly name: string | undefined;
  /** By which its body calls itself: the closure that is running. Never in its own `captures`. */
  readonly self: LocalVariable | undefined;
  readonly typeParameters: readonly TypeVariable[];
  /** In source order. */
  readonly parameters: readonly Parameter[];
  readonly returnType: Type;
  readonly coroutine: Coroutine | undefined;
  readonly body: Statement;
  /** The outer variables that it, or a function inside it, mentions. */
  readonly captures: readonly LocalVariable[];
}

/** `left == right`. If either is null that decides it; otherwise `member` of `left` is called. */
export interface Equals extends Typed<'Equals'> {
  readonly left: Expression;
  readonly right: Expression;
  /** The class type of `left` when it is not null. */
  readonly receiverType: InterfaceType;
  readonly member: MemberElement;
}

export interface IsNull extends Typed<'IsNull'> {
  readonly operand: Expression;
}

export interface Not extends Typed<'Not'> {
  readonly operand: Expression;
}

export interface Logical extends Typed<'Logical'> {
  readonly operator: '&&' | '||';
  readonly operands: readonly Expression[];
}

export interface Arm<Body> {
  readonly condition: Expression;
  readonly body: Body;
}

/** `a ? b : c ? d : e`. */
export interface Conditional extends Typed<'Conditional'> {
  readonly arms: readonly Arm<Expression>[];
  readonly otherwise: Expression;
}

export interface Binding {
  readonly variable: LocalVariable;
  readonly value: Expression;
}

/** `a?.b?.c`: binds each guard in turn, and yields null at the first that is null, or else `value`. */
export interface NullGuard extends Typed<'NullGuard'> {
  readonly guards: readonly Binding[];
  readonly value: Expression;
}

/**
 * Runs statements, then yields `value`. No jump leaves it. In a constant expression the statements
 * are all `Declare`s of temporaries.
 */
export interface Let extends Typed<'Let'> {
  readonly statements: readonly Statement[];
  readonly value: Expression;
}

export interface Is extends Typed<'Is'> {
  readonly operand: Expression;
  readonly tested: Type;
}

/** A checked cast to `type`: written, a downcast from `dynamic`, or the check of a contravariant read. */
export interface As extends Typed<'As'> {
  readonly operand: Expression;
}

/** `operand!`. */
export interface NullCheck extends Typed<'NullCheck'> {
  readonly operand: Expression;
}

export interface TypeLiteral extends Typed<'TypeLiteral'> {
  readonly denoted: Type;
}

/** Each part is converted by `toString` as soon as it is evaluated. A part may be null. */
export interface Interpolation extends Typed<'Interpolation'> {
  readonly parts: readonly Expression[];
}

/** `if`, `for` and spreads have become a `Let` that adds to a plain literal. */
export interface ListLiteral extends Typed<'ListLiteral'> {
  readonly elementType: Type;
  readonly elements: readonly Expression[];
}

export interface SetLiteral extends Typed<'SetLiteral'> {
  readonly elementType: Type;
  readonly elements: readonly Expression[];
}

export interface MapEntry {
  readonly key: Expression;
  readonly value: Expression;
}

export interface MapLiteral extends Typed<'MapLiteral'> {
  readonly keyType: Type;
  readonly valueType: Type;
  readonly entries: readonly MapEntry[];
}

export interface RecordLiteral extends Typed<'RecordLiteral'> {
  readonly type: TupleType;
  /** In source order, so named ones may come first. */
  readonly fields: readonly Argument[];
}

export interface RecordGet extends Typed<'RecordGet'> {
  readonly receiver: Expression;
  readonly receiverType: TupleType;
  /** Counts the positional fields of `receiverType`, then its named ones. */
  readonly index: number;
}

/** Reads the representation of an extension type, which is `operand` itself. `type` may be promoted. */
export interface Representation extends Typed<'Representation'> {
  readonly operand: Expression;
}

/** The operand is an `Object`, never null. */
export interface Throw extends Typed<'Throw'> {
  readonly operand: Expression;
}

export type Expression =
  | Invalid
  | Await
  | Constant
  | This
  | LocalGet
  | LocalSet
  | StaticGet
  | StaticSet
  | StaticCall
  | StaticTearOff
  | New
  | InstanceGet
  | InstanceSet
  | InstanceCall
  | SuperGet
  | SuperSet
  | SuperCall
  | DynamicGet
  | DynamicSet
  | DynamicCall
  | FunctionCall
  | Instantiation
  | FunctionLiteral
  | Equals
  | IsNull
  | Not
  | Logical
  | Conditional
  | NullGuard
  | Let
  | Is
  | As
  | NullCheck
  | TypeLiteral
  | Interpolation
  | ListLiteral
  | SetLiteral
  | MapLiteral
  | RecordLiteral
  | RecordGet
  | Representation
  | Throw;
