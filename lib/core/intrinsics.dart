// The rows of src/ir/intrinsics that are not themselves public members.
// None of them checks anything: that is the caller's job.

/// [value] as a [T], which the caller knows it to be. It runs no code.
@pragma('reifold:intrinsic', 'refine')
external T _trust<T>(Object? value);

/// [index], or an [IndexError] unless `0 <= index < length`.
@pragma('reifold:intrinsic', 'checkBounds')
external int _checkBounds(int index, int length);

/// The instruction `CallSpread`. The lists are arrays.
@pragma('reifold:intrinsic', 'callSpread')
external dynamic _callSpread(
  Function function,
  List<Object?> positional,
  List<String> names,
  List<Object?> values,
);

// Numbers.

@pragma('reifold:intrinsic', 'num.remainder')
external num _remainder(num a, num b);
@pragma('reifold:intrinsic', 'num.floor')
external double _floor(num value);
@pragma('reifold:intrinsic', 'num.ceil')
external double _ceil(num value);
@pragma('reifold:intrinsic', 'num.trunc')
external double _truncate(num value);
@pragma('reifold:intrinsic', 'num.round')
external double _roundHalfUp(num value);
@pragma('reifold:intrinsic', 'num.toInt32')
external int _toInt32(num value);
@pragma('reifold:intrinsic', 'int.shiftLeft')
external int _shiftLeft(int value, int count);
@pragma('reifold:intrinsic', 'int.shiftRight')
external int _shiftRight(int value, int count);
@pragma('reifold:intrinsic', 'int.shiftRightUnsigned')
external int _shiftRightUnsigned(int value, int count);
@pragma('reifold:intrinsic', 'int.multiply32')
external int _multiply32(int a, int b);
@pragma('reifold:intrinsic', 'int.leadingZeros')
external int _leadingZeros(int value);
@pragma('reifold:intrinsic', 'num.toString')
external String _numberToString(num value);
@pragma('reifold:intrinsic', 'num.toFixed')
external String _toFixed(num value, int digits);
@pragma('reifold:intrinsic', 'num.toExponential')
external String _toExponential(num value, int digits);
@pragma('reifold:intrinsic', 'num.toShortestExponential')
external String _toShortestExponential(num value);
@pragma('reifold:intrinsic', 'num.toPrecision')
external String _toPrecision(num value, int digits);
@pragma('reifold:intrinsic', 'num.toRadix')
external String _toRadix(num value, int radix);
@pragma('reifold:intrinsic', 'num.parseFloat')
external double _parseFloat(String text);
@pragma('reifold:intrinsic', 'num.parseInt')
external int _parseInt(String text, int radix);

// Strings.

@pragma('reifold:intrinsic', 'string.codeUnitAt')
external int _codeUnitAt(String string, int index);
@pragma('reifold:intrinsic', 'string.charAt')
external String _charAt(String string, int index);
@pragma('reifold:intrinsic', 'string.substring')
external String _substring(String string, int start, int end);
@pragma('reifold:intrinsic', 'string.less')
external bool _stringLess(String a, String b);
@pragma('reifold:intrinsic', 'string.indexOf')
external int _stringIndexOf(String string, String part, int start);
@pragma('reifold:intrinsic', 'string.lastIndexOf')
external int _stringLastIndexOf(String string, String part, int start);
@pragma('reifold:intrinsic', 'string.startsWith')
external bool _stringStartsWith(String string, String part, int start);
@pragma('reifold:intrinsic', 'string.repeat')
external String _repeat(String string, int times);
@pragma('reifold:intrinsic', 'string.quote')
external String _quote(String string);
@pragma('reifold:intrinsic', 'string.fromCodeUnit')
external String _fromCodeUnit(int unit);

// Native lists. A class that implements List must never get here.

