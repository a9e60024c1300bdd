// The service protocol, of which the web has no server.

typedef ServiceExtensionHandler =
    Future<ServiceExtensionResponse> Function(
      String method,
      Map<String, String> parameters,
    );

final class ServiceExtensionResponse {
  static const int invalidParams = -32602;
  static const int extensionError = -32000;
  static const int extensionErrorMax = -32000;
  static const int extensionErrorMin = -32016;

  final String? result;
  final int? errorCode;
  final String? errorDetail;

  ServiceExtensionResponse.result(String this.result)
    : errorCode = null,
      errorDetail = null;

  ServiceExtensionResponse.error(int errorCode, String this.errorDetail)
    : result = null,
      errorCode = errorCode {
    final isOwn =
        errorCode >= extensionErrorMin && errorCode <= extensionErrorMax;
    if (!isOwn && errorCode != invalidParams) {
      throw ArgumentError.value(errorCode, 'errorCode', 'Out of range');
    }
  }

  bool isError() => errorCode != null;
}

final Set<String> _extensionMethods = {};

void registerExtension(String method, ServiceExtensionHandler handler) {
  if (!method.startsWith('ext.')) {
    throw ArgumentError.value(method, 'method', 'Must begin with ext.');
  }
  if (!_extensionMethods.add(method)) {
    _throwArgumentError('Extension already registered: $method');
  }
}

bool get extensionStreamHasListener => false;

void postEvent(String eventKind, Map eventData, {String stream = 'Extension'}) {
  const protected = [
    'VM', 'Isolate', 'Debug', 'GC', '_Echo', 'HeapSnapshot', 'Logging', //
    'Timeline', 'Timer', 'Profiler',
  ];
  if (protected.contains(stream)) {
    throw ArgumentError.value(
      stream,
      'stream',
      'Cannot be a protected stream.',
    );
  }
  if (stream.startsWith('_')) {
    const problem = 'Cannot start with an underscore.';
    throw ArgumentError.value(stream, 'stream', problem);
  }
}

final class ServiceProtocolInfo {
  final int majorVersion = 0;
  final int minorVersion = 0;
  final Uri? serverUri;

  ServiceProtocolInfo(this.serverUri);

  Uri? get serverWebSocketUri {
    final server = serverUri;
    return server?.replace(
      scheme: 'ws',
      path: '${server.path}${server.path.endsWith('/') ? '' : '/'}ws',
    );
  }

  String toString() =>
      'Dart VM Service Protocol v$majorVersion.$minorVersion'
      '${serverUri == null ? '' : ' listening on $serverUri'}';
}

final class Service {
  static Future<ServiceProtocolInfo> getInfo() =>
      Future.error(UnsupportedError('The web has no service protocol'));

  static Future<ServiceProtocolInfo> controlWebServer({
    bool enable = false,
    bool? silenceOutput,
  }) => getInfo();

  // No program has an `Isolate`, because `dart:isolate` is refused.
  static String? getIsolateId(Never isolate) => null;

  @Deprecated('Use getIsolateId')
  static String? getIsolateID(Never isolate) => null;

  static String? getObjectId(Object object) => null;
}
