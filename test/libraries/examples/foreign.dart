// The types of dart:js_interop cross as themselves.
import 'dart:js_interop';
import 'dart:js_interop_unsafe';

extension type Point._(JSObject _) implements JSObject {
  external Point({int x});
  external int x;
}

@JS()
@staticInterop
class Legacy {}

@JS('Math.max')
external int larger(int a, [int b]);

Point moved(Point point) => point..x += 1;
Point origin() => Point(x: 0);
List<Point> row(List<Point> points) => [...points.reversed];
Legacy legacy(Legacy value) => value;
JSAny? same(JSAny? value) => value;
Object? byValue(Object? value) => value;
JSAny? property(JSObject object, JSString key) => object.getProperty(key);
JSArray<JSNumber> grown(JSArray<JSNumber> array) => array..add(3.toJS);
JSArray<JSNumber> asArray(List<JSNumber> list) => list.toJS;
JSUint8Array cleared(JSUint8Array bytes) => (bytes.toDart..[0] = 0).toJS;
JSFunction doubler() => ((int value) => 2 * value).toJS;
JSPromise<JSString> loud(JSPromise<JSString> text) =>
    text.toDart.then((it) => it.toDart.toUpperCase().toJS).toJS;
T first<T extends JSAny?>(JSArray<T> array) => array[0];
bool isMissing<T extends JSAny?>(T value) => value == null;
