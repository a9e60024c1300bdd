// What can be asked of any value, and the conversions of the simple ones.

extension NullableUndefineableJSAnyExtension on JSAny? {
  /// Both `undefined` and `null` are Dart's null. So this and [isNull] can tell
  /// them apart only in the function that got the value from JavaScript.
  @pragma('reifold:interop', 'isUndefined')
  external bool get isUndefined;

  @pragma('reifold:interop', 'isNull')
  external bool get isNull;

  bool get isUndefinedOrNull => this == null;
  bool get isDefinedAndNotNull => this != null;
}

/// `isNull` or `isUndefined`, of a value whose origin the compiler cannot see.
bool _isUnknownNull(Object? value) =>
    value == null &&
    (throw UnsupportedError(
      "Telling null from undefined is not supported here: use 'isUndefinedOrNull'",
    ));

extension JSAnyUtilityExtension on JSAny? {
  @pragma('reifold:interop', 'typeofEquals')
  external bool typeofEquals(String typeString);

  bool instanceof(JSFunction constructor) =>
      _foreignInstanceOf(_release(this), _unbox(constructor._jsObject));

  /// False too if nothing has that name, which may hold dots.
  bool instanceOfString(String constructorName) {
    var type = _foreignGlobal();
    for (final name in constructorName.split('.')) {
      type = _propertyOrUndefined(type, name);
    }
    return constructorName != '' && _isInstanceOf(_release(this), type);
  }

  /// Whether it is what [T] stands for, by `typeof` or `instanceof`.
  @pragma('reifold:interop', 'isA')
  external bool isA<T extends JSAny?>();

  /// A deep copy, with lists for arrays and maps for plain objects.
  Object? dartify() => _Dartifier().convertDeeply(this);
}

extension NullableObjectUtilExtension on Object? {
  /// A deep copy, with arrays for iterables and objects for maps.
  JSAny? jsify() => _Jsifier().convertDeeply(this) as JSAny?;

  @pragma('reifold:interop', 'isA')
  external bool isA<T extends JSAny?>();
}

_Foreign _propertyOrUndefined(_Foreign object, String name) =>
    _foreignIsNullish(object) ? object : _foreignGet(object, name);

bool _isInstanceOf(_Foreign value, _Foreign type) =>
    !_foreignIsNullish(type) && _foreignInstanceOf(value, type);

/// `isA`, for a type that has a constructor.
bool _isInstanceOfValue(Object value, _Foreign type) =>
    value is _JSObject && _isInstanceOf(_unbox(value), type);

/// Each member is the operator of JavaScript's that its name says.
extension JSAnyOperatorExtension on JSAny? {
  JSAny add(JSAny? any) => _apply('+', any)!;
  JSAny subtract(JSAny? any) => _apply('-', any)!;
  JSAny multiply(JSAny? any) => _apply('*', any)!;
  JSAny divide(JSAny? any) => _apply('/', any)!;
  JSAny modulo(JSAny? any) => _apply('%', any)!;
  JSAny exponentiate(JSAny? any) => _apply('**', any)!;
  JSNumber unsignedRightShift(JSAny? any) => _apply('>>>', any) as JSNumber;

  JSBoolean greaterThan(JSAny? any) => _apply('>', any) as JSBoolean;
  JSBoolean greaterThanOrEqualTo(JSAny? any) => _apply('>=', any) as JSBoolean;
  JSBoolean lessThan(JSAny? any) => _apply('<', any) as JSBoolean;
  JSBoolean lessThanOrEqualTo(JSAny? any) => _apply('<=', any) as JSBoolean;
  JSBoolean equals(JSAny? any) => _apply('==', any) as JSBoolean;
  JSBoolean notEquals(JSAny? any) => (!equals(any).toDart).toJS;
  JSBoolean strictEquals(JSAny? any) => jsIdentical(this, any).toJS;
  JSBoolean strictNotEquals(JSAny? any) => (!jsIdentical(this, any)).toJS;

  JSAny? and(JSAny? any) => _apply('&&', any);
  JSAny? or(JSAny? any) => _apply('||', any);
  JSBoolean get not => (!isTruthy.toDart).toJS;
  JSBoolean get isTruthy => _toBoolean(this);

  JSAny? _apply(String operator, JSAny? other) =>
      _adopt(_foreignOperate(operator, _release(this), _release(other)))
          as JSAny?;
}

@JS('Boolean')
external JSBoolean _toBoolean(JSAny? value);

extension JSNumberToNumber on JSNumber {
  double get toDartDouble => _jsNumber;

  /// It throws unless the number is whole.
  int get toDartInt => _jsNumber as int;
}

extension DoubleToJSNumber on double {
  JSNumber get toJS => JSNumber._(this);
}

extension NumToJSExtension on num {
  JSNumber get toJS => JSNumber._(toDouble());
}

extension JSBooleanToBool on JSBoolean {
  bool get toDart => _jsBoolean;
}

extension BoolToJSBoolean on bool {
  JSBoolean get toJS => JSBoolean._(this);
}

extension JSStringToString on JSString {
  String get toDart => _jsString;
}

extension StringToJSString on String {
  JSString get toJS => JSString._(this);
}

extension ExternalDartReferenceToObject<T extends Object?>
    on ExternalDartReference<T> {
  T get toDartObject => _referent;
}

extension ObjectToExternalDartReference<T extends Object?> on T {
  ExternalDartReference<T> get toExternalReference =>
      ExternalDartReference<T>._(this);
}

final class _JSBoxedObject extends _JSPlainObject {
  final Object _content;

  _JSBoxedObject(super._object, this._content);
}

extension JSBoxedDartObjectToObject on JSBoxedDartObject {
  Object get toDart {
    final box = _jsObject;
    if (box is _JSBoxedObject) return box._content;
    throw Exception('The object was not made by toJSBox in this program');
  }
}

extension ObjectToJSBoxedDartObject on Object {
  /// It throws for a value that is JavaScript's already.
  JSBoxedDartObject get toJSBox {
    if (this is _JSBox) {
      throw Exception('A value of JavaScript cannot be boxed');
    }
    final object = _newForeignObject();
    return JSBoxedDartObject._(
      _registerBox(object, _JSBoxedObject(object, this)),
    );
  }
}
