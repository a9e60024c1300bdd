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
}) => _JsonReader(source, reviver).readDocument();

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
}

final class JsonDecoder extends Converter<String, Object?> {
  final _Reviver? _reviver;

  const JsonDecoder([Object? Function(Object? key, Object? value)? reviver])
    : _reviver = reviver;

  dynamic convert(String input) => jsonDecode(input, reviver: _reviver);
}

/// An object has no form in JSON, and could not be turned into one that has.
class JsonUnsupportedObjectError extends Error {
  final Object? unsupportedObject;

  /// What the attempt to turn it into another threw.
  final Object? cause;

  /// What had been written by then.
  final String? partialResult;

  JsonUnsupportedObjectError(
    this.unsupportedObject, {
    this.cause,
    this.partialResult,
  });

  String toString() =>
      'Cannot be written as JSON: ${Error.safeToString(unsupportedObject)}';
}

/// An object contains itself.
class JsonCyclicError extends JsonUnsupportedObjectError {
  JsonCyclicError(super.object);

  String toString() => 'Cannot be written as JSON: an object contains itself';
}
