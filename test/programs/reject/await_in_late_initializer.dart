Future<void> load() async {
  late final count = await 1; // error: late variable
}

void main() {}
