/** Each may use only those before it. They look at classes alone, and never print the library's error text. */
const HELPERS: Readonly<Record<string, string>> = {
  fuel: 'int fuel = 0;',
  tick: "int tick() => --fuel < 0 ? throw StateError('') : 0;",
  id: 'T id<T>(T x) => x;',
  far: "@pragma('reifold:never-inline') T far<T>(T x) => x;",
  log: 'T log<T>(int n, T x) {\nprint(n);\nreturn x;\n}',
  typeOf: 'Type typeOf<T>() => T;',
  nest: 'void nest<T>(int n, T x, void Function<S>(S) f) => n == 0 ? f<T>(x) : nest<List<T>>(n - 1, <T>[x], f);',
  Tag: `class Tag<T> {
const Tag();
bool has(Object? x) => x is T;
T cast(Object? x) => x as T;
List<T> empty() => <T>[];
Tag<List<T>> wrap() => Tag<List<T>>();
}`,
  shared: 'int shared = 0;',
  Cell: 'class Cell {\nint x, y = 1;\nbool on = false;\nCell? next;\nCell(this.x);\n}',
  bump: "@pragma('reifold:never-inline') int bump(Cell c, List<int> xs) => c.x += xs[0] += ++shared;",
  text: `String text(Object? x, int depth) {
if (x == null || x is num || x is String || x is bool) return '$x';
if (x is List<Object?> && depth > 0) return x.isEmpty ? '[]' : '[\${x.length}: \${text(x[0], depth - 1)}]';
if (x is TypeError) return 'TypeError';
if (x is ArgumentError) return 'ArgumentError';
if (x is StateError) return 'StateError';
if (x is NoSuchMethodError) return 'NoSuchMethodError';
return x is Error ? 'Error' : 'object';
}`,
  show: 'void show(Object? x) => print(text(x, 2));',
  attempt:
    "@pragma('reifold:never-inline') void attempt(void Function() f) { try { f(); } catch (e) { show(e); } }",
  watch: 'void watch(Future<Object?> f) => f.then<void>(show, onError: show);',
  follow: "void follow(Stream<Object?> s) => s.listen(show, onError: show, onDone: () => print('done'));",
};

export const HELPER_NAMES = Object.keys(HELPERS);

const IMPORTS: readonly (readonly [uri: string, names: RegExp])[] = [
  ['dart:async', /\b(Future|Stream|Completer|Timer|Zone|runZoned|scheduleMicrotask|await)/],
  ['dart:typed_data', /\b(Int|Uint)\d+(Clamped)?List\b/],
];

/** Puts the imports and the helpers that the code needs in front of it. */
export function withPrelude(code: string): string {
  const whole = Object.entries(HELPERS).reduceRight(
    (rest, [name, helper]) => (new RegExp(`\\b${name}\\b`).test(rest) ? `${helper}\n${rest}` : rest),
    code,
  );
  const imports = IMPORTS.flatMap(([uri, names]) => (names.test(whole) ? `import '${uri}';` : []));
  return [...imports, whole].join('\n');
}
