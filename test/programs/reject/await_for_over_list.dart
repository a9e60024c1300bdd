Future<void> load() async {
  await for (final each in [1]) {} // error: it is not a Stream
}

void main() {}
