import type { TypeStore } from '../../ir/types/store.ts';
import type { Type } from '../../ir/types/type.ts';
import type { Diagnostics } from '../../support/diagnostics.ts';
import { placingLimits } from '../../support/limits.ts';
import { ConstantEvaluator } from '../constants/index.ts';
import type { Declarations } from '../declarations/declarations.ts';
import type {
  ClassElement,
  ConstructorElement,
  FunctionElement,
  Library,
  MemberElement,
  VariableElement,
} from '../declarations/elements.ts';
import { UserHierarchy } from '../declarations/inheritance/user-hierarchy.ts';
import type { Scope } from '../declarations/scope.ts';
import type * as ast from '../syntax/ast.ts';
import type * as tree from '../tree/index.ts';
import type { ConstantValue } from '../tree/values.ts';
import { type Checked, Context, type Program } from './context.ts';
import { checkInteropDeclarations } from './interop/declarations.ts';
import { Interop } from './interop/index.ts';
import { type Annotated, annotationsOf, checkAnnotation } from './members/annotations.ts';
import { checkConstructor } from './members/constructors.ts';
import { checkFunction } from './members/functions.ts';
import { variablesInOrderOfUse } from './members/variable-order.ts';
import { checkVariable } from './members/variables.ts';
import { typeInferredFrom } from './statements/locals.ts';
import { Bounds } from './types/bounds.ts';
import { TypeSystem } from './types/type-system.ts';
import { Waiting } from './waiting.ts';

/** Checks bodies and initializers, each when it is first asked for, and keeps their trees. */
export class Checker implements Program, tree.CheckedBodies {
  readonly types: TypeStore;
  readonly system: TypeSystem;
  readonly bounds: Bounds;
  readonly declarations: Declarations;
  readonly diagnostics: Diagnostics;
  readonly constants: ConstantEvaluator;
  readonly bodies: tree.CheckedBodies = this;
  readonly userHierarchy = (): UserHierarchy => {
    this.#userHierarchy ??= new UserHierarchy(this.declarations);
    return this.#userHierarchy;
  };
  readonly waiting: Waiting = new Waiting();
  readonly interop: Interop;
  readonly #annotations = new Map<ast.Annotation, ConstantValue | undefined>();
  readonly #functions = new Map<FunctionElement, tree.FunctionBody>();
  readonly #constructors = new Map<ConstructorElement, tree.ConstructorBody | 'checking'>();
  readonly #finished = new Set<ConstructorElement>();
  readonly #variables = new Map<VariableElement, Checked | 'checking'>();
  #userHierarchy: UserHierarchy | undefined;

  constructor(declarations: Declarations, diagnostics: Diagnostics) {
    this.types = declarations.types;
    this.system = new TypeSystem(declarations.types);
    this.bounds = new Bounds(this.system, (def) => {
      const { isAnonymous, name, library } = declarations.classOf(def);
      // The classes of `dart:typed_data` have this supertype only so that JavaScript's types can erase to them.
      return isAnonymous || (name === '_JSObject' && library.isPlatform);
    });
    this.declarations = declarations;
    this.diagnostics = diagnostics;
    this.constants = new ConstantEvaluator(declarations, this, diagnostics);
    this.interop = new Interop(declarations, (annotation, scope) =>
      this.#annotation(annotation, scope, undefined),
    );
  }

  /**
   * Call it when the declarations have been reloaded. What it gives is for when the new libraries are checked, and is false
   * if a tree that is kept rests on subclasses that have changed.
   */
  reload(): () => boolean {
    const earlier = this.#userHierarchy;
    this.#userHierarchy = undefined;
    return () => !earlier || this.userHierarchy().agreesWith(earlier);
  }

  /** Checks every annotation of `library`, and every body and initializer unless it is skimmed. */
  checkLibrary(library: Library): void {
    checkInteropDeclarations(this, library);
    if (library.isSkimmed) return;
    const isChecked = (variable: VariableElement): boolean => this.#variables.has(variable);
    for (const variable of variablesInOrderOfUse(library, isChecked)) this.initializer(variable);
    for (const { directives } of library.units)
      this.#checkAnnotationsOf(directives, library.scope, undefined);
    for (const element of library.elements) {
      if (element.kind !== 'class' && element.kind !== 'typedef' && element.kind !== 'extension') {
        this.#checkMember(element, library.scope);
        continue;
      }
      this.#checkAnnotationsOf([element.ast, ...element.ast.typeParameters], library.scope, undefined);
      if (element.kind === 'typedef') continue;
      for (const member of element.members) this.#checkMember(member, element.staticScope);
      if (element.kind === 'extension') continue;
      for (const own of element.constructors.values()) {
        if (own.ast) this.#checkAnnotationsOf([own.ast, ...own.ast.parameters], element.staticScope, element);
        this.#checkConstructorsUpFrom(own);
      }
    }
  }

