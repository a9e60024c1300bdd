void main() {
  for (late int i = 0; i < 3; i++) print(i); // error: late
}
