Future<void> load() async {
  await print(1); // error: 'void'
}

void main() {}
