// What `FutureOr<T>?`, the parameter of `Future.value`, says of `T`.
import 'dart:async';

Type inferred<T>(FutureOr<T>? value) => T;

X nothing<X>() => null as X;

void variables<A, B extends Future<int>?>(A? a, B b) {
  print([inferred(a), inferred(b)]);
}

void main() {
  print([inferred(1), inferred(null), inferred(nothing<dynamic>())]);
  print([inferred(nothing<int?>()), inferred(nothing<Object?>())]);
  print([inferred(nothing<Future<int>?>()), inferred(Future<int?>.value())]);
  print(inferred(nothing<FutureOr<int>?>()));
  print(inferred(nothing<FutureOr<int?>>()));
  print(inferred(nothing<FutureOr<int?>?>()));
  print(inferred(nothing<FutureOr<Future<int>>?>()));
  print(inferred(nothing<List<int>?>()));
  variables<int, Future<int>?>(null, null);
  Future.value(nothing<int?>()).then(print);
}
