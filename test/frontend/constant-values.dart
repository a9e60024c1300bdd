class Box<T> {
  final Object? value;
  const Box(this.value);
  const Box.empty() : this(null);
  const factory Box.sub([Object? value]) = Sub<List<T>, T>;
}

class Sub<A, B> extends Box<B> {
  final int fixed = 6 * 7;
  final Type type;
  final bool fits;
  final Function same;
  const Sub([super.value = 'default'])
    : type = A,
      fits = value is B,
      same = identity<B>,
      assert(value != 13, 'unlucky');
}

class Named {
  final String text;
  const Named(int n, {String? unit, required bool plural})
    : text = '$n ${unit ?? 'item'}${plural && n != 1 ? 's' : ''}';
}

class Private {
  final int _size;
  const Private({this._size = 1});
}

typedef Same<T> = Box<T>;
typedef Nested<T> = Box<List<T>>;

T identity<T>(T value) => value;

const dynamic one = 1.0;
const early = later + 1;
const later = 'abc'.length;

const String? absent = null;
const String? present = 'ab';

void main() {
  print(const [absent?.length, present?.length]);
  print(const [-5 % 3, 5 % -3, -6 % 3, -5.5 % 2, -7 ~/ 2, -1 ~/ 2, 7 / 2, 1 / 0, early]);
  print(const [-1 >> 1, -1 >> 40, 0x100000005 >> 1, 1 << 32, 1 << 31, -1 >>> 1, ~0, one & 3]);
  print(const [true ^ true, one is int, 1 is double, 1.5 is int, 1 == 1.0, double.nan == double.nan]);
  print(const ['${1.0} ${null} ${true} ${4611686018427387904}' + '!', true ? 1 : 1 ~/ 0, null ?? 2]);

  print(identical(const Box<int>(1), const Box<int>(1.0)));
  print(identical(const Box<int>(1), const Box<num>(1)));
  print(identical(const Box<int>(0.0), const Box<int>(-0.0)));
  print(identical(const Box<int>.empty(), const Box<int>(null)));
  print(identical(const ['a,b'], const ['a', 'b']));
  print(const [identical(Same.new, Box.new), identical(Nested<int>.new, Box<List<int>>.new)]);

  for (final box in const <Object>[Box<String>.sub(), Box<int>.sub('text')]) {
    box as Sub;
    print('${box.runtimeType} ${box.value} ${box.fixed} ${box.type} ${box.fits} ${box.same.runtimeType}');
  }
  print(const Named(plural: true, 2).text);
  print(const Named(1, unit: 'mile', plural: true).text);
  print([const Private()._size, const Private(size: 2)._size]);

  const numbers = [1, if (later > 2) 2 else 3, ...[4], ...?null];
  print(const {...numbers, 5});
  print(const {Box(1): int, Box(2): List<int>, if (false) Box(1): bool}.values);
}
