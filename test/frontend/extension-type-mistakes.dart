// Each marked line has one mistake, of the kind that it names. Every other line is valid.

extension type const Id(int value) {
  Id.empty(); // uninitialized-field
  Id.up(this.value) : super(); // no-super
  int get next => super.hashCode; // no-super
  String toString() => ''; // conflicting-name
  void run() {}
  set size(int size) {}
  external int outside(); // invalid-external
}

extension type const Same<T>(T it) {}
extension type Bounded<T extends num>(T it) {}
extension type Loop(List<Loop> it) {} // cyclic-representation
extension type Phantom<T>(int it) {}
extension type Hidden(Phantom<Hidden> it) {} // cyclic-representation
extension type Empty(Never it) {} // invalid-representation
extension type Sink<T>(void Function(T) it) {} // invalid-representation
extension type Wider(num it) implements int {} // invalid-representation
extension type Other(String it) implements Id {} // invalid-representation
extension type Own(int it) implements Own {} // cyclic-hierarchy
extension type Callable(Function it) implements Function {} // invalid-supertype
extension type Twice(int it) implements Id, Id {} // repeated-supertype
extension type Both(int it) implements Same<int>, Narrow {} // conflicting-interfaces
extension type Narrow(int n) implements Same<num> {}
extension type Runner(int n) { void run() {} }
extension type Clash(int it) implements Id, Runner {} // inconsistent-inheritance
extension type Settled(int it) implements Id, Runner { int get run => 0; }
extension type Even(int n) { bool get isEven => true; }
extension type Mixed(int it) implements Even, int {} // inconsistent-inheritance
extension type Precluding(int it) implements Id { set run(int value) {} void size() {} }
extension type Shadow(int it) implements Id { static void run() {} } // conflicting-name
extension type Private(int? _it) { Private.copy(Private other) : _it = other._it; }
extension type Public(int? it) {}
extension type Switch(bool it) {}

class Sub implements Id {} // invalid-supertype
void circular<X extends Same<X>>() {} // cyclic-bound
void recursive<X extends Same<List<X>>>() {}

void uses(Id id, Id? absent, Precluding precluding, Private private, Public public, Switch toggle) {
  Object? top = id;
  Object object = id; // type-mismatch
  int number = id; // type-mismatch
  Id made = 1; // type-mismatch
  Same<int?> none = null; // type-mismatch
  id.isEven; // unknown-member
  id.value = 1; // not-assignable
  absent.value; // maybe-null
  precluding.run(); // no-getter
  precluding.size = 1; // not-assignable
  if (private._it != null) private._it.isEven;
  if (public.it != null) public.it.isEven; // maybe-null
  Bounded<Object?> wide; // type-argument-bound
  const Id(1).value;
  const read = Id(1).value; // not-constant
  const plain = Public(1); // not-constant
  const {Id(1), Same(1)}; // duplicate-constant
  switch (toggle) { case true: } // not-exhaustive
  throw id; // maybe-null
}

extension type Soon(Future<int> it) implements Future<int> {}

void waits<T extends Id>(Soon soon, Same<Future<int>> wrapped, T? bounded) async {
  int number = await soon;
  await wrapped; // not-awaitable
  await bounded; // not-awaitable
}
