// Waiting for several futures, with all of their errors kept.

/// Some of the futures that were waited for together have failed.
class ParallelWaitError<V, E> extends Error {
  /// For each future, its value or null.
  final V values;

  /// For each future, its error or null.
  final E errors;
  final int _errorCount;
  final AsyncError? _defaultError;

  ParallelWaitError(
    this.values,
    this.errors, {
    int? errorCount,
    AsyncError? defaultError,
  }) : _errorCount = errorCount ?? 0,
       _defaultError = defaultError;

  StackTrace? get stackTrace => _defaultError?.stackTrace ?? super.stackTrace;

  String toString() => _withDetail(
    _errorCount > 1
        ? 'ParallelWaitError($_errorCount errors)'
        : 'ParallelWaitError',
    _defaultError?.error,
  );
}

/// The outcomes of some futures, by position.
final class _Outcomes {
  final List<Object?> values;
  final List<AsyncError?> errors;

  _Outcomes(int count)
    : values = List<Object?>.filled(count, null),
      errors = List<AsyncError?>.filled(count, null);

  T at<T>(int index) => _trust<T>(values[index]);

  ParallelWaitError<V, E> toError<V, E>(V values, E errors) {
    AsyncError? first;
    var count = 0;
    for (final error in this.errors) {
      first ??= error;
      if (error != null) count++;
    }
    return ParallelWaitError(
      values,
      errors,
      errorCount: count,
      defaultError: first,
    );
  }
}

/// When all of [futures] have completed, gives [combine] of their outcomes, or
/// fails with [describe] of them.
Future<R> _waitForAll<R>(
  List<Future<Object?>> futures,
  R Function(_Outcomes all) combine,
  Error Function(_Outcomes all) describe,
) {
  final result = _Future<R>();
  final all = _Outcomes(futures.length);
  var pending = futures.length;
  var hasFailed = false;
  void record(int index, Object? value, AsyncError? error) {
    all.values[index] = value;
    all.errors[index] = error;
    if (error != null) hasFailed = true;
    if (--pending > 0) return;
    if (!hasFailed) return result._succeed(combine(all));
    result._fail(_interceptGiven(describe(all), null));
  }

  for (var i = 0; i < futures.length; i++) {
    _observe<Object?>(
      futures[i],
      (value) => record(i, value, null),
      (error) => record(i, null, error),
    );
  }
  if (futures.isEmpty) result._succeedLater(combine(all));
  return result;
}

extension FutureIterable<T> on Iterable<Future<T>> {
  Future<List<T>> get wait => _waitForAll(
    [...this],
    (all) => <T>[for (final value in all.values) _trust<T>(value)],
    (all) => all.toError(<T?>[
      for (final value in all.values) _trust<T?>(value),
    ], all.errors.toList()),
  );
}

extension FutureRecord2<T1, T2> on (Future<T1>, Future<T2>) {
  Future<(T1, T2)> get wait => _waitForAll(
    [$1, $2],
    (all) => (all.at<T1>(0), all.at<T2>(1)),
    (all) => all.toError(
      (all.at<T1?>(0), all.at<T2?>(1)),
      (all.errors[0], all.errors[1]),
    ),
  );
}

extension FutureRecord3<T1, T2, T3> on (Future<T1>, Future<T2>, Future<T3>) {
  Future<(T1, T2, T3)> get wait => _waitForAll(
    [$1, $2, $3],
    (all) => (all.at<T1>(0), all.at<T2>(1), all.at<T3>(2)),
    (all) => all.toError(
      (all.at<T1?>(0), all.at<T2?>(1), all.at<T3?>(2)),
      (all.errors[0], all.errors[1], all.errors[2]),
    ),
  );
}

extension FutureRecord4<T1, T2, T3, T4>
    on (Future<T1>, Future<T2>, Future<T3>, Future<T4>) {
  Future<(T1, T2, T3, T4)> get wait => _waitForAll(
    [$1, $2, $3, $4],
    (all) => (all.at<T1>(0), all.at<T2>(1), all.at<T3>(2), all.at<T4>(3)),
    (all) => all.toError(
      (all.at<T1?>(0), all.at<T2?>(1), all.at<T3?>(2), all.at<T4?>(3)),
      (all.errors[0], all.errors[1], all.errors[2], all.errors[3]),
    ),
  );
}

extension FutureRecord5<T1, T2, T3, T4, T5>
    on (Future<T1>, Future<T2>, Future<T3>, Future<T4>, Future<T5>) {
  Future<(T1, T2, T3, T4, T5)> get wait => _waitForAll(
    [$1, $2, $3, $4, $5],
    (all) => (
      all.at<T1>(0),
      all.at<T2>(1),
      all.at<T3>(2),
      all.at<T4>(3),
      all.at<T5>(4),
    ),
    (all) => all.toError(
      (
        all.at<T1?>(0),
        all.at<T2?>(1),
        all.at<T3?>(2),
        all.at<T4?>(3),
        all.at<T5?>(4),
      ),
      (
        all.errors[0],
        all.errors[1],
        all.errors[2],
        all.errors[3],
        all.errors[4],
      ),
    ),
  );
}

