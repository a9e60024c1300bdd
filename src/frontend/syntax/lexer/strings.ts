/** Decodes the text of string literals, a piece at a time: interpolations lie between the pieces. */
import type { Diagnostics } from '../../../support/diagnostics.ts';
import type { SourceFile } from '../../../support/source.ts';

export interface OpenString {
  /** `'`, `"`, `'''` or `"""`. */
  readonly quote: string;
  readonly isRaw: boolean;
  readonly start: number;
}

export interface StringPiece {
  readonly value: string;
  /** After the closing quote, or at the `$` or line break that stopped it. */
  readonly end: number;
  readonly stop: 'quote' | 'interpolation' | 'unterminated';
}

const blankFirstLine = /(?:\\?[ \t])*\\?(?:\r\n?|\n)/y;
const plainText = /[^'"\\$\r\n]*/y;
const numericEscape = /x([\da-fA-F]{2})|u([\da-fA-F]{4})|u\{([\da-fA-F]{1,6})\}/y;
const letterEscapes: Readonly<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  b: '\b',
  f: '\f',
  v: '\v',
};

/** Where the text begins. A multi-line string drops a first line that is blank. */
export function contentStart(text: string, string: OpenString): number {
  const afterQuote = string.start + Number(string.isRaw) + string.quote.length;
  if (string.quote.length === 1) return afterQuote;
  blankFirstLine.lastIndex = afterQuote;
  return blankFirstLine.test(text) ? blankFirstLine.lastIndex : afterQuote;
}

export function scanStringPiece(
  file: SourceFile,
  from: number,
  string: OpenString,
  diagnostics: Diagnostics,
): StringPiece {
  const { text } = file;
  let value = '';
  let offset = from;
  for (;;) {
    plainText.lastIndex = offset;
    plainText.test(text);
    value += text.slice(offset, plainText.lastIndex);
    offset = plainText.lastIndex;

    const character = text[offset];
    if (character === undefined) return { value, end: offset, stop: 'unterminated' };
    if (text.startsWith(string.quote, offset))
      return { value, end: offset + string.quote.length, stop: 'quote' };
    if (character === '$' && !string.isRaw) return { value, end: offset, stop: 'interpolation' };
    if (character === '\r' || character === '\n') {
      if (string.quote.length === 1) return { value, end: offset, stop: 'unterminated' };
      value += '\n';
      offset += text.startsWith('\r\n', offset) ? 2 : 1;
    } else if (character === '\\' && !string.isRaw) {
      const decoded = decodeEscape(file, offset, diagnostics);
      value += decoded.value;
      offset = decoded.end;
    } else {
      value += character;
      offset++;
    }
  }
}

function decodeEscape(
  file: SourceFile,
  backslash: number,
  diagnostics: Diagnostics,
): { value: string; end: number } {
  const letter = file.text[backslash + 1];
  // An escaped line break is a line break still.
  if (letter === undefined || letter === '\r' || letter === '\n') return { value: '', end: backslash + 1 };
  if (letter !== 'x' && letter !== 'u') return { value: letterEscapes[letter] ?? letter, end: backslash + 2 };

  numericEscape.lastIndex = backslash + 1;
  const match = numericEscape.exec(file.text);
  if (!match) {
    const needs =
      letter === 'x' ? 'two hexadecimal digits' : 'four hexadecimal digits, or one to six in braces';
    diagnostics.error('bad-escape', file.span(backslash, backslash + 2), `'\\${letter}' needs ${needs}`);
    return { value: '', end: backslash + 2 };
  }
  const end = numericEscape.lastIndex;
  const codePoint = Number.parseInt(match[1] ?? match[2] ?? match[3] ?? '', 16);
  if (codePoint <= 0x10ffff) return { value: String.fromCodePoint(codePoint), end };
  diagnostics.error('bad-escape', file.span(backslash, end), "the highest code point is '\\u{10FFFF}'");
  return { value: '', end };
}
