// What JavaScript's own parser and printer would do otherwise than Dart.
import 'dart:collection';
import 'dart:convert';

class Wrapper {
  final Object? Function() make;
  Wrapper(this.make);
  Object? toJson() => make();
}

class Opaque {}

void decode(String text) {
  try {
    final value = jsonDecode(text);
    print('${jsonEncode(value)} ${value is Map<String, dynamic>} ${value is List<int>}');
  } on FormatException catch (e) {
    print('${e.message} at ${e.offset}');
  }
}

void encode(Object? value, [Object? Function(dynamic)? toEncodable]) {
  for (final indent in [null, '', r'$&-----------"\u0000!']) {
    try {
      print(JsonEncoder.withIndent(indent, toEncodable).convert(value).replaceAll('\n', '|'));
    } on JsonUnsupportedObjectError catch (e) {
      print('${e is JsonCyclicError} ${e.cause is JsonCyclicError} ${e.partialResult?.replaceAll('\n', '|')}');
    }
  }
}

var seed = 1;
int next(int bound) => (seed = seed * 48271 % 2147483647) % bound;

const pieces = ['\x00', '"', r'\', 'u0000', '!', '-', ' ', '0', '12', '\t', ',', '__proto__', 'a'];
String randomText() => [for (var i = next(4); i > 0; i--) pieces[next(pieces.length)]].join();

Object? randomValue(int depth) => switch (next(depth == 0 ? 3 : 6)) {
  0 => [null, true, -0.0, 0, 1.5][next(5)],
  1 || 2 => randomText(),
  3 => [for (var i = next(4); i > 0; i--) randomValue(depth - 1)],
  _ => {for (var i = next(4); i > 0; i--) randomText(): randomValue(depth - 1)},
};

/// With a reviver, the library reads the text by itself.
bool survivesRoundTrip(Object? value) {
  final text = JsonEncoder.withIndent(next(2) == 0 ? null : ' ').convert(value);
  return '${jsonDecode(text)}' == '$value' && '${jsonDecode(text, reviver: (_, v) => v)}' == '$value';
}

void main() {
  print([for (var i = 0; i < 200; i++) randomValue(3)].every(survivesRoundTrip));
  [
    '{"b": 1, "2": 2, "1": 3}',
    '[{"a": {"z": 0, "10": [], "9": {}}}, {"7": 1}]',
    '{"1x": 1, "-1": 2, "": 3, "4294967295": 4, "0": 5}',
    '{"__proto__": {"a": 1}, "toString": 2, "toJSON": 3, "length": 4}',
    '{"a": 1, "b": 2, "a": 3}',
    r'{"a\"7": "8", "": 0, "9" : 1, "3": 2, "9": 3}',
    r'{"a": 0, "2": 1, "\u0031": 2, "\u0032": 3}',
    r'{"01": 1, "\u00301": 2, "01": 3}',
    r'{"a": 0, "\u00002": 1, "2": 2}',
    '[-0, -0.0, 1.0, 1e2, 1E-7, 12345678901234567890, 0.1]',
    r'["\ud800", "\u0000", "\/"]',
    ' null ', 'true', '"a"', '7',
    '', '[1,]', '{"a" 1}', '01', '[1] x', '"\t"', '\ufeff1',
  ].forEach(decode);
  print(jsonDecode('[1e999]'));
  jsonDecode('{"b": 1, "1": [2], "b": 3}', reviver: (key, value) {
    print('$key $value');
    return value;
  });

  var depth = 0;
  for (var list = jsonDecode('${'[' * 20000}${']' * 20000}'); list.isNotEmpty; list = list[0]) {
    depth++;
  }
  print(depth);
  final Map<String, dynamic> changed = jsonDecode('{"a": [1], "b": 2}');
  print(changed..['a'].add('x')..remove('b')..['0'] = null);

  encode({'b': -0.0, '2': [], '1': {}, '__proto__': [1.0, 1e21], 'constructor': '\t'});
  encode({'\x00!': '\x00-', '\x000 a': '\x00', 'a"\x00!': r'\"\u0000!', r'\': '\x00 \x00'});
  encode(LinkedHashMap<String, int>(equals: (a, b) => false, hashCode: (a) => 0)..['a'] = 1..['a'] = 2);
  encode(-0.0);
  encode([1, {'2': -0.0, '1': [Opaque(), 2]}]);
  encode({'a': [[]], 'b': Wrapper(() => [0, Wrapper(() => {1: 2})])});
  encode([double.nan], (n) => [n]);
  final cycle = <Object?>[1];
  encode(cycle..add({'a': cycle}));
  encode(Wrapper(() => cycle));
  final shared = [1];
  encode([shared, shared, UnmodifiableListView(shared)]);

  final growing = <Object?>[];
  growing.add(Wrapper(() => (growing..add('late')).length));
  print(jsonEncode(growing));
}
