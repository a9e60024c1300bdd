// Typed arrays, views and buffers. The box of each is its class of
// `dart:typed_data`, so a conversion does nothing, and both sides share the bytes.

/// The box for [object], if it is of such a kind.
_JSObject? _newBinaryBox(_Foreign object) {
  final kind = _foreignBinaryKind(object);
  if (kind == '') return null;
  final host = object._value;
  if (kind == 'ArrayBuffer' || kind == 'SharedArrayBuffer') {
    return ByteBuffer._(host, false);
  }
  if (kind == 'DataView') return _dataOver(object);
  // With JavaScript about, a typed list asks its array for the length.
  return switch (kind) {
    'Int8Array' => Int8List._(host, 0, false),
    'Uint8Array' => Uint8List._(host, 0, false),
    'Uint8ClampedArray' => Uint8ClampedList._(host, 0, false),
    'Int16Array' => Int16List._(host, 0, false),
    'Uint16Array' => Uint16List._(host, 0, false),
    'Int32Array' => Int32List._(host, 0, false),
    'Uint32Array' => Uint32List._(host, 0, false),
    'Float32Array' => Float32List._(host, 0, false),
    'Float64Array' => Float64List._(host, 0, false),
    _ => null,
  };
}

ByteData _dataOver(_Foreign view) {
  final buffer = ByteBuffer._(_arrayBuffer(view._value), false);
  final length = _adoptNumber(_foreignGet(view, 'byteLength')) as int;
  return ByteData._over(view._value, buffer, _arrayOffset(view._value), length);
}

@JS('ArrayBuffer')
extension type JSArrayBuffer._(ByteBuffer _jsArrayBuffer) implements JSObject {
  external JSArrayBuffer(int length, [JSObject options]);
}

extension JSArrayBufferToByteBuffer on JSArrayBuffer {
  ByteBuffer get toDart => _jsArrayBuffer;
}

extension ByteBufferToJSArrayBuffer on ByteBuffer {
  JSArrayBuffer get toJS =>
      _foreignBinaryKind(_foreign(_bytes)) == 'ArrayBuffer'
      ? JSArrayBuffer._(this)
      : throw StateError('A SharedArrayBuffer is not a JSArrayBuffer');
}

@JS('DataView')
extension type JSDataView._(ByteData _jsDataView) implements JSObject {
  external JSDataView(JSArrayBuffer buffer, [int byteOffset, int byteLength]);
}

extension JSDataViewToByteData on JSDataView {
  ByteData get toDart => _jsDataView;
}

extension ByteDataToJSDataView on ByteData {
  JSDataView get toJS => JSDataView._(this);
}

extension type JSTypedArray._(_TypedList<num> _jsTypedArray)
    implements JSObject {
  static bool _isA(Object value) =>
      value is _JSObject && _foreignBinaryKind(_unbox(value)).endsWith('Array');
}

@JS('Int8Array')
extension type JSInt8Array._(Int8List _list) implements JSTypedArray {
  external JSInt8Array([JSArrayBuffer buffer, int byteOffset, int length]);
  external JSInt8Array.withLength(int length);
}

extension JSInt8ArrayToInt8List on JSInt8Array {
  Int8List get toDart => _list;
}

extension Int8ListToJSInt8Array on Int8List {
  JSInt8Array get toJS => JSInt8Array._(this);
}

@JS('Uint8Array')
extension type JSUint8Array._(Uint8List _list) implements JSTypedArray {
  external JSUint8Array([JSArrayBuffer buffer, int byteOffset, int length]);
  external JSUint8Array.withLength(int length);
}

extension JSUint8ArrayToUint8List on JSUint8Array {
  Uint8List get toDart => _list;
}

extension Uint8ListToJSUint8Array on Uint8List {
  JSUint8Array get toJS => JSUint8Array._(this);
}

@JS('Uint8ClampedArray')
extension type JSUint8ClampedArray._(Uint8ClampedList _list)
    implements JSTypedArray {
  external JSUint8ClampedArray([
    JSArrayBuffer buffer,
    int byteOffset,
    int length,
  ]);
  external JSUint8ClampedArray.withLength(int length);
}

extension JSUint8ClampedArrayToUint8ClampedList on JSUint8ClampedArray {
  Uint8ClampedList get toDart => _list;
}

extension Uint8ClampedListToJSUint8ClampedArray on Uint8ClampedList {
  JSUint8ClampedArray get toJS => JSUint8ClampedArray._(this);
}

@JS('Int16Array')
extension type JSInt16Array._(Int16List _list) implements JSTypedArray {
  external JSInt16Array([JSArrayBuffer buffer, int byteOffset, int length]);
  external JSInt16Array.withLength(int length);
}

extension JSInt16ArrayToInt16List on JSInt16Array {
  Int16List get toDart => _list;
}

extension Int16ListToJSInt16Array on Int16List {
  JSInt16Array get toJS => JSInt16Array._(this);
}

@JS('Uint16Array')
extension type JSUint16Array._(Uint16List _list) implements JSTypedArray {
  external JSUint16Array([JSArrayBuffer buffer, int byteOffset, int length]);
  external JSUint16Array.withLength(int length);
}

extension JSUint16ArrayToUint16List on JSUint16Array {
  Uint16List get toDart => _list;
}

extension Uint16ListToJSUint16Array on Uint16List {
  JSUint16Array get toJS => JSUint16Array._(this);
}

@JS('Int32Array')
extension type JSInt32Array._(Int32List _list) implements JSTypedArray {
  external JSInt32Array([JSArrayBuffer buffer, int byteOffset, int length]);
  external JSInt32Array.withLength(int length);
}

extension JSInt32ArrayToInt32List on JSInt32Array {
  Int32List get toDart => _list;
}

extension Int32ListToJSInt32Array on Int32List {
  JSInt32Array get toJS => JSInt32Array._(this);
}

@JS('Uint32Array')
extension type JSUint32Array._(Uint32List _list) implements JSTypedArray {
  external JSUint32Array([JSArrayBuffer buffer, int byteOffset, int length]);
  external JSUint32Array.withLength(int length);
}

extension JSUint32ArrayToUint32List on JSUint32Array {
  Uint32List get toDart => _list;
}

extension Uint32ListToJSUint32Array on Uint32List {
  JSUint32Array get toJS => JSUint32Array._(this);
}

@JS('Float32Array')
extension type JSFloat32Array._(Float32List _list) implements JSTypedArray {
  external JSFloat32Array([JSArrayBuffer buffer, int byteOffset, int length]);
  external JSFloat32Array.withLength(int length);
}

extension JSFloat32ArrayToFloat32List on JSFloat32Array {
  Float32List get toDart => _list;
}

extension Float32ListToJSFloat32Array on Float32List {
  JSFloat32Array get toJS => JSFloat32Array._(this);
}

@JS('Float64Array')
extension type JSFloat64Array._(Float64List _list) implements JSTypedArray {
  external JSFloat64Array([JSArrayBuffer buffer, int byteOffset, int length]);
  external JSFloat64Array.withLength(int length);
}

extension JSFloat64ArrayToFloat64List on JSFloat64Array {
  Float64List get toDart => _list;
}

extension Float64ListToJSFloat64Array on Float64List {
  JSFloat64Array get toJS => JSFloat64Array._(this);
}
