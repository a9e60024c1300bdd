sealed class Result<T> {}

class Success<T> extends Result<T> {}

class Failure<T> extends Result<T> {}

bool succeeded(Result<int> result) => switch (result) { // error: misses 'Failure<int>()'
  Success() => true,
};

void main() {}
