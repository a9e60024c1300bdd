Future<int> count() async { // error: must return an 'int'
  await null;
}

void main() {}
