// Each exception here ends in a handler that ignores its stack, but is seen on the way by one that does not.
import 'dart:async';

class Plain implements Exception {}

class Logged implements Exception {}

class Picked implements Exception {}

class Parked implements Exception {}

class Deferred implements Exception {}

class Zoned implements Exception {}

class Asked extends Error {}

void show(String label, StackTrace? trace) => print('$label ${'${trace ?? ''}'.isNotEmpty}');

@pragma('reifold:never-inline')
void plain() => throw Plain();

@pragma('reifold:never-inline')
void finalized() {
  try {
    plain();
  } finally {
    print('finally');
  }
}

@pragma('reifold:never-inline')
void logged() {
  try {
    throw Logged();
  } catch (_, trace) {
    show('rethrown', trace);
    rethrow;
  }
}

@pragma('reifold:never-inline')
void picked() => throw Picked();

@pragma('reifold:never-inline')
void sometimes(int i) {
  try {
    picked();
  } on Picked {
    if (i.isOdd) rethrow;
  }
}

Iterable<int> parked() sync* {
  try {
    throw Parked();
  } finally {
    yield 1;
  }
}

@pragma('reifold:never-inline')
Future<void> deferred() async => throw Deferred();

@pragma('reifold:never-inline')
void asked() => throw Asked();

void main() {
  for (var i = 0; i < 2; i++) {
    try {
      finalized();
    } on Plain {
      // The handler that ignores stacks has been left.
      try {
        plain();
      } catch (_, trace) {
        show('in the handler', trace);
      }
    }
    try {
      plain();
    } catch (_, trace) {
      show('after it', trace);
    }
    try {
      logged();
    } on Logged {}
    try {
      sometimes(i);
    } catch (_, trace) {
      show('sometimes', trace);
    }

    final steps = parked().iterator;
    try {
      steps.moveNext();
    } on Parked {}
    try {
      steps.moveNext();
    } catch (_, trace) {
      show('resumed', trace);
    }

    try {
      asked();
    } on Asked catch (error) {
      show('error', error.stackTrace);
    }
    try {
      runZonedGuarded(() => throw Zoned(), (_, trace) => show('zone', trace));
    } on Zoned {}
    Future<void>? future;
    try {
      future = deferred();
    } on Deferred {}
    future?.catchError((Object _, StackTrace trace) => show('callback', trace));
  }
}
