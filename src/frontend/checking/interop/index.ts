/** Reads `@JS`, `@anonymous` and `@JSExport`, and so tells what each interop declaration stands for. */
import type { InterfaceType } from '../../../ir/types/type.ts';
import { memoized } from '../../../support/memoized.ts';
import type { Declarations } from '../../declarations/declarations.ts';
import type {
  ClassElement,
  ConstructorElement,
  FunctionElement,
  Library,
  MemberElement,
} from '../../declarations/elements.ts';
import type { Scope } from '../../declarations/scope.ts';
import type * as ast from '../../syntax/ast.ts';
import {
  type ExportedProperty,
  type ForeignBinding,
  type InteropFacts,
  specialFormOf,
} from '../../tree/interop.ts';
import type { ConstantValue } from '../../tree/values.ts';
import { InteropTypes } from './types.ts';

/** The classes of the annotations. */
type Mark = 'JS' | 'JSExport' | '_Anonymous' | '_StaticInterop';

type Declaration = ClassElement | MemberElement | ConstructorElement;

type Evaluate = (annotation: ast.Annotation, scope: Scope) => ConstantValue | undefined;

export class Interop implements InteropFacts {
  readonly types: InteropTypes;
  readonly #declarations: Declarations;
  readonly #evaluate: Evaluate;
  readonly #libraryMarks = new Map<Library, { readonly name: string | undefined }>();
  readonly #bindings = new Map<FunctionElement | ConstructorElement, ForeignBinding>();

  constructor(declarations: Declarations, evaluate: Evaluate) {
    this.types = new InteropTypes(declarations);
    this.#declarations = declarations;
    this.#evaluate = evaluate;
  }

  /** The name that the annotation gives, which may be empty. Nothing, if there is no such annotation. */
  markOn(element: Declaration, mark: Mark): string | undefined {
    const annotations = element.ast?.annotations ?? [];
    if (annotations.length === 0) return undefined;
    if (element.kind === 'class') return this.#markIn(annotations, element.library.scope, mark);
    const container = element.kind === 'constructor' ? element.owner : (element.owner ?? element.extension);
    return this.#markIn(annotations, container?.staticScope ?? element.library.scope, mark);
  }

  /** The same for `@JS` on a library. */
  markOnLibrary(library: Library): string | undefined {
    if (library.isPlatform) return undefined;
    return memoized(this.#libraryMarks, library, () => {
      const directives = library.units.flatMap((unit) => unit.directives);
      const annotations = directives.find(({ kind }) => kind === 'LibraryDirective')?.annotations ?? [];
      return { name: this.#markIn(annotations, library.scope, 'JS') };
    }).name;
  }

  pathOf(element: ClassElement | FunctionElement): string[] {
    return [...partsOf(this.markOnLibrary(element.library) ?? ''), ...this.#namesOf(element)];
  }

  bindingOf(element: FunctionElement | ConstructorElement): ForeignBinding {
    return memoized(this.#bindings, element, () =>
      element.kind === 'constructor' ? this.#bindConstructor(element) : this.#bindMember(element),
    );
  }

  isLiteralConstructor(element: ConstructorElement): boolean {
    if (!element.isExternal) return false;
    return element.owner.representation
      ? element.parameters.some(({ isNamed }) => isNamed)
      : element.isFactory && this.markOn(element.owner, '_Anonymous') !== undefined;
  }

  /** The name under which a member is exported, if it is. It has its own annotation, or its class has. */
  exportedNameOf(member: MemberElement): string | undefined {
    const declared = member.origin ?? member;
    const own = this.markOn(declared, 'JSExport');
    const isMarked =
      own !== undefined || (declared.owner && this.markOn(declared.owner, 'JSExport') !== undefined);
    return isMarked && canBeExported(declared) ? own || member.name : undefined;
  }

  /** `collide` hears of each member whose name another has taken. */
  exportsOf(
    type: InterfaceType,
    collide?: (name: string, member: MemberElement, rival: MemberElement) => void,
  ): Map<string, ExportedProperty> {
    const declarations = this.#declarations;
    const members = declarations.instanceMembers(declarations.classOf(type.class));
    const properties = new Map<string, ExportedProperty>();
    for (const selectorName of new Set(members.map((member) => member.selectorName))) {
      for (const access of ['read', 'write'] as const) {
        const found = declarations.lookupConcrete(type, selectorName, access);
        const name = found && this.exportedNameOf(found.element);
        if (!found || name === undefined) continue;
        const property = memoized(properties, name, (): ExportedProperty => ({}));
        const hasMethod = [found, property.read].some((side) => side?.element.kind === 'function');
        const rival = property[access] ?? (hasMethod ? (property.read ?? property.write) : undefined);
        if (rival) collide?.(name, found.element, rival.element);
        else property[access] = { element: found.element, type: found.type };
      }
    }
    return properties;
  }

  #bindConstructor(element: ConstructorElement): ForeignBinding {
    if (!this.isLiteralConstructor(element)) return { operation: 'new', path: this.pathOf(element.owner) };
    const keys = element.parameters.map(({ name, ast }) => {
      const renamed = this.#markIn(ast.annotations, element.owner.staticScope, 'JS');
      // dart2js lets a key that Dart reserves be written after this prefix.
      return [name, renamed || name.replace(/^JS\$/, '')] as const;
    });
    return { operation: 'literal', keys: new Map(keys) };
  }

  #bindMember(element: FunctionElement): ForeignBinding {
    const { name, kind, isStatic } = element;
    if (name === '[]' || name === '[]=') return { operation: name, path: [] };
    if (specialFormOf(element) === '[]') return { operation: '[]', path: [] };
    const operation = ({ function: 'call', getter: 'get', setter: 'set' } as const)[kind];
    const container = element.owner ?? element.extension;
    if (!container) return { operation, path: this.pathOf(element) };
    const prefix = isStatic && container.kind === 'class' ? this.pathOf(container) : [];
    return { operation, path: [...prefix, ...this.#namesOf(element)] };
  }

  #namesOf(element: ClassElement | FunctionElement): string[] {
    return partsOf(this.markOn(element, 'JS') || element.name);
  }

  #markIn(annotations: readonly ast.Annotation[], scope: Scope, mark: Mark): string | undefined {
    for (const annotation of annotations) {
      const value = this.#evaluate(annotation, scope);
      if (value?.kind !== 'instance' || value.type.class.displayName !== mark) continue;
      if (!this.#declarations.classOf(value.type.class).library.isPlatform) continue;
      const [name] = value.fields.values();
      return name?.kind === 'primitive' && typeof name.value === 'string' ? name.value : '';
    }
    return undefined;
  }
}

/** A concrete instance member of a class, which is neither an operator nor generic. */
export function canBeExported(member: MemberElement): boolean {
  if (!member.owner || member.isStatic || member.isAbstract) return false;
  return member.kind === 'variable' || (member.ast.form !== 'operator' && member.typeParameters.length === 0);
}

function partsOf(name: string): string[] {
  return name === '' ? [] : name.split('.');
}
