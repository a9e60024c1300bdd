// Gives every report something to say.
class Box<T> {
  T item;
  Box(this.item);
}

void main() {
  for (final box in <Box<Object>>[Box<int>(1), Box<Object>('a')]) {
    print(box is Box<int>);
    box.item = box.item;
  }
}
