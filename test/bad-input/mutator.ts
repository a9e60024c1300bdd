/** Damages valid source and IR. Most kinds of damage still parse, so that the later stages meet them. */

const TOKEN =
  /\/\/.*|'(?:\\.|[^'\\\n$])*'|"(?:\\.|[^"\\\n$])*"|\d+(?:\.\d+)?|[%@#]?[\w$]+|=>|->|\.{2,3}|[=!<>]=|&&|\|\||\?[?.]|\+\+|--|\S/g;

const words = (text) => text.split(' ');
const KEYWORDS = new Set(
  words(
    'abstract as assert base break case catch class closure const continue covariant default do else enum erased extend ' +
      'extends extension factory final finally for function get global if implements import in interface is late method ' +
      'mixin on operator receiver required rethrow return rir root sealed set static switch sync throw try type typedef ' +
      'var when while with yield',
  ),
);
const TYPES = words(
  'int num double String bool void dynamic Never Null Object Object? Function Record Type List List<Never> Iterable<int>? (int,int) ()',
);
const STRAYS = [...'()[]{}<>,;:.?!=\'"\\$#@%\n\0é😀', '${', '/*', "'''", ...KEYWORDS];
const VALUES = {
  dart: [
    ...words("null true 0 -1 1.5 1e999 '' [] {} this super print int (null,) (throw(0)) (){} #a"),
    '(null as dynamic)',
    '(null as Never)',
    'const []',
  ],
  rir: words(
    'null true false 0 -1 -0 1.5 NaN "" "a" unset type(int) type(Never) type(List<dynamic>) descriptor(List<int>) list<int>[1]',
  ),
};
const WRAPPERS = words('$!  ($)  [$]  ($,)  $?  $()  $<int>  $.call  List<$>  $..hashCode  (()=>$)()').filter(
  Boolean,
);

/** Tokens of one sort can often stand for each other. */
function sortOf(text) {
  if (KEYWORDS.has(text)) return 'keyword';
  if (/^(["'].+|\d.*|true|false|null)$/.test(text)) return 'literal';
  if (/^b\d+$/.test(text)) return 'block';
  if (/^_?[A-Z]/.test(text) || TYPES.includes(text)) return 'type';
  if (/^[%@#]\w/.test(text)) return text[0];
  if (/^[\w$]/.test(text)) return 'name';
  return /^([-+*/%&|^]|[=!<>]=|&&|\|\||\?\?)$/.test(text) ? 'operator' : 'punctuation';
}

function scan(text) {
  const tokens = [];
  const groups = [];
  const open = [];
  for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
    const end = start + token.length;
    if (token.startsWith('//')) continue;
    tokens.push({ start, end, sort: sortOf(token) });
    if ('([{'.includes(token)) open.push(start);
    else if (')]}'.includes(token) && open.length > 0) groups.push({ start: open.pop(), end, sort: token });
  }
  const lines = [...text.matchAll(/^(?! *\/\/).+\n/gm)].map(({ 0: line, index: start }) => ({
    start,
    end: start + line.length,
    sort: line.trimEnd().endsWith('{') || line.trim() === '}' ? 'brace' : line.search(/\S/),
  }));
  return { tokens, groups, lines };
}

const scannedSamples = new Map();

/** The sample after one mutation, or now and then after several. */
export function damage(sample, language, random) {
  if (!scannedSamples.has(sample)) scannedSamples.set(sample, scan(sample));
  let text = mutate(sample, scannedSamples.get(sample), language, random);
  while (random.chance(0.2)) text = mutate(text, scan(text), language, random);
  return text;
}

function mutate(text, { tokens, groups, lines }, language, random) {
  const pick = (parts) => random.pickIfAny(parts) ?? { start: 0, end: 0 };
  const ofSort = (...sorts) => pick(tokens.filter(({ sort }) => sorts.includes(sort)));
  const textOf = ({ start, end }) => text.slice(start, end);
  const replace = ({ start, end }, part) => text.slice(0, start) + part + text.slice(end);
  const kinOf = (part, parts) =>
    pick(parts.filter((other) => other.sort === part.sort && textOf(other) !== textOf(part)));
  const nearKinOf = (part, parts) =>
    kinOf(
      part,
      parts.filter(({ start }) => Math.abs(start - part.start) < 200),
    );
  const swap = (one, other) => {
    const [a, b] = one.start < other.start ? [one, other] : [other, one];
    return text.slice(0, a.start) + textOf(b) + text.slice(a.end, b.start) + textOf(a) + text.slice(b.end);
  };

  const token = pick(tokens);
  const word = ofSort('name', 'type', 'literal', 'operator', 'keyword', 'block', '%', '@', '#');
  const value = language === 'rir' ? ofSort('%', 'literal') : ofSort('name', 'literal');
  const group = pick(groups);
  const line = pick(lines);
  const mutations = [
    [1, () => text.slice(0, random.between(0, text.length))],
    [2, () => replace(token, '')],
    [1, () => replace(token, `${textOf(token)} ${textOf(token)}`)],
    [1, () => swap(token, tokens[tokens.indexOf(token) + 1] ?? token)],
    [1, () => replace(token, textOf(pick(tokens)))],
    [2, () => replace(token, `${random.pick(STRAYS)} ${random.chance(0.5) ? textOf(token) : ''}`)],
    [3, () => replace(word, textOf(kinOf(word, tokens)))],
    [4, () => replace(word, textOf(nearKinOf(word, tokens)))],
    [2, () => swap(word, nearKinOf(word, tokens))],
    [3, () => replace(value, textOf(nearKinOf(value, tokens)))],
    [3, () => replace(value, random.pick(VALUES[language]))],
    [4, () => replace(ofSort('type'), random.pick(TYPES))],
    [language === 'dart' ? 3 : 0, () => replace(word, random.pick(WRAPPERS).split('$').join(textOf(word)))],
    [2, () => replace(group, textOf(kinOf(group, groups)))],
    [2, () => replace(line, '')],
    [1, () => replace(line, textOf(line).repeat(2))],
    [2, () => swap(line, nearKinOf(line, lines))],
  ];
  return random.weighted(mutations, ([weight]) => weight)[1]();
}
