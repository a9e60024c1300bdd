/// A way to write text as bytes.
abstract class Encoding extends Codec<String, List<int>> {
  const Encoding();

  /// Knows the names that IANA has registered, in either case.
  static Encoding? getByName(String? name) => switch (name?.toLowerCase()) {
    'utf-8' || 'csutf8' => utf8,
    'us-ascii' ||
    'ascii' ||
    'us' ||
    'csascii' ||
    'cp367' ||
    'ibm367' ||
    'iso646-us' ||
    'iso_646.irv:1991' ||
    'iso-ir-6' ||
    'ansi_x3.4-1968' ||
    'ansi_x3.4-1986' => ascii,
    'iso-8859-1' ||
    'iso_8859-1' ||
    'iso_8859-1:1987' ||
    'iso-ir-100' ||
    'latin1' ||
    'l1' ||
    'csisolatin1' ||
    'cp819' ||
    'ibm819' => latin1,
    _ => null,
  };

  String get name;
  Converter<String, List<int>> get encoder;
  Converter<List<int>, String> get decoder;

  Future<String> decodeStream(Stream<List<int>> byteStream) =>
      decoder.bind(byteStream).join();
}

/// Builds a string from code units, a batch at a time. To append each by
/// itself would make a rope with a node for each.
final class _CodeUnitBuffer {
  static const _batch = 4096;

  final List<int> _units = [];
  String _text = '';

  void add(int unit) {
    _listPush(_units, unit);
    if (_listLength(_units) == _batch) _flush();
  }

  String finish() {
    _flush();
    return _text;
  }

  void _flush() {
    _text += _fromCodeUnits(_units);
    _listSetLength(_units, 0);
  }
}

@pragma('reifold:intrinsic', 'string.fromCodeUnits')
external String _fromCodeUnits(List<int> units);
