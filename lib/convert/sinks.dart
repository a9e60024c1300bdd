// Where the chunks of a conversion go.

abstract interface class ChunkedConversionSink<T> implements Sink<T> {
  ChunkedConversionSink();

  /// Calls [callback] with all the chunks when it is closed.
  factory ChunkedConversionSink.withCallback(
    void Function(List<T> accumulated) callback,
  ) {
    final chunks = <T>[];
    return _ChunkSink<T>(chunks.add, () => callback(chunks));
  }

  void add(T chunk);
  void close();
}

abstract mixin class ByteConversionSink
    implements ChunkedConversionSink<List<int>> {
  const ByteConversionSink();

  factory ByteConversionSink.withCallback(
    void Function(List<int> accumulated) callback,
  ) {
    final bytes = BytesBuilder();
    return ByteConversionSink.from(
      _ChunkSink<List<int>>(bytes.add, () => callback(bytes.toBytes())),
    );
  }

  factory ByteConversionSink.from(Sink<List<int>> sink) = _ByteForwarder;

  void addSlice(List<int> chunk, int start, int end, bool isLast) {
    add(chunk.sublist(start, end));
    if (isLast) close();
  }
}

typedef ByteConversionSinkBase = ByteConversionSink;

abstract mixin class StringConversionSink
    implements ChunkedConversionSink<String> {
  const StringConversionSink();

  factory StringConversionSink.withCallback(
    void Function(String accumulated) callback,
  ) {
    var text = '';
    return _TextSink(
      (chunk, start, end) => text += _substring(chunk, start, end),
      () {
        final accumulated = text;
        text = '';
        callback(accumulated);
      },
    );
  }

  factory StringConversionSink.from(Sink<String> sink) => _TextSink(
    (chunk, start, end) => sink.add(_substring(chunk, start, end)),
    sink.close,
  );

  factory StringConversionSink.fromStringSink(StringSink sink) => _TextSink(
    (chunk, start, end) => sink.write(_substring(chunk, start, end)),
    () {},
  );

  void addSlice(String chunk, int start, int end, bool isLast);

  void add(String str) => addSlice(str, 0, str.length, false);

  ByteConversionSink asUtf8Sink(bool allowMalformed) {
    final reader = _Utf8Reader(allowMalformed);
    void pass(String text) {
      if (text.isNotEmpty) add(text);
    }

    return _ByteSink(
      (chunk, start, end) => pass(reader.read(chunk, start, end)),
      () {
        pass(reader.finish(null, null));
        close();
      },
    );
  }

  ClosableStringSink asStringSink() => _ClosableWriter(add, close);
}

typedef StringConversionSinkBase = StringConversionSink;
typedef StringConversionSinkMixin = StringConversionSink;

abstract interface class ClosableStringSink implements StringSink {
  factory ClosableStringSink.fromStringSink(
    StringSink sink,
    void Function() onClose,
  ) = _ClosableForwarder;

  void close();
}

final class _ChunkSink<T> extends ChunkedConversionSink<T> {
  final void Function(T chunk) _onChunk;
  final void Function() _onClose;

  _ChunkSink(this._onChunk, this._onClose);

  void add(T chunk) => _onChunk(chunk);
  void close() => _onClose();
}

/// Its callback gets only ranges that are valid.
final class _ByteSink extends ByteConversionSink {
  final void Function(List<int> chunk, int start, int end) _onSlice;
  final void Function() _onClose;

  _ByteSink(this._onSlice, this._onClose);

  void add(List<int> chunk) => _onSlice(chunk, 0, chunk.length);
  void close() => _onClose();

  void addSlice(List<int> chunk, int start, int end, bool isLast) {
    _onSlice(chunk, start, _checkSlice(start, end, chunk.length));
    if (isLast) close();
  }
}

/// Its callback gets only ranges that are valid.
final class _TextSink extends StringConversionSink {
  final void Function(String chunk, int start, int end) _onSlice;
  final void Function() _onClose;

  _TextSink(this._onSlice, this._onClose);

  void close() => _onClose();

  void addSlice(String chunk, int start, int end, bool isLast) {
    _onSlice(chunk, start, _checkSlice(start, end, chunk.length));
    if (isLast) close();
  }
}

final class _ByteForwarder extends ByteConversionSink {
  final Sink<List<int>> _sink;

  _ByteForwarder(this._sink);

  void add(List<int> chunk) => _sink.add(chunk);
  void close() => _sink.close();
}

final class _ClosableWriter implements ClosableStringSink {
  final void Function(String text) _onText;
  final void Function() _onClose;

  _ClosableWriter(this._onText, this._onClose);

  void write(Object? object) => _onText('$object');
  void writeln([Object? object = '']) => _onText('$object\n');
  void writeCharCode(int charCode) => _onText(String.fromCharCode(charCode));
  void close() => _onClose();

  void writeAll(Iterable<dynamic> objects, [String separator = '']) {
    var isFirst = true;
    for (final object in objects) {
      if (!isFirst && separator.isNotEmpty) _onText(separator);
      isFirst = false;
      write(object);
    }
  }
}

final class _ClosableForwarder implements ClosableStringSink {
  final StringSink _sink;
  final void Function() _onClose;

  _ClosableForwarder(this._sink, this._onClose);

  void write(Object? object) => _sink.write(object);
  void writeln([Object? object = '']) => _sink.writeln(object);
  void writeCharCode(int charCode) => _sink.writeCharCode(charCode);
  void close() => _onClose();

  void writeAll(Iterable<dynamic> objects, [String separator = '']) =>
      _sink.writeAll(objects, separator);
}

StringConversionSink _asTextSink(Sink<String> sink) =>
    sink is StringConversionSink ? sink : StringConversionSink.from(sink);

/// Runs a chunked conversion for each listener. Errors pass by it.
Stream<T> _convertStream<S, T>(
  Stream<S> source,
  Sink<S> Function(Sink<T> output) start,
) => _throughSink<S, T>(
  source,
  (output) => _ConversionInput<S>(start(output), output),
);

final class _ConversionInput<S> implements EventSink<S> {
  final Sink<S> _chunks;
  final EventSink<Object?> _output;

  _ConversionInput(this._chunks, this._output);

  void add(S chunk) => _chunks.add(chunk);
  void close() => _chunks.close();

  void addError(Object error, [StackTrace? stackTrace]) =>
      _output.addError(error, stackTrace);
}
