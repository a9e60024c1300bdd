void main() {
  const size = 0;
  switch (<int>[]) {
    case [var size]:
    case []:
      print(size); // error: not every case that leads here declares it
  }
}
