import type { Library, TopLevelElement, VariableElement } from '../../declarations/elements.ts';
import { childrenOf, type Syntax } from '../walk.ts';

/**
 * The static and top-level variables of a library, each after those that its initializer seems to
 * name. Checking one checks the constants and the inferred types that it uses, so in this order a
 * long chain of them needs no deep recursion. Any order gives the same result.
 */
export function variablesInOrderOfUse(library: Library): VariableElement[] {
  const pending = library.elements
    .flatMap((element): readonly TopLevelElement[] =>
      element.kind === 'class' ? element.members : [element],
    )
    .filter((element) => element.kind === 'variable')
    .filter(({ isStatic }) => isStatic)
    .reverse();
  const entered = new Set<VariableElement>();
  const ordered = new Set<VariableElement>();
  for (let variable = pending.at(-1); variable; variable = pending.at(-1)) {
    if (entered.has(variable)) {
      ordered.add(variable);
      pending.pop();
      continue;
    }
    entered.add(variable);
    for (const used of variablesNamedBy(variable)) {
      if (used.library === library && !entered.has(used)) pending.push(used);
    }
  }
  return [...ordered];
}

function variablesNamedBy({ initializer, scope }: VariableElement): VariableElement[] {
  const found: VariableElement[] = [];
  const pending: Syntax[] = initializer ? [initializer] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    let element = node.kind === 'Identifier' ? scope.lookup(node.name)?.read : undefined;
    if (node.kind === 'PropertyAccess' && node.target.kind === 'Identifier') {
      const owner = scope.lookup(node.target.name)?.read;
      if (owner?.kind === 'class') element = owner.staticScope.lookup(node.name.name)?.read;
    }
    if (element?.kind === 'variable') found.push(element);
    for (const child of childrenOf(node)) pending.push(child);
  }
  return found;
}
