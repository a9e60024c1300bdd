// What a library's adapters convert single values with. src/boundary generates
// the adapters, and `BuiltIn` there gives the signatures of these functions.

/// Checks and converts a value that comes in. [place] says where it stands.
typedef _Receive<T> = T Function(_Foreign value, String place);

/// Converts a value that goes out.
typedef _Send<T> = _Foreign Function(T value, bool isReadOnly);

// Instances.

/// The one wrapper of [object].
_Foreign _wrap(Object object) {
  final known = _wrapperOf(object);
  return _foreignIsNullish(known)
      ? _newWrapper(_Foreign._(object._wrapperPrototype), object)
      : known;
}

Object? _rootPrototype;

/// What every wrapper inherits. That of a class which the API never mentions
/// has nothing else.
_Foreign _opaquePrototype() =>
    _Foreign._(_rootPrototype ??= _newRootPrototype()._value);

_Foreign _newRootPrototype() {
  final prototype = _newForeignObject();
  _defineMethod(
    prototype,
    'toString',
    _namedFunction(
      (self, _) => _foreign(_textOf(_unwrap(self) ?? 'a prototype')),
      'toString',
    ),
  );
  return prototype;
}

@pragma('reifold:never-inline')
String _textOf(Object object) {
  try {
    return object.toString();
  } on Object {
    return "an object whose 'toString' throws";
  }
}

/// A primitive, what came in as an opaque value, or else a wrapper.
_Foreign _sendOpaque(Object? value) {
  if (value == null || value is String || value is num || value is bool) {
    return _foreign(value);
  }
  if (value is _ForeignFailure) return value._thrown;
  return value is _JSBox ? value._raw : _wrap(value);
}

// Type parameters.

/// It is not null, so that it goes back as `undefined`.
final Object _undefined = _JSUndefined();

final class _JSUndefined implements _JSBox {
  _Foreign get _raw => _foreignUndefined();
  String toString() => 'undefined';
}

/// Converts nothing, and checks the value against [T].
T _receiveAs<T>(_Foreign value, String place) {
  if (_foreignStrictEquals(value, _foreignUndefined())) {
    final box = _undefined;
    if (null is T && box is T) return _trust<T>(box);
  }
  final object = _unwrap(value) ?? _adopt(value);
  return object is T ? object : _refuse(value, place, 'of the type $T');
}

/// The reverse of [_receiveAs]. What Dart made goes out by its value.
_Foreign _sendAsItCame(Object? value, bool isReadOnly) {
  if (value is Iterable || value is Map) {
    final known = _wrapperOf(value!);
    if (!_foreignIsNullish(known)) return known;
  }
  return _sendAny(value, isReadOnly);
}

// Classes that JavaScript has one of its own for.

BigInt _receiveBigInt(_Foreign value, String place) =>
    _foreignTypeOf(value) == 'bigint'
    ? BigInt._(value._value)
    : _refuse(value, place, 'a bigint');

_Foreign _sendBigInt(BigInt value, bool isReadOnly) => _foreign(value._value);

DateTime _receiveDateTime(_Foreign value, String place) {
  if (_isBuiltIn(value, 'Date')) {
    final time = _foreignInvoke0(value, 'getTime');
    if (_isForeignInteger(time)) return DateTime._(_asInt(time), 0, false);
  }
  _refuse(value, place, 'a valid Date');
}

_Foreign _sendDateTime(DateTime value, bool isReadOnly) =>
    _foreignNew1(_globalNamed('Date'), _foreign(value.millisecondsSinceEpoch));

// Typed data, which shares its bytes.

/// The list for a typed array of the class [name]. It is the array's box, so `==`
/// finds it again. Unlike [_box], this reaches no class but that of [make].
@pragma('reifold:always-inline')
T _typedList<T extends _JSObject>(
  _Foreign value,
  String place,
  String name,
  T make(Object array, int length, bool isReadOnly),
) {
  if (_foreignBinaryKind(value) != name) {
    _refuse(value, place, 'of the type $name');
  }
  final known = _weakMapGet(_foreignBoxes(), value._value);
  return _trust<T>(known ?? _registerBox(value, make(value._value, 0, false)));
}

