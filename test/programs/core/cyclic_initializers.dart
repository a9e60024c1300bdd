// An initializer that reads its own variable runs again; a final one may be completed only once.
int depth = 0;
int reentrant = depth++ < 2 ? reentrant + 1 : 10;
final int once = depth++ < 4 ? once + 1 : 20;
final int endless = endless + 1;

class Cache {
  int runs = 0;
  late int loose = runs++ == 0 ? loose + 1 : 5;
  late final int strict = runs++ == 2 ? strict + 1 : 6;
  static int? unset;
  static late int delayed = 3;
}

void attempt(String label, Object? Function() action) {
  try {
    print('$label: ${action()}');
  } on Error {
    print('$label: Error');
  }
}

void main() {
  attempt('reentrant', () => reentrant);
  attempt('once', () => once);
  attempt('once again', () => once);
  attempt('endless', () => endless);
  final cache = Cache();
  attempt('loose', () => cache.loose);
  attempt('strict', () => cache.strict);
  attempt('strict again', () => cache.strict);
  print('${Cache.unset} ${Cache.delayed++} ${Cache.delayed}');
}
