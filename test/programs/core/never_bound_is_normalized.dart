// In a function's type, a variable that can only be `Never` is `Never`.
void named<T extends Never, U extends T>(T a, U? b, List<U> c) {}
void spelled<T extends Never, U extends Never>(Never a, Null b, List<Never> c) {}

void main() {
  print(named.runtimeType == spelled.runtimeType);
  List<T> empty<T extends Never>() => <T>[];
  dynamic unknown = empty;
  print([empty().runtimeType, unknown().runtimeType]);
}
