(int, int)? find() => null;

void main() {
  final (row, column) = find(); // error: this pattern needs a record
  print(row);
}
