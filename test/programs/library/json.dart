// Reading and writing JSON.
import 'dart:convert';

import 'support/show.dart';

class Wrapper {
  final Object? Function() make;
  Wrapper(this.make);
  Object? toJson() => make();
}

String failureOf(Object? object) {
  try {
    return jsonEncode(object);
  } on JsonUnsupportedObjectError catch (e) {
    return '${[e is JsonCyclicError, e.cause is JsonCyclicError, e.cause is StateError, e.cause is NoSuchMethodError, e.partialResult]}';
  }
}

void main() {
  const sources = [
    ' { "a" : [ 1 , -0 , 1.5e+3 , true , false , null ] , "b" : { } , "a" : [ [ ] , { "" : "" } ] } ',
    r'"\"\\\/\b\f\n\r\t\u00e9\ud83d"',
    '[-0, 1E400, 0.25, 12345678901234567890]',
    '{"__proto__": 1}',
    '',
    '[',
    '[1,]',
    '[,1]',
    '[1 2]',
    '[1}',
    '{"a"}',
    '{"a":1,}',
    '{1:1}',
    '01',
    '-',
    '1.',
    '.5',
    '1e',
    '+1',
    'nul',
    'nullx',
    '"a',
    '"\n"',
    r'"\x"',
    r'"\u12g4"',
    r'"\',
    "'a'",
    '\ufeff1',
  ];
  for (final (index, source) in sources.indexed) {
    show(
      'decode $index',
      () => json.encode(jsonDecode(source), toEncodable: (n) => '$n'),
    );
  }
  final decoded = jsonDecode('{"a": [1]}');
  print([
    decoded is Map<String, dynamic>,
    decoded is Map<String, List>,
    decoded['a'] is List<int>,
    decoded['a']..add('x'),
  ]);
  print(jsonDecode('[' * 2000 + ']' * 2000).length);
  print(
    jsonDecode(
      '{"a": [1, {"b": 2}], "c": 3}',
      reviver: (key, value) => value is int
          ? '$key=$value'
          : key == null
          ? [value]
          : value,
    ),
  );

  final value = {
    'list': [
      1,
      2.5,
      [],
      {},
      {'deep': null},
    ],
    'text': 'é\u0001\u007f',
    'wrapped': Wrapper(() => [Wrapper(() => 1)]),
  };
  print(jsonEncode(value));
  print(const JsonEncoder.withIndent('  ').convert(value));
  print(
    const JsonEncoder.withIndent('').convert([
      [1],
    ]),
  );
  print(
    JsonEncoder((object) => '$object').convert([
      {1: 2},
      {3},
      double.nan,
    ]),
  );

  final shared = [1];
  final cycle = <Object>[];
  cycle.add(cycle);
  for (final object in [
    [shared, shared],
    cycle,
    [1, Object()],
    {1: 1},
    double.infinity,
    Wrapper(() => cycle),
    Wrapper(() => throw StateError('')),
    Wrapper(() => Wrapper(() => 1)),
  ]) {
    print(failureOf(object));
  }

  final normalize = json.inverted.fuse(
    JsonCodec.withReviver((_, value) => value),
  );
  print([normalize.encode('[ 1 ]'), normalize.decode('{ }')]);
  print(json.encoder.fuse(json.decoder).convert({'a': 1}));
  show('cast', () => json.decoder.cast<Object, int>().convert('"a"'));
}
