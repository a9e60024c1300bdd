import 'dart:convert';

void show(String label, Object? Function() compute) {
  try {
    print('$label: ${compute()}');
  } on FormatException catch (error) {
    print('$label: FormatException ${error.message}');
  } on Error catch (error) {
    print('$label: $error');
  }
}

String parts(Uri u) =>
    '$u ${[u.scheme, u.userInfo, u.host, u.port, u.path, u.query, u.fragment]} '
    '${[u.hasAuthority, u.hasPort, u.hasQuery, u.hasFragment, u.isAbsolute]}';

void parsing() {
  for (final text in [
    '',
    'HTTP://Us%65r:pw@Ex%41mple.COM:80/a/./b/../%7e%2f?q=%c3%a9 é#f#',
    'https://h:8443', //
    'http://h:/?#',
    'file:a',
    'file://server',
    r'http:\\h\a\b',
    'mailto:a@b.c',
    '//h',
    '100%',
    'a/../../b/.',
    './a:b',
    '../..',
    'x:/a/../..',
    'http://[FE80::1%en0]:1/',
    '//[::1.2.3.4]',
    '//[v1.a:b]',
    'http://é😀/😀',
    ':a',
    '1a:b',
    'a b:c',
    '//h:x',
    '//[::1',
    '//[1::2::3]',
    '//a@b@c',
  ]) {
    show(text, () => parts(Uri.parse(text)));
  }
  print([Uri.parse('see x://h/p.', 4, 11), Uri.tryParse('::')]);
  final uri = Uri.parse('http://u@h:1/a%2Fb//c/?a=1&b&a=2+3&=4&&c=%26#top');
  print([
    uri.pathSegments,
    uri.queryParameters,
    uri.queryParametersAll,
    uri.origin,
    uri.authority,
  ]);
  print([
    uri.isScheme('HTTP'),
    uri == Uri.parse('$uri'),
    {uri, Uri.parse('$uri'), uri.removeFragment()}.length,
  ]);
  show('fixed', () => uri.queryParameters['a'] = '');
  show('origin', () => Uri.parse('/a').origin);
  for (final host in [
    '1.2.3.255',
    '1.2.3',
    '1.2.3.256',
    '1.02.3.4',
    '1.2.3.x',
  ]) {
    show(host, () => Uri.parseIPv4Address(host));
  }
  for (final host in [
    '::',
    '1::',
    '1:2:3:4:5:6:7:abcd',
    '::ffff:1.2.3.4',
    '1:2',
    ':1',
    '12345::',
    '1:2:3:4:5:6:7:8:9',
  ]) {
    show(host, () => Uri.parseIPv6Address(host));
  }
}

void building() {
  print(
    Uri(
      scheme: 'HTTPS',
      host: '::1',
      port: 443,
      pathSegments: ['a/b', '%', '..', 'c d'],
    ),
  );
  print(
    Uri(
      path: 'a:b',
      queryParameters: {
        'a b': ['1', '', 'é'],
        'none': null,
        'x': '&=',
      },
    ),
  );
  print([
    Uri(path: '//a'),
    Uri(scheme: 'file'),
    Uri(port: 1),
    Uri(query: '', fragment: ''),
    Uri(queryParameters: {}),
  ]);
  show('both', () => Uri(path: '', pathSegments: []));
  print([
    Uri.http('u:p@h:8', 'a?b/%41', {'q': 'x y'}),
    Uri.https('[::1]:443'),
    Uri.http('', '/a'),
  ]);
  final uri = Uri.parse('http://h:443/a?q#f');
  print([
    uri.replace(scheme: 'https'),
    uri.replace(path: 'b/../c', query: ''),
    uri.replace(host: 'G', port: 80),
  ]);
  const text = "a b+c/é?😀&=!'(*)~#[%";
  for (final encoded in [
    Uri.encodeComponent(text),
    Uri.encodeFull(text),
    Uri.encodeQueryComponent(text),
  ]) {
    print([
      encoded,
      Uri.decodeComponent(encoded),
      Uri.decodeQueryComponent(encoded),
    ]);
  }
  print([
    Uri.encodeQueryComponent('é', encoding: latin1),
    Uri.splitQueryString('a=%E9', encoding: latin1),
  ]);
  for (final text in ['%', '%zz', 'é', '%e9']) {
    show('decode $text', () => Uri.decodeFull(text));
  }
}

void resolving() {
  for (final base in [
    'http://a/b/c/d;p?q#f',
    'http://a',
    'package:p/src/a.dart',
    '../a/b',
    'x:',
  ]) {
    print([
      for (final reference in [
        'g:h',
        'g',
        './g/',
        '/g',
        '//g',
        '?y',
        '#s',
        '',
        '..',
        '../../../g',
        '/./g',
        'g/../h',
        'g.',
      ])
        Uri.parse(base).resolve(reference),
    ]);
  }
}

void files() {
  for (final path in [
    '',
    'a b/c',
    '/a/../%41?',
    r'c:\a\b',
    r'c:a',
    r'\\server\share\a',
    r'\\?\c:\a',
    r'\\?\UNC\s\a',
    r'\a',
    '1:/',
  ]) {
    for (final windows in [false, true]) {
      show('$path $windows', () {
        final uri = Uri.file(path, windows: windows);
        return [
          uri,
          Uri.directory(path, windows: windows),
          uri.toFilePath(windows: windows),
        ];
      });
    }
  }
  for (final text in [
    'http://h/a',
    'file:///a?q',
    'file://h/a',
    'file:///a%2Fb',
    'file:///c:',
    'a*',
  ]) {
    show(text, () => Uri.parse(text).toFilePath(windows: false));
    show(text, () => Uri.parse(text).toFilePath(windows: true));
  }
  print([Uri.base.scheme, Uri.base.path.endsWith('/')]);
}

void data() {
  String describe(UriData d) =>
      '$d ${[d.mimeType, d.charset, d.parameters, d.isBase64, d.contentAsBytes(), d.contentAsString()]} '
      '${[d.isMimeType('TEXT/plain'), d.isCharset('latin1'), d.isEncoding(utf8), d.uri.query]}';
  for (final text in [
    'data:,a%20b?c',
    'DATA:a/b;charset=UTF-8;base64,w6k',
    'data:;charset=x,',
    'data:a,',
    'data:;a,',
    'x:,',
  ]) {
    show(text, () => describe(UriData.parse(text)));
  }
  print(
    describe(
      UriData.fromString('é /../', encoding: latin1, parameters: {'a b': ';'}),
    ),
  );
  print(
    describe(
      UriData.fromString(
        'é',
        mimeType: 'text/html',
        parameters: {'charset': 'utf-8'},
        base64: true,
      ),
    ),
  );
  print([
    Uri.dataFromBytes([0, 255]),
    Uri.dataFromBytes([65, 255], percentEncoded: true),
    Uri.dataFromString('a/../b'),
  ]);
  print([Uri.parse('data:,x').data?.contentText, Uri.parse('a:,x').data]);
  show('type', () => UriData.fromString('', mimeType: 'text'));
}

void main() {
  parsing();
  building();
  resolving();
  files();
  data();
}
