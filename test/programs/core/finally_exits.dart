// Every way out of a try runs the finalizers between it and its target, innermost first.
String leave(int way) {
  final log = StringBuffer();
  outer:
  for (var round = 0; round < 2; round++) {
    try {
      for (final step in [1, 2]) {
        try {
          log.write('s$step ');
          if (way == 0) continue;
          if (way == 1) break;
          if (way == 2) continue outer;
          if (way == 3) break outer;
          if (way == 4) return 'returned $log';
          if (way == 5) throw 'thrown';
        } finally {
          log.write('inner ');
        }
        log.write('fell ');
      }
    } on String catch (text) {
      log.write('$text ');
    } finally {
      log.write('outer ');
    }
    log.write('end ');
  }
  return '$log'.trim();
}

int overrides(bool throws) {
  try {
    if (throws) throw StateError('lost');
    return 1;
  } finally {
    return 2;
  }
}

int keepsPending() {
  var value = 1;
  try {
    return value;
  } finally {
    value = 2;
    for (var i = 0; i < 2; i++) {
      try {
        if (i == 0) continue;
        throw 'inside';
      } catch (_) {
        value++;
      } finally {
        print('nested $i $value');
      }
    }
  }
}

int assignedInside() {
  final int result;
  try {
    result = int.parse('7');
  } finally {
    print('parsed');
  }
  return result + 1;
}

void casesThroughFinally(int start) {
  switch (start) {
    case 0:
      try {
        continue second;
      } finally {
        print('left 0');
      }
    first:
    case 1:
      print('one');
    second:
    case 2:
      print('two');
      continue first;
  }
}

void rethrowsOuter() {
  try {
    throw 'first';
  } catch (_) {
    try {
      throw 'second';
    } catch (inner) {
      print(inner);
    }
    rethrow;
  }
}

void main() {
  for (var way = 0; way < 7; way++) {
    print('$way: ${leave(way).trim()}');
  }
  print('${overrides(false)} ${overrides(true)}');
  print(keepsPending());
  print(assignedInside());
  for (var start = 0; start < 4; start++) {
    casesThroughFinally(start);
  }
  try {
    rethrowsOuter();
  } catch (error) {
    print(error);
  }
}
