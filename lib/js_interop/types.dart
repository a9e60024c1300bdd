// The static types of JavaScript's values. Each erases to the class of a box, or
// to a primitive. A static method `_isA` takes the place of `instanceof` in `isA`.

/// Any value of JavaScript's but `null` and `undefined`.
extension type JSAny._(Object _jsAny) implements Object {
  static bool _isA(Object value) =>
      value is _JSObject ||
      value is _JSPrimitive ||
      value is String ||
      value is num ||
      value is bool;
}

/// An object, an array or a function.
@JS('Object')
extension type JSObject._(_JSObject _jsObject) implements JSAny {
  /// `{}`.
  JSObject() : _jsObject = _box(_newForeignObject());

  JSObject.fromInteropObject(Object interopObject)
    : _jsObject = interopObject as _JSObject;

  static bool _isA(Object value) => value is _JSObject;
}

@JS('Function')
extension type JSFunction._(_JSFunction _jsFunction) implements JSObject {
  static bool _isA(Object value) => value is _JSFunction;
}

/// A function that was made by `toJS`.
@JS('Function')
extension type JSExportedDartFunction._(_JSFunction _jsExportedDartFunction)
    implements JSFunction {
  static bool _isA(Object value) => value is _JSExportedFunction;
}

/// An array. Nothing holds it to [T], so each element is checked as it is read.
@JS('Array')
extension type JSArray<T extends JSAny?>._(_JSArray _jsArray)
    implements JSObject, JSIterable<T> {
  external JSArray();
  external JSArray.withLength(int length);

  external static JSArray<T> from<T extends JSAny>(JSObject arrayLike);

  external int length;
  external T operator [](int position);
  external void operator []=(int position, T value);

  @JS('push')
  external void add(T value);

  static bool _isA(Object value) => value is _JSArray;
}

/// A promise, or any object with such a `then`.
@JS('Promise')
extension type JSPromise<T extends JSAny?>._(_JSObject _jsPromise)
    implements JSObject {
  external JSPromise(JSFunction executor);
}

/// An object with no members, which holds one of Dart's.
@JS('Object')
extension type JSBoxedDartObject._(_JSObject _jsBoxedDartObject)
    implements JSObject {
  static bool _isA(Object value) => value is _JSBoxedObject;
}

extension type JSNumber._(double _jsNumber) implements JSAny {
  static bool _isA(Object value) => value is num;
}

extension type JSBoolean._(bool _jsBoolean) implements JSAny {
  static bool _isA(Object value) => value is bool;
}

extension type JSString._(String _jsString)
    implements JSAny, JSIterable<JSString> {
  static bool _isA(Object value) => value is String;
}

extension type JSBigInt._(_JSBigInt _jsBigInt) implements JSAny {
  static bool _isA(Object value) => value is _JSBigInt;
}

@JS('Symbol')
extension type JSSymbol._(_JSSymbol _jsSymbol) implements JSAny {
  /// A symbol that is like no other.
  JSSymbol([String? description])
    : _jsSymbol = _JSSymbol(
        _foreignInvoke1(
          _foreignGlobal(),
          'Symbol',
          description == null ? _foreignUndefined() : _foreign(description),
        ),
      );

  /// The symbol that the global registry has for [key].
  @JS('for')
  external static JSSymbol forKey(String key);

  external static JSSymbol get asyncIterator;
  external static JSSymbol get hasInstance;
  external static JSSymbol get isConcatSpreadable;
  external static JSSymbol get iterator;
  external static JSSymbol get match;
  external static JSSymbol get matchAll;
  external static JSSymbol get replace;
  external static JSSymbol get search;
  external static JSSymbol get species;
  external static JSSymbol get split;
  external static JSSymbol get toPrimitive;
  external static JSSymbol get toStringTag;
  external static JSSymbol get unscopables;

  external String get description;

  /// Its key in the global registry, if it is there.
  String? get key => _keyFor(this);

  @JS('keyFor')
  external static String? _keyFor(JSSymbol symbol);

  static bool _isA(Object value) => value is _JSSymbol;
}

/// A Dart value that JavaScript can hold and give back, but not look into.
extension type ExternalDartReference<T extends Object?>._(T _referent) {}

typedef JSVoid = void;

/// `globalThis`.
@pragma('reifold:always-inline')
JSObject get globalContext => JSObject._(_box(_foreignGlobal()));

/// `import(moduleName)`.
JSPromise<JSObject> importModule(JSAny moduleName) =>
    JSPromise._(_box(_foreignImport(_release(moduleName))));

/// `a === b`.
bool jsIdentical(Object? a, Object? b) =>
    identical(a, b) || a is _JSPrimitive && a == b;
