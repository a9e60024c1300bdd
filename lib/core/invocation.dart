/// A call that found no member, as `noSuchMethod` receives it.
abstract class Invocation {
  Invocation();

  factory Invocation.method(
    Symbol memberName,
    Iterable<Object?>? positionalArguments, [
    Map<Symbol, Object?>? namedArguments,
  ]) => Invocation.genericMethod(
    memberName,
    null,
    positionalArguments,
    namedArguments,
  );

  factory Invocation.genericMethod(
    Symbol memberName,
    Iterable<Type>? typeArguments,
    Iterable<Object?>? positionalArguments, [
    Map<Symbol, Object?>? namedArguments,
  ]) => _methodInvocation(
    memberName,
    [...?typeArguments],
    [...?positionalArguments],
    [...?namedArguments?.keys],
    [...?namedArguments?.values],
  );

  factory Invocation.getter(Symbol name) => _getterInvocation(name);

  factory Invocation.setter(Symbol memberName, Object? argument) =>
      _setterInvocation(memberName, argument);

  Symbol get memberName;
  List<Type> get typeArguments => const <Type>[];
  List<dynamic> get positionalArguments;
  Map<Symbol, dynamic> get namedArguments;

  bool get isMethod;
  bool get isGetter;
  bool get isSetter;
  bool get isAccessor => isGetter || isSetter;
}

/// It takes over the four arrays. [names] and [values] have one length.
@pragma('reifold:never-inline')
Invocation _methodInvocation(
  Symbol name,
  List<Type> typeArguments,
  List<dynamic> positional,
  List<Symbol> names,
  List<dynamic> values,
) {
  _markUnmodifiable(typeArguments);
  _markUnmodifiable(positional);
  return _MethodInvocation(name, typeArguments, positional, names, values);
}

Invocation _getterInvocation(Symbol name) =>
    _AccessorInvocation(name, const []);

/// [name] ends in `=`.
Invocation _setterInvocation(Symbol name, Object? value) {
  final arguments = <dynamic>[value];
  _markUnmodifiable(arguments);
  return _AccessorInvocation(name, arguments);
}

final class _MethodInvocation extends Invocation {
  final Symbol memberName;
  final List<Type> typeArguments;
  final List<dynamic> positionalArguments;
  final List<Symbol> _names;
  final List<dynamic> _values;

  _MethodInvocation(
    this.memberName,
    this.typeArguments,
    this.positionalArguments,
    this._names,
    this._values,
  );

  Map<Symbol, dynamic> get namedArguments => _names.isEmpty
      ? const {}
      : UnmodifiableMapView<Symbol, dynamic>(
          _HashMap<Symbol, dynamic>(_tableOf(_names, _values)),
        );

  bool get isMethod => true;
  bool get isGetter => false;
  bool get isSetter => false;
}

final class _AccessorInvocation extends Invocation {
  final Symbol memberName;
  final List<dynamic> positionalArguments;

  _AccessorInvocation(this.memberName, this.positionalArguments);

  Map<Symbol, dynamic> get namedArguments => const {};

  bool get isMethod => false;
  bool get isGetter => positionalArguments.isEmpty;
  bool get isSetter => positionalArguments.isNotEmpty;
}
