Future<int> count(Future<num> total) async {
  return total; // error: can't be returned where an 'int' is expected
}

void main() {}
