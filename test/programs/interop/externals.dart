// External members, in each form that they take.
import 'dart:js_interop';
import 'dart:js_interop_unsafe';

@JS()
external T eval<T extends JSAny?>(String code);

@JS('JSON.stringify')
external String stringify(JSAny? value);

@JS('interopTest.total')
external int total;

@JS('interopTest.Point')
extension type Point._(JSObject _) implements JSObject {
  external Point(int x, [int y]);
  external factory Point.many(int a, int b, int c, int d, int e, int f);
  external static Point origin();
  external static String label;

  external int x;
  @JS('y')
  external int get height;
  external int get given;
  external int count([int a, int? b, int c, int d, int e, int f]);
  external String? get missing;
  @JS('missing')
  external String get promised;
  external JSAny? operator [](String key);
  external void operator []=(String key, JSAny? value);

  int get sum => x + height;
}

// Some of these keys are names that the runtime uses on its own objects.
extension type Options._(JSObject _) implements JSObject {
  external Options({String? $type, int? $name, bool $dart, JSAny? $flags});
  external String? get $type;
}

@JS('interopTest.Point')
@staticInterop
class Legacy {
  external factory Legacy(int x);
}

extension on Legacy {
  external int get x;
}

void attempt(Object? Function() action) {
  try {
    print(action());
  } on TypeError {
    print('TypeError');
  }
}

void main() {
  eval('''globalThis.interopTest = { total: 1, Point: class {
    static label = 'point';
    static origin() { return new this(0, 0); }
    constructor(x, y = 7) { this.x = x; this.y = y; this.given = arguments.length; }
    count() { return arguments.length; }
  } }''');
  total += 2;
  print(total);

  final point = Point(1)..x += 4;
  print([point.x, point.height, point.sum, point.given]);
  print([Point.many(1, 2, 3, 4, 5, 6).given, Point.origin().sum, Point.label]);
  print([point.count(), point.count(1, null), point.count(1, 2, 3, 4, 5, 6)]);
  print(Legacy(9).x);

  print(stringify(Options($type: 'a', $dart: true, $flags: null)));
  print(Options($name: 1).$type);

  // `undefined` is null, wherever it is put.
  late final String? kept = point.missing;
  print([
    kept,
    kept == null,
    point['missing'] is Null,
    {point.missing, null},
  ]);
  print([point['missing'].isUndefined, point['missing'].isNull]);
  print(point['missing'].typeofEquals('undefined'));
  point['copy'] = point['missing'];
  point['null'] = null;
  print(stringify(point));

  // What comes in is checked.
  attempt(() => point.promised);
  point['x'] = 'text'.toJS;
  attempt(() => point.x + 1);
  point['x'] = 1.5.toJS;
  attempt(() => point.x);
  attempt(() => eval<JSArray>('({})'));

  // An object of JavaScript's is no closure, and has one identity.
  final Object object = eval<JSObject>('interopTest');
  print([object is Function, object is Map, object is Pattern]);
  print(identical(object, globalContext['interopTest']));
  print({object: 'found'}[globalContext['interopTest']]);
  print([point.isA<Point>(), point.isA<JSArray>(), point.isA<JSObject>()]);
  print([point['x'].isA<JSNumber>(), null.isA<Point?>(), null.isA<Point>()]);
  print([point.instanceOfString('interopTest.Point'), point.has('copy')]);
  print(point.callMethod('count'.toJS, 1.toJS, 2.toJS));
  print(globalContext.delete('interopTest'.toJS));
}
