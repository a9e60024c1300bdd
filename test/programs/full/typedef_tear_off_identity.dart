// A typedef that is more than a new name has a tear-off of its own, until the typedef itself gets arguments.
class Box<T> {}

typedef Numbers<T extends num> = Box<T>;

void main() {
  const generic = Numbers.new;
  const Box<int> Function() inferred = Numbers.new, indirect = generic;
  for (final make in const [Numbers<int>.new, inferred, indirect, (Numbers.new)<int>]) {
    print([identical(make, Box<int>.new), identical(make, indirect), make()]);
  }
}