extension FutureRecord6<T1, T2, T3, T4, T5, T6>
    on
        (
          Future<T1>,
          Future<T2>,
          Future<T3>,
          Future<T4>,
          Future<T5>,
          Future<T6>,
        ) {
  Future<(T1, T2, T3, T4, T5, T6)> get wait => _waitForAll(
    [$1, $2, $3, $4, $5, $6],
    (all) => (
      all.at<T1>(0),
      all.at<T2>(1),
      all.at<T3>(2),
      all.at<T4>(3),
      all.at<T5>(4),
      all.at<T6>(5),
    ),
    (all) => all.toError(
      (
        all.at<T1?>(0),
        all.at<T2?>(1),
        all.at<T3?>(2),
        all.at<T4?>(3),
        all.at<T5?>(4),
        all.at<T6?>(5),
      ),
      (
        all.errors[0],
        all.errors[1],
        all.errors[2],
        all.errors[3],
        all.errors[4],
        all.errors[5],
      ),
    ),
  );
}

extension FutureRecord7<T1, T2, T3, T4, T5, T6, T7>
    on
        (
          Future<T1>,
          Future<T2>,
          Future<T3>,
          Future<T4>,
          Future<T5>,
          Future<T6>,
          Future<T7>,
        ) {
  Future<(T1, T2, T3, T4, T5, T6, T7)> get wait => _waitForAll(
    [$1, $2, $3, $4, $5, $6, $7],
    (all) => (
      all.at<T1>(0),
      all.at<T2>(1),
      all.at<T3>(2),
      all.at<T4>(3),
      all.at<T5>(4),
      all.at<T6>(5),
      all.at<T7>(6),
    ),
    (all) => all.toError(
      (
        all.at<T1?>(0),
        all.at<T2?>(1),
        all.at<T3?>(2),
        all.at<T4?>(3),
        all.at<T5?>(4),
        all.at<T6?>(5),
        all.at<T7?>(6),
      ),
      (
        all.errors[0],
        all.errors[1],
        all.errors[2],
        all.errors[3],
        all.errors[4],
        all.errors[5],
        all.errors[6],
      ),
    ),
  );
}

extension FutureRecord8<T1, T2, T3, T4, T5, T6, T7, T8>
    on
        (
          Future<T1>,
          Future<T2>,
          Future<T3>,
          Future<T4>,
          Future<T5>,
          Future<T6>,
          Future<T7>,
          Future<T8>,
        ) {
  Future<(T1, T2, T3, T4, T5, T6, T7, T8)> get wait => _waitForAll(
    [$1, $2, $3, $4, $5, $6, $7, $8],
    (all) => (
      all.at<T1>(0),
      all.at<T2>(1),
      all.at<T3>(2),
      all.at<T4>(3),
      all.at<T5>(4),
      all.at<T6>(5),
      all.at<T7>(6),
      all.at<T8>(7),
    ),
    (all) => all.toError(
      (
        all.at<T1?>(0),
        all.at<T2?>(1),
        all.at<T3?>(2),
        all.at<T4?>(3),
        all.at<T5?>(4),
        all.at<T6?>(5),
        all.at<T7?>(6),
        all.at<T8?>(7),
      ),
      (
        all.errors[0],
        all.errors[1],
        all.errors[2],
        all.errors[3],
        all.errors[4],
        all.errors[5],
        all.errors[6],
        all.errors[7],
      ),
    ),
  );
}

extension FutureRecord9<T1, T2, T3, T4, T5, T6, T7, T8, T9>
    on
        (
          Future<T1>,
          Future<T2>,
          Future<T3>,
          Future<T4>,
          Future<T5>,
          Future<T6>,
          Future<T7>,
          Future<T8>,
          Future<T9>,
        ) {
  Future<(T1, T2, T3, T4, T5, T6, T7, T8, T9)> get wait => _waitForAll(
    [$1, $2, $3, $4, $5, $6, $7, $8, $9],
    (all) => (
      all.at<T1>(0),
      all.at<T2>(1),
      all.at<T3>(2),
      all.at<T4>(3),
      all.at<T5>(4),
      all.at<T6>(5),
      all.at<T7>(6),
      all.at<T8>(7),
      all.at<T9>(8),
    ),
    (all) => all.toError(
      (
        all.at<T1?>(0),
        all.at<T2?>(1),
        all.at<T3?>(2),
        all.at<T4?>(3),
        all.at<T5?>(4),
        all.at<T6?>(5),
        all.at<T7?>(6),
        all.at<T8?>(7),
        all.at<T9?>(8),
      ),
      (
        all.errors[0],
        all.errors[1],
        all.errors[2],
        all.errors[3],
        all.errors[4],
        all.errors[5],
        all.errors[6],
        all.errors[7],
        all.errors[8],
      ),
    ),
  );
}
