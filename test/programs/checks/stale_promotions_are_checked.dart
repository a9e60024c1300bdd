// Dart keeps each of these promotions though the variable may have been assigned since. The read is
// checked: it throws if the promotion no longer holds, and goes on if it does.
class Box {
  final Object? _value;
  Box(this._value);
}

void show(String name, Object? Function(bool spoil) attempt) {
  try {
    print('$name: ${attempt(false)}');
    print('$name: ${attempt(true)}');
  } on TypeError {
    print('$name: TypeError');
  }
}

Iterable<Object?> yieldInLoop(bool spoil) sync* {
  int? n = 1;
  Iterable<int> steps() sync* {
    if (n == null) return;
    for (var i = 0; i < 2; i++) yield* [n + i];
  }

  final it = steps().iterator..moveNext();
  n = spoil ? null : 5;
  yield (it..moveNext()).current;
}

Object? fieldAcrossYield(bool spoil) {
  var box = Box(1);
  Iterable<int> steps() sync* {
    if (box._value is! int) return;
    yield 0;
    yield box._value + 1;
  }

  final it = steps().iterator..moveNext();
  box = Box(spoil ? 'text' : 2);
  return (it..moveNext()).current;
}

Object? fieldInCascade(bool spoil) {
  var box = Box([1]);
  Iterable<Box> steps() sync* {
    if (box._value is! List<int>) return;
    yield box;
    yield box.._value.add(3);
  }

  final it = steps().iterator..moveNext();
  box = Box(spoil ? 'text' : [2]);
  return (it..moveNext()).current._value;
}

Object? fieldInPattern(bool spoil) {
  var box = Box(1);
  Iterable<int> steps() sync* {
    if (box._value is! int) return;
    yield 0;
    if (box case Box(_value: final n)) yield n + 1;
  }

  final it = steps().iterator..moveNext();
  box = Box(spoil ? 'text' : 2);
  return (it..moveNext()).current;
}

Object? typeVariable<T>(T value, T next) {
  Iterable<int> steps() sync* {
    if (value is! int) return;
    yield 0;
    yield value + 1;
  }

  final it = steps().iterator..moveNext();
  value = next;
  return (it..moveNext()).current;
}

// Here it is the declaring function that suspends, and the closure that resumes it.
Object? resumedOwner(bool spoil) {
  late Iterator<Object? Function()> it;
  Iterable<Object? Function()> owner() sync* {
    Object box = 1;
    yield () {
      if (box is! int) return null;
      it.moveNext();
      return box + 1;
    };
    box = spoil ? 'text' : 2;
  }

  it = owner().iterator..moveNext();
  return it.current();
}

Object? breakThroughFinally(bool spoil) {
  Object box = 1;
  if (box is! int) return null;
  out:
  try {
    if (box > 0) break out;
    return null;
  } finally {
    box = spoil ? 'text' : 2;
  }
  return box + 1;
}

Object? continueThroughFinally(bool spoil) {
  Object box = 1;
  do {
    try {
      box as int;
      continue;
    } finally {
      box = spoil ? 'text' : 2;
    }
  } while (box.isOdd);
  return 'done';
}

Object? fieldThroughFinally(bool spoil) {
  var box = Box(1);
  out:
  try {
    if (box._value is int) break out;
    return null;
  } finally {
    box = Box(spoil ? 'text' : 2);
  }
  return box._value + 1;
}

Object? conditionThroughFinally(Object value) {
  var isInt = value is int;
  out:
  try {
    break out;
  } finally {
    isInt = true;
  }
  return isInt ? value + 1 : null;
}

Object? fieldConditionThroughFinally(Box box) {
  var isInt = box._value is int;
  out:
  try {
    break out;
  } finally {
    isInt = true;
  }
  return isInt ? box._value + 1 : null;
}

Object? closureFromFinally(bool spoil) {
  Object box = 0;
  var change = () {};
  out:
  try {
    break out;
  } finally {
    change = () {
      box = spoil ? 'text' : 2;
    };
  }
  box = 1;
  if (box is! int) return null;
  change();
  return box + 1;
}

void main() {
  show('yield in a loop', (spoil) => yieldInLoop(spoil).first);
  show('field across yield', fieldAcrossYield);
  show('field in a cascade', fieldInCascade);
  show('field in a pattern', fieldInPattern);
  show('type variable', (spoil) => typeVariable<Object>(1, spoil ? 'text' : 2));
  show('resumed owner', resumedOwner);
  show('break', breakThroughFinally);
  show('continue', continueThroughFinally);
  show('field through finally', fieldThroughFinally);
  show('condition', (spoil) => conditionThroughFinally(spoil ? 'text' : 2));
  show('condition on a field', (spoil) => fieldConditionThroughFinally(Box(spoil ? 'text' : 2)));
  show('closure from finally', closureFromFinally);
}
