import type { Context } from '../context.ts';
import type { ClassElement, Library, TopLevelElement } from '../elements.ts';
import { quoteType } from '../wording.ts';
import { validateClass } from './classes.ts';
import { validateMember } from './members.ts';

/** Most mistakes are reported where a type or a target is resolved, so validation asks for each of them. */
export function validateLibrary(context: Context, library: Library): void {
  const classes = library.elements.filter((element) => element.kind === 'class');
  for (const element of library.elements) {
    if (element.kind === 'typedef') element.aliased;
    else if (element.kind !== 'class') validateMember(context, element);
    if (element.name === 'main') validateMain(context, element);
  }
  for (const cls of supertypesFirst(context, classes)) validateClass(context, cls);
}

/** In this order, what a class takes from above is known already, however deep the hierarchy. */
function supertypesFirst(context: Context, classes: readonly ClassElement[]): ClassElement[] {
  const waiting = new Set(classes);
  const ordered: ClassElement[] = [];
  const path = classes.toReversed();
  for (let cls = path.at(-1); cls; cls = path.at(-1)) {
    const supertypes = cls.def.directSupertypes.map((supertype) => context.classOf(supertype.class));
    const above = supertypes.find((supertype) => waiting.has(supertype));
    if (above) {
      path.push(above);
      continue;
    }
    if (waiting.delete(cls)) ordered.push(cls);
    path.pop();
  }
  return ordered;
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
  } else if (first) diagnostics.unsupported(main.span, "passing arguments to 'main'");
}
