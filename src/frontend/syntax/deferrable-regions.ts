import type { Declaration, Member } from './ast.ts';
import type { Region } from './lexer/lexer.ts';

/** The parts of some declarations that the parser can leave for later: lists of members, and bodies. */
export function deferrableRegions(declarations: readonly (Declaration | Member)[]): Region[] {
  return declarations.flatMap((declaration): Region[] => {
    if ('members' in declaration) return membersRegion(declaration.members);
    if (!('body' in declaration) || declaration.body.kind === 'EmptyBody') return [];
    const { body } = declaration;
    const { start, end } = body.kind === 'BlockBody' ? body.span : body.expression.span;
    return [[start, end]];
  });
}

function membersRegion(members: readonly Member[]): Region[] {
  const first = members[0];
  const last = members.at(-1);
  if (!first || !last) return [];
  return [[(first.annotations[0] ?? first).span.start, last.span.end, deferrableRegions(members)]];
}