Int8List _receiveInt8List(_Foreign value, String place) =>
    _typedList(value, place, 'Int8Array', Int8List._);
Uint8List _receiveUint8List(_Foreign value, String place) =>
    _typedList(value, place, 'Uint8Array', Uint8List._);
Uint8ClampedList _receiveUint8ClampedList(_Foreign value, String place) =>
    _typedList(value, place, 'Uint8ClampedArray', Uint8ClampedList._);
Int16List _receiveInt16List(_Foreign value, String place) =>
    _typedList(value, place, 'Int16Array', Int16List._);
Uint16List _receiveUint16List(_Foreign value, String place) =>
    _typedList(value, place, 'Uint16Array', Uint16List._);
Int32List _receiveInt32List(_Foreign value, String place) =>
    _typedList(value, place, 'Int32Array', Int32List._);
Uint32List _receiveUint32List(_Foreign value, String place) =>
    _typedList(value, place, 'Uint32Array', Uint32List._);
Float32List _receiveFloat32List(_Foreign value, String place) =>
    _typedList(value, place, 'Float32Array', Float32List._);
Float64List _receiveFloat64List(_Foreign value, String place) =>
    _typedList(value, place, 'Float64Array', Float64List._);

_Foreign _sendTypedList(_TypedList<num> list, bool isReadOnly) =>
    list._isReadOnly ? _copyBytes(list._raw) : list._raw;

ByteBuffer _receiveByteBuffer(_Foreign value, String place) =>
    _isBuiltIn(value, 'ArrayBuffer') || _isBuiltIn(value, 'SharedArrayBuffer')
    ? ByteBuffer._(value._value, false)
    : _refuse(value, place, 'an ArrayBuffer');

_Foreign _sendByteBuffer(ByteBuffer buffer, bool isReadOnly) {
  final bytes = _foreign(buffer._bytes);
  return buffer._isReadOnly ? _foreignInvoke0(bytes, 'slice') : bytes;
}

ByteData _receiveByteData(_Foreign value, String place) =>
    _foreignBinaryKind(value) == 'DataView'
    ? _dataOver(value)
    : _refuse(value, place, 'a DataView');

_Foreign _sendByteData(ByteData data, bool isReadOnly) {
  final view = _foreign(data._view);
  return data.buffer._isReadOnly ? _copyBytes(view) : view;
}

int _countOf(_Foreign object, String key) {
  final count = _foreignGet(object, key);
  return _isForeignInteger(count)
      ? _asInt(count)
      : _refuse(count, key, 'an integer');
}

// Functions of no known signature, whose arguments and results go by value.

Function _receiveFunction(_Foreign function, String place) {
  if (_foreignTypeOf(function) != 'function') {
    _refuse(function, place, 'a function');
  }
  final original = _closureOf(function);
  if (original is Function) return original;
  dynamic closure([
    dynamic a = _absent,
    dynamic b = _absent,
    dynamic c = _absent,
    dynamic d = _absent,
    dynamic e = _absent,
    dynamic f = _absent,
    dynamic g = _absent,
    dynamic h = _absent,
  ]) {
    final arguments = _newForeignArray();
    for (final argument in <Object?>[a, b, c, d, e, f, g, h]) {
      if (identical(argument, _absent)) break;
      _foreignPush(arguments, _sendAny(argument, true));
    }
    final result = _foreignApply(function, _foreignUndefined(), arguments);
    return _receiveAny(result, place);
  }

  _standFor(closure, function);
  return closure;
}

_Foreign _sendFunction(Function function, bool isReadOnly) => _sendClosure(
  _entryPoint((arguments) {
    final values = <Object?>[
      for (var i = 0; i < _lengthOf(arguments); i++)
        _receiveAny(_foreignGet(arguments, i), 'an argument'),
    ];
    return _sendAny(Function.apply(function, values), false);
  }),
  function,
  'Function',
);

