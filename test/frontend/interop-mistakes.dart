// Each marked line has one mistake, of the kind that it names. Every other line is valid.
import 'dart:js_interop';

external int unmarked(); // invalid-external
@JS()
external List<int> list(); // invalid-interop-type
@JS()
external void named({int a}); // invalid-external
@JS()
external T unbounded<T>(); // invalid-interop-type
@JS()
external T bounded<T extends JSAny?>(ExternalDartReference<List<int>> held);
@JS()
external Object variable(); // invalid-interop-type

extension type Thing._(JSObject _) implements JSObject {
  external Thing(int a);
  external Thing.mixed(int a, {int b}); // invalid-external
  external void take(void Function() callback); // invalid-interop-type
  external int operator +(int other); // invalid-external
  external int operator [](int index);
  external int size();
}

extension type Literal._(JSObject _) implements JSObject {
  external Literal({int a});
}

extension type Name(JSString _) implements JSString {}

extension on int {
  external int get outside; // invalid-external
}

@JS()
extension type Plain(int _) {} // invalid-interop-declaration

@JS()
class Unmarked {} // invalid-interop-declaration

@JS()
@staticInterop
class Static {
  int get own => 1; // invalid-interop-declaration
}

class Below implements Static { // invalid-interop-declaration
  int get own => 1;
}

@JSExport()
class Empty {} // invalid-export

@JSExport()
class Twice { // invalid-export
  int a = 0;
  @JSExport('a')
  void b() {}
}

void uses<T extends JSAny>(Thing thing, Function function) {
  thing.size; // invalid-interop-use
  Thing.new; // invalid-interop-use
  Static(); // invalid-interop-use
  thing.typeofEquals;
  function.toJS; // invalid-interop-use
  (({int? a}) {}).toJS; // invalid-interop-use
  ((List<int> a) {}).toJS; // invalid-interop-type
  (() async {}).toJS; // invalid-interop-type
  thing.isA<T>(); // invalid-interop-use
  thing.isA<Literal>(); // invalid-interop-use
  thing.isA<Name>(); // invalid-interop-use
  createJSInteropWrapper(Object()); // invalid-export
}

void main() {}
