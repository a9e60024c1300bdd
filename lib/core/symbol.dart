/// The name of a member, as a value.
abstract class Symbol {
  static const Symbol unaryMinus = Symbol('unary-');
  static const Symbol empty = Symbol('');

  const factory Symbol(String name) = _Symbol;
}

final class _Symbol implements Symbol {
  /// A private name in a literal is followed by `@` and the key of its library.
  final String _name;

  const _Symbol(this._name);

  bool operator ==(Object other) => other is _Symbol && _name == other._name;
  int get hashCode => _name.hashCode;

  String toString() => 'Symbol("${_nameOfSymbol(this)}")';
}

/// The name as the program spells it.
String _nameOfSymbol(Symbol symbol) {
  if (symbol is! _Symbol) return '$symbol';
  final name = symbol._name;
  final key = name.startsWith('_') ? name.indexOf('@') : -1;
  if (key < 0) return name;
  return _substring(name, 0, key) + (name.endsWith('=') ? '=' : '');
}
