// A full stack or a string that is too long reaches the handler around it, and no other.
class Box<T> {
  final T value;
  Box(this.value);
}

int depth = 0;
Object? kept;

Object wrap<T>(T x) => Box<List<T>>([x]);

/// Each body has nothing that throws by itself.
void allocates<T>(T x) {
  depth++;
  try {
    kept = Box<T>(x);
  } finally {
    depth--;
  }
}

void inlines<T>(T x) {
  depth++;
  try {
    kept = wrap<T>(x);
  } finally {
    depth--;
  }
}

void tests<T>(Object? x) {
  depth++;
  try {
    kept = x is Box<Map<T, T>> ? x : () => x;
  } finally {
    depth--;
  }
}

void allocatesBefore<T>(T x) {
  kept = Box<Set<T>?>(null);
  depth++;
  try {
    kept = '$x';
  } finally {
    depth--;
  }
}

/// Runs [action] at every depth, from the full stack up, until it has room.
void climb(void Function() action) {
  try {
    climb(action);
  } catch (_) {
    action();
  }
}

String doubled(String text) => text + text;

void main() {
  for (final action in [
    () => allocates(1),
    () => inlines('a'),
    () => tests<int>(kept),
    () => allocatesBefore(true),
  ]) {
    climb(action);
    print(depth);
  }
  print(kept is Box<int>);

  var text = 'ab';
  var rounds = 0;
  try {
    while (true) {
      rounds++;
      text = '$text$text';
    }
  } catch (_) {
    print(text.length == 1 << rounds);
  }
  for (var i = 0; i < 2; i++) {
    try {
      try {
        kept = doubled(doubled(text));
      } finally {
        print('finally');
      }
    } catch (_) {
      print('caught');
    }
  }
  try {
    kept = text + text;
    try {
      print(kept is String);
    } catch (_) {
      print('inner');
    }
  } catch (_) {
    print('outer');
  }
}
