Future<int> answer() async => 42;

Future<void> main() async {
  print(await answer());
}
