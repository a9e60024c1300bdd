// Dart keeps a promotion in a closure across `await`, though the variable may be assigned meanwhile.
Future<void> main() async {
  Object value = 1;
  Future<void> read() async {
    if (value is! int) return;
    await null;
    try {
      print(value + 1);
    } on TypeError {
      print('TypeError');
    }
  }

  await read();
  final reading = read();
  value = 'text';
  await reading;
}