// Calls from JavaScript, and exceptions.

/// The same as an adapter does around its call.
_Foreign _entryPoint(_Foreign Function(_Foreign arguments) body) =>
    _namedFunction((_, arguments) {
      final mark = _enterLibrary();
      // No `finally`: it would catch the `Error`, and throw what is behind it.
      try {
        final result = body(arguments);
        _leaveLibrary(mark);
        return result;
      } catch (error, trace) {
        _abandonLibrary(mark);
        _throwForeign(_errorOfCaught(error, trace));
      }
    }, '');

/// What an adapter's handler does.
@pragma('reifold:never-inline')
Never _throwOutOfLibrary(Object exception, Object? mark) {
  _abandonLibrary(mark);
  _throwForeign(
    _isForeignException(exception)
        ? _foreignThrown(exception)
        : _errorOf(
            _trust<Object>(_thrownValue(exception)),
            _exceptionFrames(exception),
          ),
  );
}

/// What JavaScript gets for a thrown value. What it threw itself, it gets back.
_Foreign _errorOf(Object error, String frames) {
  if (error is _ForeignFailure) return error._thrown;
  if (error is _JSBox) return error._raw;
  final text = _textOf(error);
  return _newError(_sendOpaque(error), error, text, frames, error is TypeError);
}

/// If JavaScript threw a string, only the trace tells that Dart did not.
_Foreign _errorOfCaught(Object error, StackTrace trace) {
  if (trace is _ExceptionStackTrace && _isForeignException(trace._exception)) {
    final exception = trace._exception;
    if (identical(_caughtValue(exception), error)) {
      return _foreignThrown(exception);
    }
  }
  return _errorOf(error, trace is _ExceptionStackTrace ? '$trace' : '');
}

Never _refuse(_Foreign value, String place, String expected) {
  while (true) {
    _throwRefusal(value, place, expected);
  }
}

@pragma('reifold:intrinsic', 'boundary.refuse')
external void _throwRefusal(_Foreign value, String place, String expected);
@pragma('reifold:intrinsic', 'boundary.isInteger')
external bool _isForeignInteger(_Foreign value);
@pragma('reifold:intrinsic', 'boundary.asInt')
external int _asInt(_Foreign value);
@pragma('reifold:intrinsic', 'boundary.isBuiltIn')
external bool _isBuiltIn(_Foreign value, String name);
@pragma('reifold:intrinsic', 'boundary.isTypedArray')
external bool _isTypedArray(_Foreign value);
@pragma('reifold:intrinsic', 'boundary.copyBytes')
external _Foreign _copyBytes(_Foreign view);
@pragma('reifold:intrinsic', 'boundary.wrap')
external _Foreign _newWrapper(_Foreign prototype, Object object);
@pragma('reifold:intrinsic', 'boundary.wrapperOf')
external _Foreign _wrapperOf(Object object);
@pragma('reifold:intrinsic', 'boundary.unwrap')
external Object? _unwrap(_Foreign value);
@pragma('reifold:intrinsic', 'boundary.defineMethod')
external void _defineMethod(_Foreign target, String name, _Foreign method);
@pragma('reifold:intrinsic', 'boundary.function')
external _Foreign _namedFunction(
  _Foreign Function(_Foreign self, _Foreign arguments) body,
  String name,
);
@pragma('reifold:intrinsic', 'boundary.standFor')
external void _standFor(Function closure, _Foreign function);
@pragma('reifold:intrinsic', 'boundary.sendClosure')
external _Foreign _sendClosure(_Foreign fresh, Function closure, String key);
@pragma('reifold:intrinsic', 'boundary.closureOf')
external Object? _closureOf(_Foreign function);
@pragma('reifold:intrinsic', 'boundary.error')
external _Foreign _newError(
  _Foreign cause,
  Object error,
  String text,
  String frames,
  bool isTypeError,
);
@pragma('reifold:intrinsic', 'exception.isForeign')
external bool _isForeignException(Object exception);
