// A constant record, and an empty one, in an interpolation.
const pair = (1, name: 'a');

void main() {
  print('${()} $pair ${const (2, 3)}');
}
