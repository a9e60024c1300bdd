// A Cell<int> is a Cell<num>, so a store must be
// checked at run time. "Still paid for" tells why.
class Cell<T> {
  T value;
  Cell(this.value);
}

void store(Cell<num> cell, num value) {
  try {
    cell.value = value;
    print('stored ${cell.value}');
  } on TypeError {
    print('refused $value');
  }
}

void main() {
  store(Cell<num>(1), 2.5);
  store(Cell<int>(1), 2.5);
}
