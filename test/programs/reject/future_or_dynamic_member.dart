import 'dart:async';

void use(FutureOr<dynamic> value) {
  value.length; // error: length
}

void main() {}
