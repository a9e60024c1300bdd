/// A property that can be given to any object with an identity. It does not
/// keep the object alive.
final class Expando<T extends Object> {
  final String? name;
  final Object _values = _newWeakMap();

  Expando([this.name]);

  T? operator [](Object object) =>
      _trust<T?>(_weakMapGet(_values, _checkIdentity(object, 'object')));

  void operator []=(Object object, T? value) {
    _weakMapSet(_values, _checkIdentity(object, 'object'), value);
  }

  String toString() => 'Expando:$name';
}

/// A reference that does not keep its [target] alive.
abstract final class WeakReference<T extends Object> {
  factory WeakReference(T target) = _WeakReference<T>;

  /// Null once the object has been collected.
  T? get target;
}

final class _WeakReference<T extends Object> implements WeakReference<T> {
  final Object _reference;

  _WeakReference(T target)
    : _reference = _newWeakRef(_checkIdentity(target, 'target'));

  T? get target => _trust<T?>(_weakRefTarget(_reference));
}

/// Calls a function with a token, some time after the object that the token
/// was attached to has been collected. The call may never come.
abstract final class Finalizer<T> {
  factory Finalizer(void Function(T) callback) = _Finalizer<T>;

  void attach(Object value, T finalizationToken, {Object? detach});
  void detach(Object detach);
}

final class _Finalizer<T> implements Finalizer<T> {
  final Object _registry = _newFinalizer();
  final void Function(T) _callback;

  _Finalizer(void Function(T) callback)
    : _callback =
          _currentZone?.bindUnaryCallbackGuarded<T>(callback) ?? callback;

  void attach(Object value, T finalizationToken, {Object? detach}) {
    _finalizerAttach(
      _registry,
      _checkIdentity(value, 'value'),
      _finalization(_callback, finalizationToken),
      detach == null ? null : _checkIdentity(detach, 'detach'),
    );
  }

  void detach(Object detach) {
    _finalizerDetach(_registry, _checkIdentity(detach, 'detach'));
  }
}

/// JavaScript's closures share the variables of the function that makes them.
/// If this one were made in the caller, it might keep the attached object alive.
@pragma('reifold:never-inline')
void Function() _finalization<T>(void Function(T) callback, T token) =>
    () => callback(token);

Object _checkIdentity(Object object, String name) =>
    object is num || object is String || object is bool || object is Record
    ? _throwNoIdentity(object, name)
    : object;

@pragma('reifold:never-inline')
Never _throwNoIdentity(Object object, String name) => throw ArgumentError.value(
  object,
  name,
  'Expandos are not allowed on strings, numbers, bools, records or null',
);

@pragma('reifold:intrinsic', 'weakMap.new')
external Object _newWeakMap();
@pragma('reifold:intrinsic', 'weakMap.get')
external Object? _weakMapGet(Object map, Object key);
@pragma('reifold:intrinsic', 'weakMap.set')
external void _weakMapSet(Object map, Object key, Object? value);
@pragma('reifold:intrinsic', 'weakRef.new')
external Object _newWeakRef(Object target);
@pragma('reifold:intrinsic', 'weakRef.target')
external Object? _weakRefTarget(Object reference);
@pragma('reifold:intrinsic', 'finalizer.new')
external Object _newFinalizer();
@pragma('reifold:intrinsic', 'finalizer.attach')
external void _finalizerAttach(
  Object finalizer,
  Object value,
  void Function() task,
  Object? key,
);
@pragma('reifold:intrinsic', 'finalizer.detach')
external void _finalizerDetach(Object finalizer, Object key);
