// No tool listens to a program on the web, so most of this library checks its
// arguments and does no more.

/// Stops in JavaScript's debugger, if one is attached. It returns [when].
bool debugger({bool when = true, String? message}) {
  if (when) _breakpoint();
  return when;
}

Object? inspect(Object? object) => object;

void log(
  String message, {
  DateTime? time,
  int? sequenceNumber,
  int level = 0,
  String name = '',
  Zone? zone,
  Object? error,
  StackTrace? stackTrace,
}) {}

int get reachabilityBarrier => 0;

abstract final class NativeRuntime {
  static String? get buildId => null;

  static void writeHeapSnapshotToFile(String filepath) => _throwUnsupported(
    'Generating heap snapshots is not supported on the web.',
  );

  static void streamTimelineTo(
    TimelineRecorder recorder, {
    String? path,
    List<TimelineStream> streams = const [
      TimelineStream.dart,
      TimelineStream.gc,
    ],
    bool enableProfiler = false,
    Duration samplingInterval = const Duration(milliseconds: 1),
  }) => stopStreamingTimeline();

  static void stopStreamingTimeline() =>
      _throwUnsupported('Streaming timelines is not supported on the web.');
}

/// A label for a profiler's samples. One label is always the same tag.
abstract final class UserTag {
  static const int maxUserTags = 64;

  factory UserTag(String label) {
    final known = _userTags[label];
    if (known != null) return known;
    if (_userTags.length == maxUserTags) {
      _throwUnsupported('UserTag instance limit ($maxUserTags) reached.');
    }
    return _userTags[label] = _UserTag(label);
  }

  static UserTag get defaultTag => UserTag('Default');

  String get label;

  /// Returns the tag that was current before.
  UserTag makeCurrent();
}

final class _UserTag implements UserTag {
  final String label;

  _UserTag(this.label);

  UserTag makeCurrent() {
    final previous = _currentTag;
    _currentTag = this;
    return previous;
  }
}

final Map<String, UserTag> _userTags = {'Default': _UserTag('Default')};
UserTag _currentTag = UserTag.defaultTag;

UserTag getCurrentTag() => _currentTag;

final List<Map<String, dynamic>> _httpProfiles = [];

void addHttpClientProfilingData(Map<String, dynamic> requestProfile) {
  _httpProfiles.add(requestProfile);
  requestProfile['id'] = 'from_package/${_httpProfiles.length}';
}

List<Map<String, dynamic>> getHttpClientProfilingData() =>
    UnmodifiableListView(_httpProfiles);

@pragma('reifold:intrinsic', 'io.breakpoint')
external void _breakpoint();
