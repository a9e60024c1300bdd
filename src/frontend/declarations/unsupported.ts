/** What Dart has and Reifold lacks, so that each is refused by name instead of called unknown. */
import type { Diagnostics } from '../../support/diagnostics.ts';
import type { Span } from '../../support/source.ts';
import type { Context } from './context.ts';
import type { ClassElement, UnusableElement } from './elements.ts';

type Table = Readonly<Record<string, string>>;

/** Every library that Dart ships, after `dart:`. */
const DART_LIBRARIES = `async cli collection concurrent convert core developer ffi html html_common indexed_db io
  isolate js js_interop js_interop_unsafe js_util math mirrors nativewrappers svg typed_data web_audio web_gl`;

/** By library. A name that `lib/` declares takes precedence. */
const MISSING_NAMES: Table = {
  io: `BadCertificateCallback CertificateException CompressionOptions ConnectionTask ContentType Cookie Datagram
    Directory FileLock FileStat FileSystemCreateEvent FileSystemDeleteEvent FileSystemEntityType FileSystemEvent
    FileSystemModifyEvent FileSystemMoveEvent GZipCodec HandshakeException HeaderValue HttpClient
    HttpClientBasicCredentials HttpClientBearerCredentials HttpClientCredentials HttpClientDigestCredentials
    HttpClientRequest HttpClientResponse HttpClientResponseCompressionState HttpConnectionInfo HttpConnectionsInfo
    HttpDate HttpException HttpHeaders HttpOverrides HttpRequest HttpResponse HttpServer HttpSession HttpStatus
    IOOverrides InternetAddress InternetAddressType Link NetworkInterface Pipe Process ProcessException ProcessInfo
    ProcessResult ProcessSignal ProcessStartMode RandomAccessFile RawDatagramSocket RawSecureServerSocket
    RawSecureSocket RawServerSocket RawSocket RawSocketEvent RawSocketOption RawSynchronousSocket RawZLibFilter
    ReadPipe RedirectException RedirectInfo ResourceHandle SameSite SecureServerSocket SecureSocket SecurityContext
    ServerSocket SignalException Socket SocketControlMessage SocketDirection SocketException SocketMessage
    SocketOption StdioType TlsException TlsProtocolVersion WebSocket WebSocketException WebSocketStatus
    WebSocketTransformer WritePipe X509Certificate ZLibCodec ZLibDecoder ZLibEncoder ZLibOption gzip pid sleep
    stdioType zlib`,
};

/** By class. */
const MISSING_MEMBERS: Readonly<Record<'instance' | 'static', Table>> = {
  instance: {
    File: `lastAccessed lastAccessedSync open openSync setLastAccessed setLastAccessedSync setLastModified
      setLastModifiedSync`,
    FileSystemEntity: 'parent resolveSymbolicLinks resolveSymbolicLinksSync stat statSync watch',
    Stdin: 'echoMode echoNewlineMode lineMode',
    Stdout: 'nonBlocking',
  },
  static: {
    File: 'fromRawPath',
    FileSystemEntity: `identical identicalSync isDirectory isDirectorySync isFile isFileSync isLink isLinkSync
      isWatchSupported parentOf type typeSync`,
    IOSink: 'new',
    Platform: `executable executableArguments isAndroid isFuchsia isIOS isLinux isMacOS isWindows lineTerminator
      localHostname localeName numberOfProcessors operatingSystem operatingSystemVersion packageConfig pathSeparator
      resolvedExecutable script version`,
  },
};

function lists(words: string | undefined, word: string): boolean {
  return typeof words === 'string' && words.includes(word) && words.split(/\s+/).includes(word);
}

export function isDartLibrary(name: string): boolean {
  return lists(DART_LIBRARIES, name);
}

export function missingName(uri: string, name: string): UnusableElement | undefined {
  const isMissing = lists(MISSING_NAMES[uri.slice('dart:'.length)], name);
  return isMissing ? { kind: 'unusable', name, reason: 'unsupported' } : undefined;
}

export function reportUnusable(
  diagnostics: Diagnostics,
  { name, reason }: UnusableElement,
  span: Span,
): void {
  if (reason === 'unsupported') {
    diagnostics.unsupported(span, `'${name}'`);
    return;
  }
  const help = "hide one of them, or import it with 'as'";
  diagnostics.error('ambiguous-import', span, `'${name}' is imported from more than one library`, { help });
}

export function reportMissingMember(
  context: Context,
  cls: ClassElement,
  name: string,
  where: 'instance' | 'static',
  span: Span,
): boolean {
  const owner = (where === 'static' ? [cls] : context.hierarchyOf(cls)).find(
    (candidate) => candidate.library.isPlatform && lists(MISSING_MEMBERS[where][candidate.name], name),
  );
  if (owner) context.diagnostics.unsupported(span, `'${owner.name}.${name}'`);
  return owner !== undefined || (where === 'instance' && context.isIncomplete(cls));
}
