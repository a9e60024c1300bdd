/// The root of every class but [Null].
class Object {
  const Object();

  @pragma('reifold:intrinsic', 'identical')
  external bool operator ==(Object other);

  @pragma('reifold:intrinsic', 'object.identityHash')
  external int get hashCode;

  @pragma('reifold:intrinsic', 'type.of')
  external Type get runtimeType;

  String toString() => _describeInstance(this);

  dynamic noSuchMethod(Invocation invocation) =>
      throw NoSuchMethodError.withInvocation(this, invocation);

  /// Whether `==` is anything but identity. In a class that overrides `==`, the
  /// compiler binds this getter to [_overriddenEquality].
  bool get _hasOwnEquality => false;
  bool get _overriddenEquality => true;

  /// `current`, of an iterator whose `moveNext` has just given true. `for`-`in`
  /// reads this. The library's iterators override it to skip the test of their
  /// type argument, which would otherwise be kept at run time in every program.
  Object? get _element => _trust<Iterator<Object?>>(this).current;

  /// The prototype of the wrapper in which this leaves a library. The compiler
  /// overrides it in each class that the library's API knows.
  Object get _wrapperPrototype => _opaquePrototype()._value;

  /// A hash of two to twenty objects, in order.
  @pragma('reifold:always-inline')
  static int hash(
    Object? object1,
    Object? object2, [
    Object? object3 = _absent,
    Object? object4 = _absent,
    Object? object5 = _absent,
    Object? object6 = _absent,
    Object? object7 = _absent,
    Object? object8 = _absent,
    Object? object9 = _absent,
    Object? object10 = _absent,
    Object? object11 = _absent,
    Object? object12 = _absent,
    Object? object13 = _absent,
    Object? object14 = _absent,
    Object? object15 = _absent,
    Object? object16 = _absent,
    Object? object17 = _absent,
    Object? object18 = _absent,
    Object? object19 = _absent,
    Object? object20 = _absent,
  ]) {
    var hash = _mixHash(_mixHash(0, object1.hashCode), object2.hashCode);
    if (identical(object3, _absent)) return hash;
    hash = _mixHash(hash, object3.hashCode);
    if (identical(object4, _absent)) return hash;
    hash = _mixHash(hash, object4.hashCode);
    if (identical(object5, _absent)) return hash;
    return _mixUntilAbsent(hash, [
      object5, object6, object7, object8, object9, object10, object11, //
      object12, object13, object14, object15, object16, object17, object18,
      object19, object20,
    ]);
  }

  static int hashAll(Iterable<Object?> objects) {
    var hash = 0;
    for (final object in objects) {
      hash = _mixHash(hash, object.hashCode);
    }
    return hash;
  }

  static int hashAllUnordered(Iterable<Object?> objects) {
    var sum = 0;
    for (final object in objects) {
      sum = (sum + _mixHash(0, object.hashCode)) & _hashMask;
    }
    return _mixHash(0, sum);
  }
}

/// The class of `null`.
final class Null {
  factory Null._() => null;

  int get hashCode => 0;
  String toString() => 'null';
}

/// The supertype of all function types.
abstract final class Function {
  /// A dynamic call of [function] with arguments that are known only now.
  static apply(
    Function function,
    List<dynamic>? positionalArguments, [
    Map<Symbol, dynamic>? namedArguments,
  ]) => _callSpread(
    function,
    [...?positionalArguments],
    [...?namedArguments?.keys.map(_nameOfSymbol)],
    [...?namedArguments?.values],
  );

  @pragma('reifold:intrinsic', 'function.equals')
  external bool operator ==(Object other);

  @pragma('reifold:intrinsic', 'function.hash')
  external int get hashCode;

  bool get _hasOwnEquality => true;

  String toString() => 'Closure';
}

/// The supertype of all record types.
abstract final class Record {}

/// A type at run time. Equal types are one object.
abstract interface class Type {
  @pragma('reifold:intrinsic', 'type.hash')
  external int get hashCode;

  @pragma('reifold:intrinsic', 'type.toString')
  external String toString();
}

/// Values with a natural order.
abstract interface class Comparable<T> {
  int compareTo(T other);

  static int compare(Comparable a, Comparable b) => a.compareTo(b);
}

/// Negative if [a] comes before [b], positive if after, and otherwise zero.
typedef Comparator<T> = int Function(T a, T b);

@pragma('reifold:intrinsic', 'identical')
external bool identical(Object? a, Object? b);

/// The hash that goes with [identical], whatever the class overrides.
int identityHashCode(Object? object) {
  if (object is num) return object.hashCode;
  if (object is String) return object.hashCode;
  if (object is bool) return object.hashCode;
  return object == null ? 0 : _identityHash(object);
}

/// Forking a zone puts a subclass in its place. A program that forks none has one target to call.
class _Printer {
  const _Printer();

  void print(String line) => _printLine(line);
}

_Printer _printer = const _Printer();

void print(Object? object) => _printer.print('$object');

String _describeInstance(Object object) => "Instance of '${_typeOf(object)}'";

/// Hashes stay within the integers that JavaScript engines do not box.
const int _hashMask = 0x3fffffff;

int _mixHash(int hash, int value) {
  final mixed = _multiply32(_multiply32(hash, 31) + value + 1, 0x2c1b3c6d);
  return (mixed ^ (mixed >>> 15)) & _hashMask;
}

int _mixUntilAbsent(int hash, List<Object?> objects) {
  for (final object in objects) {
    if (identical(object, _absent)) break;
    hash = _mixHash(hash, object.hashCode);
  }
  return hash;
}

/// Stands for "no value" where null is a value.
const Object _absent = _Absent();

final class _Absent {
  const _Absent();
}
