// What a `catch` clause binds when JavaScript has thrown.

/// It takes the place of [_hostError] in a program that calls JavaScript. As in
/// dart2js, the errors that an engine throws by itself become [Error]s, and any
/// other value is caught as it is.
@pragma('reifold:never-inline')
Object _foreignError(Object exception) {
  if (_isStackOverflow(exception)) return const StackOverflowError();
  final thrown = _foreignThrown(exception);
  final message = _exceptionMessage(exception);
  if (_foreignInstanceOf(thrown, _globalNamed('RangeError'))) {
    return _ForeignRangeError(thrown, message);
  }
  if (!_foreignInstanceOf(thrown, _globalNamed('TypeError'))) {
    return _adopt(thrown) ?? _ForeignNullThrown(thrown, message);
  }
  if (_stringStartsWith(message, 'Cannot read properties of ', 0)) {
    return _ForeignNullReceiver(thrown, message);
  }
  return _stringIndexOf(message, ' is not a function', 0) >= 0
      ? _ForeignMissingMember(thrown, message)
      : _ForeignError(thrown, 'Error: $message');
}

/// An error that stands for what JavaScript threw.
abstract interface class _ForeignFailure {
  _Foreign get _thrown;
}

final class _ForeignError extends Error implements _ForeignFailure {
  final _Foreign _thrown;
  final String _description;

  _ForeignError(this._thrown, this._description);

  String toString() => _description;
}

final class _ForeignRangeError extends ArgumentError
    implements _ForeignFailure {
  final _Foreign _thrown;

  _ForeignRangeError(this._thrown, String super.message);
}

final class _ForeignMissingMember extends NoSuchMethodError
    implements _ForeignFailure {
  final _Foreign _thrown;

  _ForeignMissingMember(this._thrown, super._message) : super._();
}

final class _ForeignNullReceiver extends _ForeignMissingMember
    implements TypeError {
  _ForeignNullReceiver(super._thrown, super._message);
}

final class _ForeignNullThrown implements Exception, _ForeignFailure {
  final _Foreign _thrown;
  final String _name;

  _ForeignNullThrown(this._thrown, this._name);

  String toString() => "Throw of null ('$_name' from JavaScript)";
}
