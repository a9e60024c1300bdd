// What the program is given from outside.

@pragma('reifold:intrinsic', 'io.argumentCount')
external int _argumentCount();
@pragma('reifold:intrinsic', 'io.argument')
external String _argument(int index);

/// What `main` is called with.
List<String> _mainArguments() => [
  for (var i = 0; i < _argumentCount(); i++) _argument(i),
];

/// The compiler answers the constant calls of `fromEnvironment` itself.
Never _throwNotConstant() =>
    _throwUnsupported('The environment can be read only in a constant');
