// A dynamic value is cast on its way into a variable, and the assignment keeps the type `dynamic`.
Type typeOf<T>(T value) => T;

class Cache {
  int? _size;
  int size(Map<String, dynamic> json) => _size ??= json['size'];
  void operator []=(int index, int? value) {}
  dynamic operator +(int other) => this;
}

int? global;

void main() {
  dynamic one = 1;
  int? local;
  var cache = Cache();
  print([typeOf(local = one), typeOf(global = one), typeOf(cache._size = one), typeOf(cache[0] = one)]);
  print([typeOf(cache += 1), typeOf(++cache), typeOf(cache++), typeOf(local)]);
  print(Cache().size({'size': 3}));
  for (final json in [{'size': null}, {'size': 'three'}]) {
    try {
      Cache().size(json);
    } on TypeError {
      print('refused $json');
    }
  }
}
