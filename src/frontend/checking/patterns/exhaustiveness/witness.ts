import { formatType } from '../../../../ir/types/format.ts';
import type { TupleType } from '../../../../ir/types/type.ts';
import type { Program } from '../../context.ts';
import type { Choice } from './search.ts';
import type { Access, Length } from './spaces.ts';
import type { Variant } from './variants.ts';

interface Part {
  readonly access: Access;
  readonly text: string;
}

/** Spells a value as a pattern. `choices` are the latest first, so the parts of a value come before it. */
export function spellWitness(program: Program, choices: readonly Choice[]): string {
  const texts: string[] = [];
  for (const { variant, accesses } of choices) {
    const parts = accesses
      .map((access) => ({ access, text: texts.pop() ?? '_' }))
      .filter(({ text }) => text !== '_');
    texts.push(variant ? spellVariant(program, variant, parts) : '_');
  }
  return texts.pop() ?? '_';
}

function spellVariant(
  { types }: Program,
  { type, restriction, spelling }: Variant,
  parts: readonly Part[],
): string {
  if (spelling) return spelling;
  if (type === types.null) return 'null';
  if (restriction?.kind === 'length') return spellList(restriction, parts);
  if (type.kind === 'Tuple') return spellRecord(type, parts);
  if (type.kind !== 'Interface') return `${formatType(type)} _`;
  if (parts.some(({ access }) => access.kind === 'rest')) {
    return spellList({ kind: 'length', head: 0, tail: 0, hasRest: true }, parts);
  }
  const fields = parts.flatMap(({ access, text }) =>
    access.kind === 'getter' ? [`${access.name}: ${text}`] : [],
  );
  return `${formatType(type)}(${fields.join(', ')})`;
}

function spellList({ head, tail, hasRest }: Length, parts: readonly Part[]): string {
  const items = Array.from({ length: head + tail }, () => '_');
  let rest = '...';
  for (const { access, text } of parts) {
    if (access.kind === 'head') items[access.index] = text;
    if (access.kind === 'tail') items[items.length - 1 - access.index] = text;
    if (access.kind === 'rest') rest = `...${text}`;
  }
  if (hasRest) items.splice(head, 0, rest);
  return `[${items.join(', ')}]`;
}

function spellRecord({ positional, named }: TupleType, parts: readonly Part[]): string {
  const texts = new Map(parts.map(({ access, text }) => [access.kind === 'getter' && access.name, text]));
  const fields = [
    ...positional.map((_, index) => texts.get(`$${index + 1}`) ?? '_'),
    ...named.map(({ name }) => `${name}: ${texts.get(name) ?? '_'}`),
  ];
  return `(${fields.join(', ')}${positional.length === 1 && named.length === 0 ? ',' : ''})`;
}
