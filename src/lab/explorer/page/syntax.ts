// Enough of a lexer to colour Dart, JavaScript and IR. The name of the group that matches is the token's class.

export interface Token {
  readonly text: string;
  readonly kind: string | undefined;
}

const KEYWORDS =
  `abstract as assert base break case catch class const continue covariant default do else enum export
  extends extension external factory final finally for function if implements import in instanceof interface is late
  let mixin new on operator required rethrow return sealed static super switch sync this throw try typedef typeof var
  when while with yield`.split(/\s+/);

const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const LITERAL = String.raw`(?<literal>(?<!#)\b(?:\d[\w.]*|true|false|null|undefined|unset)\b)`;
const TYPE = String.raw`(?<type>(?:_*[A-Z][\w$]*|int|double|num|bool|void|dynamic)\b)`;
const WORD = String.raw`[\w$]+`;

const grammar = (...choices: string[]): RegExp => new RegExp(choices.join('|'), 'g');

export const CODE = grammar(
  String.raw`(?<comment>//.*|/\*[^]*?\*/)`,
  String.raw`(?<string>'''[^]*?'''|"""[^]*?"""|${QUOTED}|\x60.*\x60)`,
  String.raw`(?<keyword>(?<!\.)(?:${KEYWORDS.join('|')})(?![\w$]))`,
  LITERAL,
  TYPE,
  WORD,
);

export const IR = grammar(
  String.raw`(?<value>%(?:[\w$@#]+|'[^']*')(?:\.\d+)?)`,
  `(?<string>${QUOTED})`,
  String.raw`(?<op>(?<=^ *| = )[A-Z]\w*)`,
  String.raw`(?<label>\bb\d+\b)`,
  String.raw`(?<keyword>(?<!\.)(?:function|root|closure|tearOff|erased|receiver|captured|named|outer|const|type|descriptor|\w+-inline|COMPLETE|INSTANCE)(?![\w.]))`,
  LITERAL,
  TYPE,
  WORD,
);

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
