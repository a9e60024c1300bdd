// Lists, typed data and deep copies.
import 'dart:js_interop';
import 'dart:js_interop_unsafe';
import 'dart:typed_data';

@JS()
external T eval<T extends JSAny?>(String code);

@JS('JSON.stringify')
external String stringify(JSAny? value);

JSAny? apply(String function, JSAny? argument) =>
    eval<JSFunction>(function).callAsFunction(null, argument);

void attempt(Object? Function() action) {
  try {
    print(action());
  } on TypeError {
    print('TypeError');
  } on RangeError {
    print('RangeError');
  }
}

void main() {
  // A list and its array share their elements.
  final list = [3.toJS, 1.toJS];
  print(
    apply('(a) => [Array.isArray(a), a.push(2), a.sort().join()]', list.toJS),
  );
  print([list, identical(list.toJS.toDart, list)]);
  print(stringify(<int>[4, 5] as JSAny));
  final array = eval<JSArray<JSString>>('["a", "b"]');
  array.toDart.add('c'.toJS);
  print([stringify(array), array.length, array[2]]);
  apply('(a) => { a[0] = 5; }', array);
  attempt(() => array.toDart[0].toDart.length);
  print(
    eval<JSArray<JSAny?>>('[1, , undefined]').toDart.map((it) => it == null),
  );

  // So do a typed list and its array.
  final bytes = Uint8List(2)..[0] = 1;
  final before = bytes[0];
  apply('(a) => { a[0] = 200; }', bytes.toJS);
  print([before, bytes[0], identical(bytes.toJS.toDart, bytes)]);
  print(eval<JSFloat64Array>('new Float64Array([1.5, 2.5])').toDart.reversed);
  final view = eval<JSDataView>(
    'new DataView(new Uint8Array([1, 2, 3]).buffer, 1)',
  );
  print([view.toDart.lengthInBytes, view.toDart.getUint16(0)]);

  // JavaScript may take the bytes away between a test and a read.
  final moved = Int32List(4);
  final transfer = eval<JSFunction>(
    '(a) => { structuredClone(a.buffer, { transfer: [a.buffer] }); }',
  );
  attempt(() {
    if (moved.length < 4) return 'short';
    transfer.callAsFunction(null, moved.toJS);
    return moved[3];
  });
  print(moved.length);

  final data = <String, Object?>{
    'numbers': {1, 2.5},
    'nested': {'none': null, 'flag': true},
  };
  print(stringify(data.jsify()));
  print(data.jsify().dartify());
  data['self'] = data;
  final copy = data.jsify().dartify() as Map;
  print(identical(copy['self'], copy));
  print(eval('new Date(86400000)').dartify());
  print(eval('({ gone: undefined })').dartify());

  final big = eval<JSBigInt>('2n ** 70n');
  print([
    big,
    big.typeofEquals('bigint'),
    big.add(big),
    big == eval('2n ** 70n'),
  ]);
  final object = JSObject()..setProperty(JSSymbol.forKey('key'), 1.toJS);
  print(apply('(o) => o[Symbol.for("key")]', object));
  print(eval<JSIterable<JSNumber>>('new Set([4, 5])').toDartIterable.toList());
}
