// The stack overflows while the first microtask is being scheduled, and the error must still arrive.
Future<int> descend(int n) async => await descend(n + 1) + 1;

Future<void> main() async {
  try {
    print(await descend(0));
  } on StackOverflowError {
    print('overflow');
  }
}
