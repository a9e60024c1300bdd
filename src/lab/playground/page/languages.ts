// How the editors read each language. Tokens get the classes of the explorer's panes, and so its colours.
import { javascript } from '@codemirror/lang-javascript';
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { dart } from '@codemirror/legacy-modes/mode/clike';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';
import { IR, type Token, tokenize } from '../../explorer/page/syntax.ts';

export const colours: Extension = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: 'comment' },
    { tag: tags.keyword, class: 'keyword' },
    { tag: [tags.string, tags.regexp], class: 'string' },
    { tag: [tags.number, tags.atom, tags.bool, tags.null], class: 'literal' },
    { tag: [tags.typeName, tags.className, tags.standard(tags.variableName)], class: 'type' },
    { tag: tags.macroName, class: 'op' },
    { tag: tags.heading, class: 'label' },
  ]),
);

/** A link may hold a line of any length, and it is shown before the click. */
const LONGEST_COLOURED_LINE = 2000;

const ir = StreamLanguage.define<{ rest: Token[] }>({
  startState: () => ({ rest: [] }),
  token(stream, line) {
    if (stream.sol()) line.rest = tokenize(stream.string.slice(0, LONGEST_COLOURED_LINE), IR);
    const { text = stream.string.slice(stream.pos), kind } = line.rest.shift() ?? {};
    stream.pos += text.length;
    return kind ? `ir-${kind}` : null;
  },
  tokenTable: {
    'ir-comment': tags.comment,
    'ir-keyword': tags.keyword,
    'ir-string': tags.string,
    'ir-literal': tags.number,
    'ir-type': tags.typeName,
    'ir-op': tags.macroName,
    'ir-label': tags.heading,
    'ir-value': tags.variableName,
  },
  languageData: { commentTokens: { line: '//' } },
});

export const languages = {
  dart: StreamLanguage.define({
    ...dart,
    token(stream, state) {
      const style = dart.token(stream, state);
      return style === 'variable' && /^_*[A-Z]/.test(stream.current()) ? 'type' : style;
    },
  }),
  rir: ir,
  typescript: javascript({ typescript: true }),
} satisfies Record<string, Extension>;
