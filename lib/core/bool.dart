/// The class of `true` and `false`.
final class bool {
  factory bool._() => false;

  const factory bool.fromEnvironment(
    String name, {
    bool defaultValue = false,
  }) => _throwNotConstant();
  const factory bool.hasEnvironment(String name) => _throwNotConstant();

  static bool parse(String source, {bool caseSensitive = true}) =>
      tryParse(source, caseSensitive: caseSensitive) ??
      _throwFormatException('Invalid boolean', source);

  static bool? tryParse(String source, {bool caseSensitive = true}) {
    final word = caseSensitive ? source : source.toLowerCase();
    if (word == 'true') return true;
    return word == 'false' ? false : null;
  }

  bool operator &(bool other) => this && other;
  bool operator |(bool other) => this || other;
  bool operator ^(bool other) => !identical(this, other);

  int get hashCode => this ? 1 : 2;
  String toString() => this ? 'true' : 'false';
}
