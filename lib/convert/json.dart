/// Gives what is to stand for a value that was read under a key or an index.
typedef _Reviver = Object? Function(Object? key, Object? value);

/// Gives what is to be written for an object that JSON has no form for.
typedef _ToEncodable = Object? Function(dynamic object);

const JsonCodec json = JsonCodec();

String jsonEncode(
  Object? object, {
  Object? Function(Object? nonEncodable)? toEncodable,
}) => _JsonWriter(null, toEncodable).textOf(object);

dynamic jsonDecode(
  String source, {
  Object? Function(Object? key, Object? value)? reviver,
}) => _decodeJson(source, reviver);

final class JsonCodec extends Codec<Object?, String> {
  final _Reviver? _reviver;
  final _ToEncodable? _toEncodable;

  const JsonCodec({
    Object? Function(Object? key, Object? value)? reviver,
    Object? Function(dynamic object)? toEncodable,
  }) : _reviver = reviver,
       _toEncodable = toEncodable;

  JsonCodec.withReviver(dynamic Function(Object? key, Object? value) reviver)
    : this(reviver: reviver);

  JsonEncoder get encoder =>
      _toEncodable == null ? const JsonEncoder() : JsonEncoder(_toEncodable);

  JsonDecoder get decoder =>
      _reviver == null ? const JsonDecoder() : JsonDecoder(_reviver);

  String encode(
    Object? value, {
    Object? Function(dynamic object)? toEncodable,
  }) => jsonEncode(value, toEncodable: toEncodable ?? _toEncodable);

  dynamic decode(
    String source, {
    Object? Function(Object? key, Object? value)? reviver,
  }) => jsonDecode(source, reviver: reviver ?? _reviver);
}

final class JsonEncoder extends Converter<Object?, String> {
  /// What each level of nesting is indented by. With null, all is on one line.
  final String? indent;
  final _ToEncodable? _toEncodable;

  const JsonEncoder([Object? Function(dynamic object)? toEncodable])
    : this.withIndent(null, toEncodable);

  const JsonEncoder.withIndent(
    this.indent, [
    Object? Function(dynamic object)? toEncodable,
  ]) : _toEncodable = toEncodable;

  String convert(Object? object) =>
      _JsonWriter(indent, _toEncodable).textOf(object);

  Converter<Object?, T> fuse<T>(Converter<String, T> other) =>
      other is Utf8Encoder
      ? JsonUtf8Encoder(indent, _toEncodable) as Converter<Object?, T>
      : super.fuse<T>(other);

  ChunkedConversionSink<Object?> startChunkedConversion(Sink<String> sink) =>
      _JsonValueSink((object) => sink.add(convert(object)), sink, false);
}

final class JsonUtf8Encoder extends Converter<Object?, List<int>> {
  final String? _indent;
  final _ToEncodable? _toEncodable;
  final int _chunkSize;

  JsonUtf8Encoder([
    String? indent,
    dynamic Function(dynamic object)? toEncodable,
    int? bufferSize,
  ]) : _indent = indent,
       _toEncodable = toEncodable,
       _chunkSize = bufferSize ?? 256;

  List<int> convert(Object? object) =>
      utf8.encode(_JsonWriter(_indent, _toEncodable).textOf(object));

  ChunkedConversionSink<Object?> startChunkedConversion(Sink<List<int>> sink) {
    void write(Object? object) {
      final bytes = convert(object);
      final size = max(_chunkSize, 1);
      for (var at = 0; at < bytes.length; at += size) {
        sink.add(bytes.sublist(at, min(at + size, bytes.length)));
      }
    }

    return _JsonValueSink(write, sink, true);
  }
}

/// A document is one value, so this sink closes its output after the first.
final class _JsonValueSink extends ChunkedConversionSink<Object?> {
  final void Function(Object? object) _write;
  final Sink<Object?> _output;
  final bool _closesWithoutValue;
  bool _isDone = false;

  _JsonValueSink(this._write, this._output, this._closesWithoutValue);

  void add(Object? object) {
    if (_isDone) throw StateError('Only one call to add allowed');
    _isDone = true;
    _write(object);
    _output.close();
  }

  void close() {
    if (_isDone || !_closesWithoutValue) return;
    _isDone = true;
    _output.close();
  }
}

final class JsonDecoder extends Converter<String, Object?> {
  final _Reviver? _reviver;

  const JsonDecoder([Object? Function(Object? key, Object? value)? reviver])
    : _reviver = reviver;

  dynamic convert(String input) => jsonDecode(input, reviver: _reviver);

  StringConversionSink startChunkedConversion(Sink<Object?> sink) =>
      StringConversionSink.withCallback((text) {
        sink.add(convert(text));
        sink.close();
      });
}

/// An object has no form in JSON, and could not be turned into one that has.
class JsonUnsupportedObjectError extends Error {
  final Object? unsupportedObject;

  /// What the attempt to turn it into another threw.
  final Object? cause;

  final String? _partialResult;
  final _JsonWriter? _writer;

  JsonUnsupportedObjectError(
    this.unsupportedObject, {
    this.cause,
    String? partialResult,
  }) : _partialResult = partialResult,
       _writer = null;

  JsonUnsupportedObjectError._(this.unsupportedObject, this.cause, this._writer)
    : _partialResult = null;

  /// What had been written by then.
  String? get partialResult => _partialResult ?? _writer?.partialText;

  String toString() {
    final outcome = cause == null
        ? 'did not return an encodable object'
        : 'to an encodable object failed';
    return 'Converting object $outcome: ${Error.safeToString(unsupportedObject)}';
  }
}

/// An object contains itself.
class JsonCyclicError extends JsonUnsupportedObjectError {
  JsonCyclicError(super.object);

  String toString() => 'Cyclic error in JSON stringify';
}
