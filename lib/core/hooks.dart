// What compiled code calls without the program naming it.

@pragma('reifold:never-inline')
Never _throwTypeError(String message) => throw _TypeError(message);

@pragma('reifold:never-inline')
Never _throwIndexError(int index, int length) =>
    throw IndexError.withLength(index, length, name: 'index');

@pragma('reifold:never-inline')
Never _throwNoSuchMethod(String message) => throw NoSuchMethodError._(message);

@pragma('reifold:never-inline')
Never _throwMissingMember(Object? receiver, String name) =>
    _throwNoSuchMethod(_describeMissingMember(receiver, name));

/// It leaves out the receiver's type, which would keep every type argument.
@pragma('reifold:always-inline')
String _describeMissingMember(Object? receiver, String name) =>
    "${receiver == null ? 'null' : 'the receiver'} has no matching member '$name'";

@pragma('reifold:never-inline')
Never _throwLateError(String message) =>
    throw _RuntimeError('LateInitializationError: $message');

@pragma('reifold:never-inline')
Never _throwAssertionError(Object? message) => throw AssertionError(message);

@pragma('reifold:never-inline')
Never _throwConcurrentModification(Object list) =>
    throw ConcurrentModificationError(list);

void _checkBound(Type argument, Type bound) {
  if (_isSubtype(argument, bound)) return;
  _throwTypeError("type '$argument' is not a subtype of its bound '$bound'");
}

/// [storage] is an array, a table or a tree. JavaScript may hold a copy of it.
@pragma('reifold:always-inline')
@pragma('reifold:if-foreign', '_writeBarrier')
void _beforeWrite(Object storage) {}

@pragma('reifold:always-inline')
@pragma('reifold:if-foreign', '_pollCopies')
void _beforeTask() {}

String _describeUncaught(Object thrown) => thrown.toString();

/// What a `catch` clause binds.
Object _caughtValue(Object exception) =>
    _thrownValue(exception) ?? _hostError(exception);

@pragma('reifold:never-inline')
@pragma('reifold:if-foreign', '_foreignError')
Object _hostError(Object exception) => _isStackOverflow(exception)
    ? const StackOverflowError()
    : _RuntimeError(_exceptionMessage(exception));

/// One object for each throw, however often it is caught and rethrown.
StackTrace _caughtStackTrace(Object exception) {
  final known = _attachedTrace(exception);
  if (known != null) return known;
  final trace = _ExceptionStackTrace(exception);
  _attachTrace(exception, trace);
  return trace;
}
