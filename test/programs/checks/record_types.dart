// A record's type follows from its fields, so whatever tests or prints it observes them too.
class Box<T> {
  final T value;
  Box(this.value);
}

class Hidden<T> {}

class Shown<T> {}

class Deep<T> {}

class Passed<T> {}

@pragma('reifold:never-inline')
bool isA<T>(Object? value) => value is T;

@pragma('reifold:never-inline')
Object? opaque(Object? value) => value;

(int, int) step((int, int) pair) => pair.$1.isEven ? (pair.$2, 1) : (0, pair.$1);

void attempt(String label, Object? Function() action) {
  try {
    print('$label: ${action()}');
  } on TypeError {
    print('$label: TypeError');
  } on NoSuchMethodError {
    print('$label: NoSuchMethodError');
  }
}

void main() {
  // Only the record leads to these type arguments.
  (Object, Object) widened = (Hidden<int>(), <String>[]);
  print(widened is (Hidden<int>, List<String>));
  print(widened is (Hidden<String>, List<String>));
  print(widened is (Hidden<num>, List<int>));
  Record shown = (Shown<bool>(), inner: (1, 2.5));
  print(shown.runtimeType);
  print(opaque(((Deep<int>(),),)) is ((Deep<int>,),));
  print(opaque(((Deep<int>(),),)) is ((Deep<String>,)?,));
  print(opaque((main, 1)) is (void Function(), int));
  print(opaque((main, 1)) is (int Function(int), int));
  dynamic take = ((Passed<int>,) record) => 'taken';
  attempt('checked call', () => take((Passed<int>(),)));
  attempt('checked call', () => take((Passed<String>(),)));

  // Numbers and null are tested by value.
  print([isA<(int, int)>((1, 2)), isA<(int, int)>((1, 2.5)), isA<(num, Object)>((1, null))]);
  print([isA<(num, Object?)?>((1, null)), isA<(num, Object?)?>(null), isA<Record>(())]);

  // Shapes.
  final values = <Object?>[(), (1,), (1, 2), (1, 2, 3), (1, 2, $3: 3), (a: 1), (b: 1), null, 1];
  print([for (final value in values) value is (int, int, int)]);
  print([for (final value in values) value is (Object?, Object?, {Object? $3})]);
  print([for (final value in values) value is ({int a})]);
  print([for (final value in values) value is Record]);
  print(values);
  print({...values, (1, 2), (a: 1), (1, 2, 4)}.length);

  // A field that is never read still counts.
  print(opaque((unread: 'x', read: 1)) is ({int read, int unread}));

  // Covariance checks.
  List<(num, num)> pairs = <(int, int)>[];
  attempt('add', () => pairs..add((1, 2)));
  attempt('add', () => pairs..add((1, 2.5)));
  Box<Object> boxed = Box<(int, String)>((1, 'a'));
  print(boxed is Box<(num, Object)>);
  print(boxed is Box<Record>);

  // Dynamic access.
  dynamic record = (7, twice: (int n) => n * 2);
  attempt('field', () => record.$1);
  attempt('call', () => record.twice(4));
  attempt('missing', () => record.$2);
  attempt('store', () => record.twice = null);
  attempt('tear-off', () => (record.$1, 8).toString.call());
  print(identical(const (1, a: [2]), const (a: [2], 1)) || const (1, a: [2]) == const (a: [2], 1));

  // A test looks no deeper than its type.
  Object? chain;
  for (var i = 0; i < 100000; i++) {
    chain = (i, chain);
  }
  print(isA<(int, (int, Object?))>(chain));

  var pair = (3, 4);
  for (var i = 0; i < 3; i++) {
    pair = step(pair);
  }
  print(pair.$1 + pair.$2);
}
