// Enough of a lexer to colour Dart, JavaScript and IR. The name of the group that matches is the token's class.

export interface Token {
  readonly text: string;
  readonly kind: string | undefined;
}

const SHARED_KEYWORDS = `as break case catch class const continue default do else export extends finally for if
  import in new return static super switch this throw try var while yield`;
const DART_KEYWORDS = `abstract assert async await base covariant enum extension external factory final implements
  interface is late mixin on operator required rethrow sealed sync typedef when with`;
const JAVASCRIPT_KEYWORDS = 'function instanceof let of typeof';

const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const LITERAL = String.raw`(?<literal>(?<!#)\b(?:\d[\w.]*|true|false|null|undefined|unset)\b)`;
const TYPE = String.raw`(?<type>(?:_*[A-Z][\w$]*|int|double|num|bool|void|dynamic)\b)`;
const WORD = String.raw`[\w$]+`;

const grammar = (...choices: string[]): RegExp => new RegExp(choices.join('|'), 'g');

const keyword = (own: string): string =>
  String.raw`(?<keyword>(?<!\.)(?:${`${SHARED_KEYWORDS} ${own}`.split(/\s+/).join('|')})(?![\w$]))`;
const COMMENT = String.raw`(?<comment>//.*|/\*[^]*?\*/)`;

/** A backslash means nothing in a raw string. In any other, an interpolation may hold quotes of its own. */
const RAW_STRING = String.raw`r(?:'''[^]*?'''|"""[^]*?"""|'[^'\n]*'|"[^"\n]*")`;
const INTERPOLATION = String.raw`\$\{(?:[^{}\n]|\{[^{}\n]*\})*\}|\$(?!\{)`;
const dartString = (quote: string): string =>
  String.raw`${quote}{3}(?:\\[^]|[^\\])*?${quote}{3}|${quote}(?:\\.|${INTERPOLATION}|[^${quote}$\\\n])*${quote}`;

const DART = grammar(
  COMMENT,
  `(?<string>${RAW_STRING}|${dartString("'")}|${dartString('"')})`,
  keyword(DART_KEYWORDS),
  LITERAL,
  TYPE,
  WORD,
);

export const JAVASCRIPT = grammar(
  COMMENT,
  String.raw`(?<string>${QUOTED}|\x60.*\x60)`,
  keyword(JAVASCRIPT_KEYWORDS),
  LITERAL,
  TYPE,
  WORD,
);

export const IR = grammar(
  '(?<comment>//.*)',
  String.raw`(?<value>%(?:[\w$@#]+|'[^']*')(?:\.\d+)?)`,
  `(?<string>${QUOTED})`,
  String.raw`(?<op>(?=[A-Z])(?<=^ *| = )[A-Z]\w*)`,
  String.raw`(?<label>\bb\d+\b)`,
  String.raw`(?<keyword>(?<!\.)(?:function|root|closure|tearOff|erased|receiver|captured|named|outer|const|type|descriptor|\w+-inline|COMPLETE|INSTANCE)(?![\w.]))`,
  LITERAL,
  TYPE,
  WORD,
);

/** The language of a loaded frontend is not known, so its text stays plain. */
const PLAIN = grammar(WORD);

export function languageOf(path: string): RegExp {
  return /\.dart$/i.test(path) ? DART : /\.rir$/i.test(path) ? IR : PLAIN;
}

export function tokenize(text: string, language: RegExp): Token[] {
  const tokens: Token[] = [];
  let position = 0;
  for (const { 0: found, index, groups = {} } of text.matchAll(language)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    if (!kind) continue;
    if (index > position) tokens.push({ text: text.slice(position, index), kind: undefined });
    tokens.push({ text: found, kind });
    position = index + found.length;
  }
  if (position < text.length) tokens.push({ text: text.slice(position), kind: undefined });
  return tokens;
}
