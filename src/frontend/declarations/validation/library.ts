import { dependenciesFirst } from '../../../support/order.ts';
import type { Context } from '../context.ts';
import type { ClassElement, Library, TopLevelElement, TypedefElement } from '../elements.ts';
import { quoteType } from '../wording.ts';
import { checkStaticAccessors } from './accessors.ts';
import { validateClass } from './classes.ts';
import { validateExtension } from './extensions.ts';
import { validateMember } from './members.ts';

/** Most mistakes are reported where a type or a target is resolved, so validation asks for each of them. */
export function validateLibrary(context: Context, library: Library): void {
  const { elements } = library;
  const typedefs = elements.filter((element) => element.kind === 'typedef');
  for (const typedef of dependenciesFirst(typedefs, typedefsNamedIn)) typedef.aliased;
  for (const element of elements) {
    if (element.kind === 'extension') validateExtension(context, element);
    else if (element.kind !== 'class' && element.kind !== 'typedef') validateMember(context, element);
    if (element.name === 'main') validateMain(context, element);
  }
  // Dart's compilers leave out a top-level variable that has a setter beside it.
  const accessors = elements.flatMap((element) =>
    element.kind === 'getter' || element.kind === 'setter' ? [element] : [],
  );
  checkStaticAccessors(context, library, accessors);
  const classes = elements.filter((element) => element.kind === 'class');
  const ownSupertypes = (cls: ClassElement): ClassElement[] =>
    context.directSupertypesOf(cls).filter((supertype) => supertype.library === library);
  for (const cls of dependenciesFirst(classes, ownSupertypes)) {
    validateClass(context, cls);
    // In this order, the types that a long chain of applications hands down need no recursion.
    if (cls.mixin) for (const forwarder of cls.constructors.values()) void forwarder.type;
  }
}

function typedefsNamedIn({ ast, library }: TypedefElement): TypedefElement[] {
  const found: TypedefElement[] = [];
  const pending = [ast.type];
  for (const type of pending) {
    if (type.kind === 'NamedType') {
      const element = library.scope.lookup(type.name.name)?.read;
      if (element?.kind === 'typedef') found.push(element);
      pending.push(...(type.typeArguments ?? []));
    } else if (type.kind === 'FunctionType') {
      pending.push(
        ...[type.returnType, ...type.parameters.map((own) => own.type)].filter((part) => part !== undefined),
      );
    } else {
      pending.push(...[...type.positional, ...type.named].map((field) => field.type));
    }
  }
  return found;
}

function validateMain({ types, diagnostics }: Context, main: TopLevelElement): void {
  const refuse = (message: string): void => diagnostics.error('invalid-main', main.span, message);
  if (main.kind === 'setter') return;
  if (main.kind !== 'function') {
    refuse("'main' must be a function");
    return;
  }
  const [first] = main.type.positional;
  const argumentList = types.list(types.string);
  if (main.type.requiredCount > 2) refuse("'main' can't require more than two arguments");
  else if (main.type.named.some(({ required }) => required)) refuse("'main' can't require a named argument");
  else if (first && !types.isSubtype(argumentList, first)) {
    refuse(`the first parameter of 'main' must accept a ${quoteType(argumentList)}`);
  }
}
