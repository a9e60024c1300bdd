/// The supertype of all enums.
abstract interface class Enum {
  int get index;
  String get _name;

  static int compareByIndex<T extends Enum>(T value1, T value2) =>
      value1.index - value2.index;

  static int compareByName<T extends Enum>(T value1, T value2) =>
      value1._name.compareTo(value2._name);
}

/// The superclass of all enums. The compiler gives each its [_enumName].
abstract class _Enum implements Enum {
  final int index;
  final String _name;

  const _Enum(this.index, this._name);

  String get _enumName;

  String toString() => '$_enumName.$_name';
}
