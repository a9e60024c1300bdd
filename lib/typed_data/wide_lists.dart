// The web has no 64-bit integers, so these lists have no instances.

abstract final class Int64List implements TypedDataList<int> {
  static const int bytesPerElement = 8;

  factory Int64List(int length) => _throwNo64Bits();
  factory Int64List.fromList(List<int> elements) => _throwNo64Bits();

  factory Int64List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => _throwNo64Bits();

  factory Int64List.sublistView(TypedData data, [int start = 0, int? end]) =>
      _throwNo64Bits();

  Int64List asUnmodifiableView();
  Int64List sublist(int start, [int? end]);
}

abstract final class Uint64List implements TypedDataList<int> {
  static const int bytesPerElement = 8;

  factory Uint64List(int length) => _throwNo64Bits();
  factory Uint64List.fromList(List<int> elements) => _throwNo64Bits();

  factory Uint64List.view(
    ByteBuffer buffer, [
    int offsetInBytes = 0,
    int? length,
  ]) => _throwNo64Bits();

  factory Uint64List.sublistView(TypedData data, [int start = 0, int? end]) =>
      _throwNo64Bits();

  Uint64List asUnmodifiableView();
  Uint64List sublist(int start, [int? end]);
}

Never _throwNo64Bits() => _throwUnsupported('The web has no 64-bit integers');
