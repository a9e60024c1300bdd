import type { TypeStore } from '../../ir/types/store.ts';
import type { Type } from '../../ir/types/type.ts';
import type { Advice, Diagnostics } from '../../support/diagnostics.ts';
import type { Span } from '../../support/source.ts';
import type { ConstantEvaluator } from '../constants/index.ts';
import type { Declarations } from '../declarations/declarations.ts';
import type { ClassElement, ExtensionElement } from '../declarations/elements.ts';
import type { UserHierarchy } from '../declarations/inheritance/user-hierarchy.ts';
import type { Scope } from '../declarations/scope.ts';
import type * as ast from '../syntax/ast.ts';
import type { Feature, LanguageVersion } from '../syntax/language-version.ts';
import type * as tree from '../tree/index.ts';
import { FlowAnalysis } from './flow/analysis.ts';
import type { FlowState, FlowValue } from './flow/facts.ts';
import type { BodySyntax } from './flow/writes.ts';
import type { Interop } from './interop/index.ts';
import { annotationsInType, checkAnnotations } from './members/annotations.ts';
import { LocalScope } from './scope.ts';
import type { AsyncReturns } from './statements/async-returns.ts';
import type { Yields } from './statements/generators.ts';
import type { Returns } from './statements/returns.ts';
import type { Bounds } from './types/bounds.ts';
import type { TypeSystem } from './types/type-system.ts';
import type { Waiting } from './waiting.ts';

/** What the checks of all bodies share. */
export interface Program {
  readonly types: TypeStore;
  readonly system: TypeSystem;
  readonly bounds: Bounds;
  readonly declarations: Declarations;
  readonly diagnostics: Diagnostics;
  readonly constants: ConstantEvaluator;
  readonly bodies: tree.CheckedBodies;
  readonly userHierarchy: () => UserHierarchy;
  readonly waiting: Waiting;
  readonly interop: Interop;
}

/** An expression that has been checked. Its static `type` may be promoted; that of its node never is. */
export interface Checked extends FlowValue {
  readonly node: tree.Expression;
  /** It names a declared function or method, where other values of a function type only hold one. */
  readonly isTearOff?: boolean;
}

/** Where `break` or `continue` leads, and the join of the states of those seen so far. */
export interface Destination {
  readonly label: tree.Label;
  state: FlowState | undefined;
}

export interface JumpTarget {
  readonly names: readonly string[];
  /** A loop or a switch, which a jump need not name. */
  readonly isImplicit: boolean;
  readonly onBreak: Destination | undefined;
  readonly onContinue: Destination | undefined;
}

/** One function, among those nested in a body. */
export class Frame {
  readonly parent: Frame | undefined;
  readonly captures = new Set<tree.LocalVariable>();
  /** From the outermost in. */
  readonly targets: JumpTarget[] = [];
  /** Absent in a generative constructor and in a generator, which return no value. */
  returns: Returns | AsyncReturns | undefined = undefined;
  /** Set in a generator. */
  yields: Yields | undefined = undefined;
  /** Set if it can stop halfway, and go on after other code has run. Its type is settled when the body has been checked. */
  coroutine: tree.Coroutine | undefined = undefined;
  catchDepth = 0;

  constructor(parent: Frame | undefined) {
    this.parent = parent;
  }
}

/** In an extension or an extension type, `this` is a variable. */
export interface ExtensionReceiver {
  readonly extension: ExtensionElement | ClassElement;
  readonly variable: tree.LocalVariable;
  readonly frame: Frame;
}

/** The checker's place in one function, constructor or initializer. */
export class Context implements Program {
  readonly types: TypeStore;
  readonly system: TypeSystem;
  readonly bounds: Bounds;
  readonly declarations: Declarations;
  readonly diagnostics: Diagnostics;
  readonly constants: ConstantEvaluator;
  readonly bodies: tree.CheckedBodies;
  readonly userHierarchy: () => UserHierarchy;
  readonly waiting: Waiting;
  readonly interop: Interop;

  readonly version: LanguageVersion;
  readonly flow: FlowAnalysis;
  readonly owner: ClassElement | undefined;
  scope: LocalScope;
  frame = new Frame(undefined);
  hasThis = false;
  extensionReceiver: ExtensionReceiver | undefined = undefined;
  /** Here `const` goes without saying. */
  isConstant = false;
  /** The target of the nearest enclosing cascade. */
  cascadeTarget: Checked | undefined = undefined;

  constructor(program: Program, root: BodySyntax, scope: Scope, owner: ClassElement | undefined) {
    this.types = program.types;
    this.interop = program.interop;
    this.system = program.system;
    this.bounds = program.bounds;
    this.declarations = program.declarations;
    this.diagnostics = program.diagnostics;
    this.constants = program.constants;
    this.bodies = program.bodies;
    this.userHierarchy = program.userHierarchy;
    this.waiting = program.waiting;
    this.version = scope.library.version;
    this.flow = new FlowAnalysis(program.system, root, this.version);
    this.owner = owner;
    this.scope = new LocalScope(scope, undefined);
  }

  /** Reports an error, and gives an expression that causes no further one. */
  error(id: string, span: Span, message: string, advice?: Advice): Checked {
    this.diagnostics.error(id, span, message, advice);
    return this.invalid(span);
  }

  /** Reports the use of a feature that is newer than this library's language version. */
  require(feature: Feature, span: Span): void {
    this.version.require(feature, span, this.diagnostics);
  }

  invalid(span: Span): Checked {
    const type = this.system.error;
    return { node: { kind: 'Invalid', type, span }, type };
  }

  resolveType(annotation: ast.TypeAnnotation): Type {
    checkAnnotations(this, annotationsInType(annotation));
    return this.declarations.resolveType(annotation, this.scope);
  }

  inScope<T>(check: () => T): T {
    const outer = this.scope;
    this.scope = new LocalScope(outer.outside, outer);
    const result = check();
    this.scope = outer;
    return result;
  }

  withConstness<T>(isConstant: boolean, check: () => T): T {
    const outer = this.isConstant;
    this.isConstant = isConstant;
    const result = check();
    this.isConstant = outer;
    return result;
  }

  /** Checks the inside of a closure, which `part` delimits in the source. */
  inFrame<T>(part: object, check: () => T): T {
    const outer = this.frame;
    this.frame = new Frame(outer);
    const result = this.withConstness(false, () => this.flow.inClosure(part, () => this.inScope(check)));
    this.frame = outer;
    return result;
  }

  /** Notes that the current function mentions `variable`, which `home` declares. */
  capture(variable: tree.LocalVariable, home: Frame): void {
    for (let frame: Frame | undefined = this.frame; frame && frame !== home; frame = frame.parent) {
      variable.isCaptured = true;
      frame.captures.add(variable);
    }
  }
}
