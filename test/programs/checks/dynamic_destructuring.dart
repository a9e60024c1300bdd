// A dynamic initializer is cast to the pattern's context. Any other dynamic part that does not fit fails the match.
class Point {
  dynamic label = 'origin';
}

dynamic hide(Object? value) => value;

void attempt(String name, void Function() action) {
  try {
    action();
    print('$name: fits');
  } on TypeError {
    print('$name: TypeError');
  } on StateError {
    print('$name: StateError');
  }
}

void main() {
  attempt('no record', () {
    var (a, b) = hide('text');
  });
  attempt('wider list', () {
    var [int a] = hide(<num>[1]);
  });
  attempt('exact list', () {
    var [int a] = hide(<int>[1]);
  });
  attempt('longer list', () {
    var [int a] = hide(<int>[1, 2]);
  });
  attempt('wider map', () {
    var {'a': int a} = hide(<String, dynamic>{'a': 1});
  });
  attempt('dynamic element', () {
    var [int a] = <dynamic>['text'];
  });
  attempt('dynamic field', () {
    var Point(label: int a) = Point();
  });
  attempt('loop', () {
    for (var (a, b) in <dynamic>[1]) {}
  });
  attempt('loop over a wider list', () {
    for (var [int a] in <dynamic>[<num>[1]]) {}
  });
  attempt('collection loop', () => [for (var (int a) in hide(['text'])) a]);
  attempt('assigned variable', () {
    int a;
    Point(label: a) = Point();
  });
  attempt('assigned list', () {
    int a;
    Point(label: [a]) = Point();
  });
  attempt('assigned wider list', () {
    int a;
    [a] = hide(<dynamic>[1]);
  });
}
