// Smaller variants of what is inside a line. Most are not valid, which is quickly found out.
import { at } from '../../support/fault.ts';
import type { Edit } from './line-edits.ts';

const TYPE_ARGUMENTS = [1, 2, 3].reduce((inner) => `<(?:[\\w?,() ]|${inner})+>`, '<>');
const TYPE = `\\w+(?:${TYPE_ARGUMENTS})?\\??`;

/** Replaces a call or a bracketed expression by one of its operands or by a literal, and drops list items. */
export function expressionEdits(text: string): Edit[] {
  const edits: Edit[] = [];
  const open: { start: number; borders: number[] }[] = [];
  const tokens = /(?:\b\w+)?(?:<(?:[\w<>?, ]|Function\([\w<>?, ]*\))+>)?[([]|[{)\]}]|, | \? | : /g;
  for (const { 0: token, index } of text.matchAll(tokens)) {
    const end = index + token.length;
    if (/[([{]$/.test(token)) open.push({ start: index, borders: [end] });
    else if (token.endsWith(' ')) open.at(-1)?.borders.push(index, end);
    else {
      const group = open.pop();
      if (!group || token === '}') continue;
      const { start } = group;
      const borders = [...group.borders, index];
      for (let item = 0; item < borders.length; item += 2) {
        const [from = index, to = index] = borders.slice(item);
        if (from === to) continue;
        edits.push({ start, end, replacement: text.slice(from, to) });
        const itemStart = item + 2 < borders.length || item === 0 ? from : at(borders, item - 1);
        edits.push({ start: itemStart, end: borders[item + 2] ?? to, replacement: '' });
      }
      for (const replacement of ['0', 'true', 'null']) edits.push({ start, end, replacement });
    }
  }
  return edits.filter(({ start, end, replacement }) => replacement.length < end - start);
}

/** Says the same in fewer lines: a body that is empty, or is one expression. */
export function bodyEdits(text: string): Edit[] {
  return [
    ...matchEdits(text, /\{\s*\n\s*\}/g, () => ['{}']),
    ...matchEdits(text, /\{\s*\n\s*(?:return )?([^\n]*;)\s*\n\s*\}/g, (body) => [`=> ${body}`]),
  ];
}

/** Drops or simplifies a piece of a line: a type, a clause, an annotation, an operand, a selector. */
export function wordEdits(text: string): Edit[] {
  const dropped = [
    /@pragma\([^)]*\) /g,
    new RegExp(` (?:extends|with|implements) ${TYPE}`, 'g'),
    new RegExp(`(?<=\\w)${TYPE_ARGUMENTS}`, 'g'),
    /(?<=\)) : .*(?=;)/g,
    /\b(?:late|final|const|covariant|\w+:) /g,
    /\$\{[^{}]*\} ?|\$\w+ ?/g,
    / (?:[-+*%&|^]|~\/|<<|>>>?|&&|\|\|) [\w.]+/g,
    /(?<=[\w)\]])\.\w+(?![\w(<])/g,
    /(?<=^ *)(?:[\w.]+ [-+^]?= |(?:if|for) \(.*?\) (?=\w))/gm,
  ];
  return [
    ...dropped.flatMap((pattern) => matchEdits(text, pattern, () => [''])),
    ...matchEdits(text, new RegExp(`\\b(?=[A-Z])${TYPE}(?=[ ,>)])`, 'g'), () => ['int', 'dynamic']),
    ...matchEdits(text, /(?<=[=(,[<>+-] ?|return )[a-z][\w.]*(?=[ ,;)\]])/g, (name) =>
      /^(true|false|null|int|dynamic)$/.test(name) ? [] : ['0', '1'],
    ),
    ...matchEdits(text, /(?<=(?:=>?|return) )[^\n;]{8,}(?=;$)/gm, () => ['0', 'null', 'throw 0']),
  ];
}

/** `replace` gets the pattern's first group, or else all that it matches. */
function matchEdits(text: string, pattern: RegExp, replace: (part: string) => string[]): Edit[] {
  return [...text.matchAll(pattern)].flatMap(({ 0: whole, 1: part, index }) =>
    replace(part ?? whole).map((replacement) => ({ start: index, end: index + whole.length, replacement })),
  );
}
