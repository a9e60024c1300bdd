/// Turns one form of data into another.
abstract mixin class Converter<S, T> implements StreamTransformerBase<S, T> {
  const Converter();

  static Converter<TS, TT> castFrom<SS, ST, TS, TT>(Converter<SS, ST> source) =>
      _CastConverter<SS, TS, TT>(source);

  T convert(S input);

  /// This converter, and then [other].
  Converter<S, TT> fuse<TT>(Converter<T, TT> other) =>
      _FusedConverter<S, T, TT>(this, other);

  Converter<RS, RT> cast<RS, RT>() => _CastConverter<S, RS, RT>(this);

  /// A sink that converts what it is given, and adds that to [sink].
  Sink<S> startChunkedConversion(Sink<T> sink) => throw UnsupportedError(
    'This converter does not support chunked conversions: $this',
  );

  Stream<T> bind(Stream<S> stream) =>
      _convertStream<S, T>(stream, startChunkedConversion);
}

/// A converter with its inverse.
abstract mixin class Codec<S, T> {
  const Codec();

  Converter<S, T> get encoder;
  Converter<T, S> get decoder;

  T encode(S input) => encoder.convert(input);
  S decode(T encoded) => decoder.convert(encoded);

  /// It encodes with this codec, and then with [other].
  Codec<S, R> fuse<R>(Codec<T, R> other) => _FusedCodec<S, T, R>(this, other);

  Codec<T, S> get inverted => _InvertedCodec<T, S>(this);
}

final class _FusedConverter<S, M, T> extends Converter<S, T> {
  final Converter<S, M> _first;
  final Converter<M, T> _second;

  _FusedConverter(this._first, this._second);

  T convert(S input) => _second.convert(_first.convert(input));

  Sink<S> startChunkedConversion(Sink<T> sink) =>
      _first.startChunkedConversion(_second.startChunkedConversion(sink));
}

final class _CastConverter<Inner, S, T> extends Converter<S, T> {
  final Converter<Inner, Object?> _source;

  _CastConverter(this._source);

  T convert(S input) => _source.convert(input as Inner) as T;

  Stream<T> bind(Stream<S> stream) =>
      _source.bind(stream.cast<Inner>()).cast<T>();

  Converter<RS, RT> cast<RS, RT>() => _CastConverter<Inner, RS, RT>(_source);
}

final class _FusedCodec<S, M, T> extends Codec<S, T> {
  final Codec<S, M> _first;
  final Codec<M, T> _second;

  _FusedCodec(this._first, this._second);

  Converter<S, T> get encoder => _first.encoder.fuse<T>(_second.encoder);
  Converter<T, S> get decoder => _second.decoder.fuse<S>(_first.decoder);
}

final class _InvertedCodec<S, T> extends Codec<S, T> {
  final Codec<T, S> inverted;

  _InvertedCodec(this.inverted);

  Converter<S, T> get encoder => inverted.decoder;
  Converter<T, S> get decoder => inverted.encoder;
}
