// parse and tryParse of int, double, num and bool.

void main() {
  const texts = [
    '',
    ' ',
    '0',
    '-0',
    '+1',
    ' 12\n',
    '\ufeff1\u00a0',
    '007',
    '0x1F',
    '-0x1f',
    '+0X1f',
    '0x',
    '0x1g',
    '0b1',
    'zZ',
    '1e3',
    '1E-3',
    '1e+',
    '1e',
    'e1',
    '1.',
    '.5',
    '.',
    '-.5e1',
    '1.e2',
    '1.2.3',
    'NaN',
    '-NaN',
    'nan',
    '+Infinity',
    '-Infinity',
    'Infinityx',
    '.NaN',
    '1_0',
    '1 2',
    '--1',
    '-',
    '@',
    '[',
    '`',
    '{',
    ':',
    '/',
    '99999999999999999999999',
    '1e999',
  ];
  for (final text in texts) {
    print([
      text.trim(),
      int.tryParse(text),
      for (final radix in [2, 10, 16, 36]) int.tryParse(text, radix: radix),
      double.tryParse(text),
      num.tryParse(text),
    ]);
  }
  show('int.parse(-12)', () => int.parse('-12'));
  show('int.parse(ff, radix: 16)', () => int.parse('ff', radix: 16));
  show('int.parse(1.0)', () => int.parse('1.0'));
  show('int.parse(1, radix: 37)', () => int.parse('1', radix: 37));
  show('double.parse(2.50)', () => double.parse('2.50'));
  show('double.parse(x)', () => double.parse('x'));
  show('num.parse(0x10)', () => num.parse('0x10'));
  show('num.parse(x)', () => num.parse('x'));
  show(
    'num.parse(x, (text) => text.length)',
    () => num.parse('x', (text) => text.length),
  );
  for (final text in ['true', 'false', 'TRUE', 'False', ' true', '']) {
    print([bool.tryParse(text), bool.tryParse(text, caseSensitive: false)]);
    show('parse', () => bool.parse(text));
  }
  for (final a in [true, false]) {
    print([
      for (final b in [true, false]) [a & b, a | b, a ^ b],
    ]);
  }
}

/// Prints what [action] gives, or the class of what it throws.
void show(String label, Object? Function() action) {
  try {
    print('$label: ${action()}');
  } catch (error) {
    print('$label throws ${classOf(error)}');
  }
}

String classOf(Object error) {
  if (error is IndexError) return 'IndexError';
  if (error is RangeError) return 'RangeError';
  if (error is ArgumentError) return 'ArgumentError';
  if (error is StateError) return 'StateError';
  if (error is UnsupportedError) return 'UnsupportedError';
  if (error is ConcurrentModificationError)
    return 'ConcurrentModificationError';
  if (error is TypeError) return 'TypeError';
  if (error is FormatException) return 'FormatException';
  return error is Exception ? 'Exception' : 'something else';
}