  /** From the top down, since defaults and their types may be inherited along a chain of any length. */
  #checkConstructorsUpFrom(first: ConstructorElement): void {
    const chain: ConstructorElement[] = [];
    for (
      let next: ConstructorElement | undefined = first;
      next && !this.#finished.has(next);
      next = next.superTarget
    ) {
      this.#finished.add(next);
      if (!next.library.isPlatform && !next.library.isSkimmed) chain.push(next);
    }
    for (const element of chain.reverse()) {
      const body = this.constructorBody(element);
      // A constructor's defaults are checked when they are first read.
      if (body.kind === 'GenerativeConstructor')
        for (const parameter of body.parameters) void parameter.defaultValue;
    }
  }

  functionBody(element: FunctionElement): tree.FunctionBody {
    if (element.origin) return this.functionBody(element.origin);
    const body =
      this.#functions.get(element) ??
      placingLimits(element.span, () => checkFunction(this, element, element.ast));
    this.#functions.set(element, body);
    return body;
  }

  constructorBody(element: ConstructorElement): tree.ConstructorBody {
    const known = this.#constructors.get(element);
    if (known === 'checking') {
      this.#reportCycle(element.owner.name, element);
      return { kind: 'FunctionBody', parameters: [], body: undefined };
    }
    if (known) return known;
    this.#constructors.set(element, 'checking');
    const body = this.waiting.for({ name: element.owner.name, span: element.span }, () =>
      checkConstructor(this, element),
    );
    this.#constructors.set(element, body);
    return body;
  }

  initializer(element: VariableElement): tree.Expression | undefined {
    if (element.origin) return this.initializer(element.origin);
    // Asking for the type first lets a cycle of inferred types be reported as that.
    if (element.type === this.system.error && this.#variables.get(element) === 'checking') {
      return { kind: 'Invalid', type: this.system.error, span: element.span };
    }
    return this.#checkVariable(element)?.node;
  }

  /** The type of a variable that has an initializer and no declared type. */
  inferInitializer(element: VariableElement): Type {
    return typeInferredFrom(this.system, this.#checkVariable(element)?.type ?? this.types.dynamic);
  }

  #checkVariable(element: VariableElement): Checked | undefined {
    if (element.origin) return this.#checkVariable(element.origin);
    const { initializer } = element;
    if (!initializer) return undefined;
    const known = this.#variables.get(element);
    if (known === 'checking') {
      this.#reportCycle(element.name, element);
      const type = this.system.error;
      return { node: { kind: 'Invalid', type, span: element.span }, type };
    }
    if (known) return known;
    this.#variables.set(element, 'checking');
    const checked = this.waiting.for(element, () => checkVariable(this, element, initializer));
    this.#variables.set(element, checked);
    return checked;
  }

  #reportCycle(name: string, { span }: VariableElement | ConstructorElement): void {
    this.diagnostics.error('cyclic-constant', span, `'${name}' is needed to work out its own constant value`);
  }

  #checkMember(member: MemberElement, scope: Scope): void {
    if (member.origin) return;
    if (member.kind === 'variable') {
      this.#checkAnnotationsOf([member.ast], scope, member.owner);
      this.initializer(member);
      return;
    }
    this.#checkAnnotationsOf(
      [member.ast, ...member.ast.typeParameters, ...member.ast.parameters],
      scope,
      member.owner,
    );
    this.functionBody(member);
  }

  #checkAnnotationsOf(nodes: readonly Annotated[], scope: Scope, owner: ClassElement | undefined): void {
    for (const annotation of nodes.flatMap(annotationsOf)) this.#annotation(annotation, scope, owner);
  }

  #annotation(
    annotation: ast.Annotation,
    scope: Scope,
    owner: ClassElement | undefined,
  ): ConstantValue | undefined {
    if (!this.#annotations.has(annotation))
      this.#annotations.set(
        annotation,
        checkAnnotation(new Context(this, annotation.expression, scope, owner), annotation),
      );
    return this.#annotations.get(annotation);
  }
}
