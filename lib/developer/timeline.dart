// Nothing is recorded, but the calls must pair up.

typedef TimelineSyncFunction<T> = T Function();
typedef TimelineAsyncFunction = Future Function();

enum TimelineRecorder { perfetto, chrome, systrace }

enum TimelineStream {
  api,
  compiler,
  compilerVerbose,
  dart,
  debugger,
  embedder,
  gc,
  isolate,
  microtask,
  vm,
}

int _lastTimelineId = 0;

/// A chain of timeline events that share an [id].
final class Flow {
  final int id;

  Flow._(this.id);

  static Flow begin({int? id}) => Flow._(id ?? ++_lastTimelineId);
  static Flow step(int id) => Flow._(id);
  static Flow end(int id) => Flow._(id);
}

/// Synchronous operations, which nest.
abstract final class Timeline {
  static int _depth = 0;

  /// In microseconds.
  static int get now => (_clockMilliseconds() * 1000).floor();

  static void startSync(String name, {Map? arguments, Flow? flow}) {
    _depth++;
  }

  static void finishSync() {
    if (_depth == 0)
      throw StateError('Uneven calls to startSync and finishSync');
    _depth--;
  }

  static void instantSync(String name, {Map? arguments}) {}

  static T timeSync<T>(
    String name,
    TimelineSyncFunction<T> function, {
    Map? arguments,
    Flow? flow,
  }) {
    startSync(name, arguments: arguments, flow: flow);
    try {
      return function();
    } finally {
      finishSync();
    }
  }
}

/// Operations that nest, and may last over many turns of the event loop.
final class TimelineTask {
  final int _id;
  int _depth = 0;

  TimelineTask({TimelineTask? parent, String? filterKey})
    : _id = ++_lastTimelineId;

  TimelineTask.withTaskId(int taskId, {String? filterKey}) : _id = taskId;

  void start(String name, {Map? arguments}) {
    _depth++;
  }

  void instant(String name, {Map? arguments}) {}

  void finish({Map? arguments}) {
    if (_depth == 0) throw StateError('Uneven calls to start and finish');
    _depth--;
  }

  /// The id with which to go on elsewhere.
  int pass() {
    if (_depth == 0) return _id;
    throw StateError(
      'You cannot pass a TimelineTask without finishing all started operations',
    );
  }
}
