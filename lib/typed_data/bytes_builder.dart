/// Builds a list of bytes from parts. It keeps the low eight bits of each.
abstract interface class BytesBuilder {
  /// Without [copy], it holds on to each [Uint8List] that it is given.
  factory BytesBuilder({bool copy = true}) =>
      copy ? _BytesBuilder() : _ChunkedBytesBuilder();

  int get length;
  bool get isEmpty;
  bool get isNotEmpty;

  void add(List<int> bytes);
  void addByte(int byte);
  Uint8List toBytes();

  /// [toBytes], and then [clear].
  Uint8List takeBytes();
  void clear();
}

final class _BytesBuilder implements BytesBuilder {
  Uint8List _bytes = Uint8List(0);
  int _length = 0;

  int get length => _length;
  bool get isEmpty => _length == 0;
  bool get isNotEmpty => _length != 0;

  void add(List<int> bytes) {
    final end = _makeRoom(bytes.length);
    _bytes.setRange(_length, end, bytes);
    _length = end;
  }

  void addByte(int byte) {
    _makeRoom(1);
    _bytes[_length++] = byte;
  }

  Uint8List toBytes() => _bytes.sublist(0, _length);

  Uint8List takeBytes() {
    final bytes = toBytes();
    clear();
    return bytes;
  }

  void clear() {
    _bytes = Uint8List(0);
    _length = 0;
  }

  /// Returns the length with [count] more bytes.
  int _makeRoom(int count) {
    final end = _length + count;
    if (end > _bytes.length) {
      _bytes = Uint8List(end * 2)..setRange(0, _length, _bytes);
    }
    return end;
  }
}

/// It joins its parts only when it is asked for the whole.
final class _ChunkedBytesBuilder implements BytesBuilder {
  List<Uint8List> _chunks = [];
  int _length = 0;

  int get length => _length;
  bool get isEmpty => _length == 0;
  bool get isNotEmpty => _length != 0;

  void add(List<int> bytes) {
    _chunks.add(bytes is Uint8List ? bytes : Uint8List.fromList(bytes));
    _length += bytes.length;
  }

  void addByte(int byte) => add(Uint8List(1)..[0] = byte);

  Uint8List toBytes() {
    final bytes = Uint8List(_length);
    var at = 0;
    for (final chunk in _chunks) {
      bytes.setRange(at, at += chunk.length, chunk);
    }
    return bytes;
  }

  Uint8List takeBytes() {
    final bytes = _chunks.length == 1 ? _chunks[0] : toBytes();
    clear();
    return bytes;
  }

  void clear() {
    _chunks = [];
    _length = 0;
  }
}
