extension EnumName on Enum {
  /// The name under which the value is declared.
  String get name => _name;
}

extension EnumByName<T extends Enum> on Iterable<T> {
  T byName(String name) {
    for (final value in this) {
      if (value._name == name) return value;
    }
    throw ArgumentError.value(name, 'name', 'No value has this name');
  }

  Map<String, T> asNameMap() => {for (final value in this) value._name: value};
}
