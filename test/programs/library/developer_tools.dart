import 'dart:developer';
import 'dart:math' as math;

void show(String label, Object? Function() compute) {
  try {
    print('$label: ${compute()}');
  } catch (error) {
    print('$label throws $error');
  }
}

void act(String label, void Function() action) => show(label, () {
  action();
  return 'done';
});

void main() {
  print([math.log(1), [log, math.log].toSet().length]);
  act(
    'log',
    () =>
        log('unseen', name: 'test', level: 900, error: 1, time: DateTime(2000)),
  );
  show('inspect', () => inspect([1]));
  show('debugger', () => debugger(when: false));
  show(
    'constants',
    () => [
      reachabilityBarrier,
      extensionStreamHasListener,
      UserTag.maxUserTags,
    ],
  );
  for (final stream in [
    'Extension',
    'Mine',
    'VM',
    'Isolate',
    'Debug',
    'GC',
    '_Echo',
    'HeapSnapshot',
    'Logging',
    'Timeline',
    'Profiler',
    'Service',
    'Stdout',
    'Stderr',
    'ToolEvent',
    'Timer',
    '_mine',
    '',
  ]) {
    act(
      'post to $stream',
      () => postEvent('kind', {'a': Object()}, stream: stream),
    );
  }

  final tag = UserTag('work');
  show(
    'tags',
    () => [
      tag.label,
      identical(tag, UserTag('work')),
      getCurrentTag().label,
      identical(UserTag('Default'), UserTag.defaultTag),
    ],
  );
  show('current', () => [tag.makeCurrent().label, getCurrentTag().label]);
  var made = 0;
  act('many tags', () {
    for (; made < 300; made++) UserTag('tag $made');
  });
  print(made);

  show(
    'time',
    () => Timeline.timeSync('sum', () => 1 + 2, arguments: {'a': 1}),
  );
  show('failure', () => Timeline.timeSync('failure', () => throw 'inside'));
  act('nested', () {
    Timeline.startSync('outer', flow: Flow.begin());
    Timeline.instantSync('instant');
    Timeline.finishSync();
  });
  act('uneven', Timeline.finishSync);
  show('now', () => Timeline.now >= 0);
  show(
    'flows',
    () => [
      Flow.begin(id: 4).id,
      Flow.step(5).id,
      Flow.end(6).id,
      Flow.begin().id == Flow.begin().id,
    ],
  );
  final task = TimelineTask(filterKey: 'key');
  act('finish', task.finish);
  act(
    'start',
    () => task
      ..start('step')
      ..instant('instant'),
  );
  show('pass', task.pass);
  act('finish', task.finish);
  show(
    'pass',
    () => [
      TimelineTask.withTaskId(9).pass(),
      task.pass() == TimelineTask(parent: task).pass(),
    ],
  );

  for (final code in [-32602, -32000, -32016, -32017, -31999]) {
    show('error $code', () {
      final response = ServiceExtensionResponse.error(code, 'detail');
      return [
        response.isError(),
        response.result,
        response.errorCode,
        response.errorDetail,
      ];
    });
  }
  final response = ServiceExtensionResponse.result('{}');
  print([
    response.isError(),
    response.result,
    response.errorCode,
    response.errorDetail,
  ]);
  print([
    ServiceExtensionResponse.invalidParams,
    ServiceExtensionResponse.extensionError,
    ServiceExtensionResponse.extensionErrorMin,
    ServiceExtensionResponse.extensionErrorMax,
  ]);
  for (final name in ['ext.mine', 'ext.mine', 'mine']) {
    act(
      'register $name',
      () => registerExtension(
        name,
        (method, parameters) => Future.value(response),
      ),
    );
  }
  for (final uri in [
    null,
    'http://host:1/key=/',
    'https://host/key',
    'ftp://host',
  ]) {
    show('info', () {
      final info = ServiceProtocolInfo(uri == null ? null : Uri.parse(uri));
      return [
        info,
        info.majorVersion,
        info.minorVersion,
        info.serverUri,
        info.serverWebSocketUri,
      ];
    });
  }
  show('object id', () => Service.getObjectId(tag));
  show('build', () => NativeRuntime.buildId);
  act('snapshot', () => NativeRuntime.writeHeapSnapshotToFile('heap'));
  act(
    'stream',
    () => NativeRuntime.streamTimelineTo(TimelineRecorder.systrace),
  );
  act('stop', NativeRuntime.stopStreamingTimeline);
  print([TimelineRecorder.values, TimelineStream.values]);
  act('profile', () => addHttpClientProfilingData({'id': 1}));
  show('profiles', getHttpClientProfilingData);
  show('profiles', () => getHttpClientProfilingData()..clear());
  for (final info in [Service.getInfo(), Service.controlWebServer()]) {
    info.then(print, onError: (error) => print(error is UnsupportedError));
  }
}