@pragma('reifold:intrinsic', 'list.isNative')
external bool _isNativeList(Object? value);
@pragma('reifold:intrinsic', 'list.length')
external int _listLength(List<Object?> list);
@pragma('reifold:intrinsic', 'list.get')
external E _listGet<E>(List<E> list, int index);
@pragma('reifold:intrinsic', 'list.set')
external void _listSet(List<Object?> list, int index, Object? element);
@pragma('reifold:intrinsic', 'list.push')
external void _listPush(List<Object?> list, Object? element);
@pragma('reifold:intrinsic', 'list.pop')
external E _listPop<E>(List<E> list);
@pragma('reifold:intrinsic', 'list.setLength')
external void _listSetLength(List<Object?> list, int length);
@pragma('reifold:intrinsic', 'list.fill')
external void _listFill(
  List<Object?> list,
  Object? element,
  int start,
  int end,
);
@pragma('reifold:intrinsic', 'list.insert')
external void _listInsert(List<Object?> list, int index, Object? element);
@pragma('reifold:intrinsic', 'list.remove')
external void _listRemove(List<Object?> list, int index, int count);
@pragma('reifold:intrinsic', 'list.markFixedLength')
external void _markFixedLength(List<Object?> list);
@pragma('reifold:intrinsic', 'list.markUnmodifiable')
external void _markUnmodifiable(List<Object?> list);
@pragma('reifold:intrinsic', 'list.isFixedLength')
external bool _isFixedLength(List<Object?> list);
@pragma('reifold:intrinsic', 'list.isUnmodifiable')
external bool _isUnmodifiable(List<Object?> list);

// JavaScript's maps, and cursors over them.

@pragma('reifold:intrinsic', 'map.new')
external Object _newNativeMap();
@pragma('reifold:intrinsic', 'map.size')
external int _mapSize(Object map);
@pragma('reifold:intrinsic', 'map.has')
external bool _mapHas(Object map, Object? key);
@pragma('reifold:intrinsic', 'map.get')
external Object? _mapGet(Object map, Object? key);
@pragma('reifold:intrinsic', 'map.set')
external void _mapSet(Object map, Object? key, Object? value);
@pragma('reifold:intrinsic', 'map.delete')
external bool _mapDelete(Object map, Object? key);
@pragma('reifold:intrinsic', 'map.clear')
external void _mapClear(Object map);
@pragma('reifold:intrinsic', 'map.keys')
external Object _mapKeys(Object map);
@pragma('reifold:intrinsic', 'map.values')
external Object _mapValues(Object map);
@pragma('reifold:intrinsic', 'cursor.next')
external Object? _cursorNext(Object cursor);

// Objects and types.

@pragma('reifold:intrinsic', 'object.identityHash')
external int _identityHash(Object object);
@pragma('reifold:intrinsic', 'type.of')
external Type _typeOf(Object? value);
@pragma('reifold:intrinsic', 'type.isSubtype')
external bool _isSubtype(Type type, Type supertype);

// Exceptions. An exception is one throw of a value, not the value.

@pragma('reifold:intrinsic', 'exception.value')
external Object? _thrownValue(Object exception);
@pragma('reifold:intrinsic', 'exception.isStackOverflow')
external bool _isStackOverflow(Object exception);
@pragma('reifold:intrinsic', 'exception.message')
external String _exceptionMessage(Object exception);
@pragma('reifold:intrinsic', 'exception.stack')
external String _exceptionFrames(Object exception);
@pragma('reifold:intrinsic', 'exception.here')
external Object _exceptionHere();
@pragma('reifold:intrinsic', 'exception.firstThrowOf')
external Object? _firstThrowOf(Object value);
@pragma('reifold:intrinsic', 'exception.trace')
external StackTrace? _attachedTrace(Object exception);
@pragma('reifold:intrinsic', 'exception.setTrace')
external void _attachTrace(Object exception, StackTrace trace);
@pragma('reifold:intrinsic', 'exception.throwWithTrace')
external void _throwWithTrace(Object value, StackTrace trace);

// The host.

@pragma('reifold:intrinsic', 'io.print')
external void _printLine(String line);
@pragma('reifold:intrinsic', 'clock.now')
external double _clockMilliseconds();
