/// Something that data can be added to, until it is closed.
abstract interface class Sink<T> {
  void add(T data);
  void close();
}

/// Something that text can be written to.
abstract interface class StringSink {
  void write(Object? object);
  void writeAll(Iterable<dynamic> objects, [String separator = '']);
  void writeln([Object? object = '']);
  void writeCharCode(int charCode);
}

/// Builds a string from parts. JavaScript engines make `+` cheap enough.
class StringBuffer implements StringSink {
  String _text;

  StringBuffer([Object content = '']) : _text = '$content';

  int get length => _text.length;
  bool get isEmpty => length == 0;
  bool get isNotEmpty => !isEmpty;

  void write(Object? object) {
    _append('$object');
  }

  void writeln([Object? obj = '']) {
    _append('$obj\n');
  }

  void writeCharCode(int charCode) {
    _append(String.fromCharCode(charCode));
  }

  void writeAll(Iterable<dynamic> objects, [String separator = '']) {
    _append(_join(objects, separator));
  }

  void clear() {
    _text = '';
  }

  String toString() => _text;

  void _append(String part) {
    _text += part;
  }
}
