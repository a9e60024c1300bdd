int count() async => 1; // error: so it returns a Future

void main() {}
