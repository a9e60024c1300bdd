// The library's own checks. Each failure is a function of its own, so that the
// path that succeeds stays small enough to inline.

/// [value], which must be from [least] to [most], inclusive.
int _checkRange(int value, int least, int most) =>
    value >= least && value <= most
    ? value
    : _throwRangeError(value, least, most);

int _checkNotNegative(int value) =>
    value >= 0 ? value : _throwRangeError(value, 0, null);

/// The end of a slice of [length] items, which defaults to all the rest.
int _checkSlice(int start, int? end, int length) {
  _checkRange(start, 0, length);
  return end == null ? length : _checkRange(end, start, length);
}

@pragma('reifold:never-inline')
Never _throwRangeError(int value, int least, int? most) =>
    throw RangeError.range(value, least, most);

@pragma('reifold:never-inline')
Never _throwArgumentError(String message) => throw ArgumentError(message);

@pragma('reifold:never-inline')
Never _throwUnsupported(String message) => throw UnsupportedError(message);

@pragma('reifold:never-inline')
Never _throwUnmodifiable() =>
    throw UnsupportedError('The collection cannot be modified');

@pragma('reifold:never-inline')
Never _throwFixedLength() =>
    throw UnsupportedError('The length of the list cannot change');

@pragma('reifold:never-inline')
Never _throwNoElement() => throw StateError('No element');

@pragma('reifold:never-inline')
Never _throwTooManyElements() => throw StateError('Too many elements');

@pragma('reifold:never-inline')
Never _throwFormatException(String message, String source) =>
    throw FormatException(message, source);
