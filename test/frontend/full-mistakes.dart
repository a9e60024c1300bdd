// Each marked line has one mistake, of the kind that it names. Every other line is valid.

void nothing() {}

enum Color {
  red,
  green.missing(), // unknown-member
  blue.parse(), // enum-constructor
  black(1); // argument-count

  const Color();
  factory Color.parse() => red;
  static make() => const Color(); // enum-constructor
  static tearOff() => Color.new; // enum-constructor
}

abstract class Shape {
  int get sides;
  int? get _cached;
  int promoted() => _cached != null ? _cached : 0;
}

mixin Counted on Shape {
  int get doubled => super.sides * 2;
  int get other => super.corners; // unknown-member
  static make() => Counted(); // abstract-instantiation
}

extension First on String {
  static int count = 0;
  int get tied => 1;
  int get fixed => 1;
  set sink(int value) {}
  int get call => 1;
  int read() => sink; // no-getter
  int up() => super.length; // no-super
  static int self() => this.length; // no-this
  static int member() => tied; // no-this
  void unknown() => missing; // unknown-name
}

extension Second on String {
  int get tied => 2;
}

extension Numbers<T extends num> on List<T> {
  T get total => first;
  set length(String value) {}
  set isEmpty(bool value) {}
}

extension on int? {
  bool get isUnpromoted => this != null && this.isEven; // maybe-null
}

void extensions(String text, String? maybe, dynamic anything) {
  text.tied; // ambiguous-extension
  Second(text).tied;
  Second(anything).tied;
  Second(maybe)?.tied;
  maybe.fixed; // maybe-null
  text.fixed = 2; // not-assignable
  text.count; // unknown-member
  text(); // not-callable
  ['a'].total; // unknown-member
  [1].isEmpty = true; // not-assignable
  Numbers([1]).isEmpty = true;
  Numbers(['a']).total; // type-mismatch
  Numbers<int, int>([1]).total; // type-argument-count
  First(1).fixed; // type-mismatch
  First(text, text).fixed; // argument-count
  First(nothing()).fixed; // void-used
  First(text).length; // unknown-member
  First(text).count; // unknown-member
  First(text); // bare-extension
  First(text) == text; // bare-extension
  First(text)..fixed; // bare-extension
  First; // bare-extension
  First = 1; // not-assignable
  First.fixed; // unknown-member
  new First(text); // not-a-class
}

void records((int, {int? b}) record, (int,)? maybe) {
  record.$2; // unknown-member
  record.$1 = 1; // not-assignable
  maybe.$1; // maybe-null
  if (record.b != null) record.b.isEven; // maybe-null
  record = (1, c: 2); // type-mismatch
  (a: 1, a: 2); // duplicate-name
  (1, $1: 2); // invalid-record-field
  (_a: 1); // invalid-record-field
  (nothing(),); // void-used
  const (1, [maybe]); // not-constant
}

int notIterable() sync* {} // generator-return-type
void notEither() sync* {} // generator-return-type
List<int> tooNarrow() sync* {} // generator-return-type

Iterable<int> generator(Iterable<int>? maybe) sync* {
  yield 'a'; // type-mismatch
  yield nothing(); // void-used
  yield* 1; // type-mismatch
  yield* maybe; // type-mismatch
}

void shorthands<T extends Color>(Color color, Object object) {
  var unknown = .red; // no-shorthand-context
  T variable = .red; // no-shorthand-context
  int sum = .parse('1') + 1; // no-shorthand-context
  color == (.red); // no-shorthand-context
  object == .red; // unknown-member
  int parsed = const .parse('1'); // not-constant
  List<int> list = .filled<int>(1, 1); // constructor-type-arguments
}

void elements(int? some, String? text) {
  <int>[?text]; // type-mismatch
  <int, int>{?some: text}; // type-mismatch
  const [?some]; // not-constant
  var _ = 1;
  _; // unknown-name
  final int once;
  for (once in [1, 2]) {} // not-assignable
}

typedef Annotated = List<void Function(@missing int)>; // unknown-name

void annotatedTypes(int variable) {
  const constant = 1;
  (@constant int,)? valid;
  (@variable int,)? invalid; // bad-annotation
}
