// The library's own checks. Each failure is a function of its own, so that the
// path that succeeds stays small enough to inline.

/// [value], which must be from [least] to [most], inclusive. The error calls it
/// [name].
int _checkRange(int value, int least, int most, [String? name]) =>
    value >= least && value <= most
    ? value
    : _throwRangeError(value, least, most, name);

int _checkNotNegative(int value, [String? name]) =>
    value >= 0 ? value : _throwRangeError(value, 0, null, name);

/// [index], which must be that of one of the [length] elements of [owner].
int _checkIndex(int index, int length, Object owner) =>
    index >= 0 && index < length
    ? index
    : _throwIndexErrorOf(owner, index, length);

/// The end of a slice of [length] items, which defaults to all the rest.
int _checkSlice(int start, int? end, int length) {
  _checkRange(start, 0, length, 'start');
  return end == null ? length : _checkRange(end, start, length, 'end');
}

@pragma('reifold:never-inline')
Never _throwRangeError(int value, int least, int? most, String? name) =>
    throw RangeError.range(value, least, most, name);

@pragma('reifold:never-inline')
Never _throwArgumentError(String message) => throw ArgumentError(message);

@pragma('reifold:never-inline')
Never _throwUnsupported(String message) => throw UnsupportedError(message);

@pragma('reifold:never-inline')
Never _throwUnmodifiable([String change = 'modify']) =>
    throw UnsupportedError('Cannot $change an unmodifiable list');

@pragma('reifold:never-inline')
Never _throwUnmodifiableMap() =>
    throw UnsupportedError('Cannot modify unmodifiable map');

@pragma('reifold:never-inline')
Never _throwUnmodifiableSet() =>
    throw UnsupportedError('Cannot change an unmodifiable set');

@pragma('reifold:never-inline')
Never _throwMissingKey(Object? key) =>
    throw ArgumentError.value(key, 'key', 'Key not in map.');

@pragma('reifold:never-inline')
Never _throwIndexErrorOf(Object owner, int index, int length) =>
    throw IndexError.withLength(index, length, indexable: owner, name: 'index');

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
