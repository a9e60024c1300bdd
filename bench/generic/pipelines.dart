// Filters, converts and folds lists of sales through lazy iterables.
// Stresses map, where and take consumed in place, a user's own Iterable, and generic helpers.

const rounds = 9000;

/// A small linear congruential generator with 30 bits of state.
class Lcg {
  int _state;
  Lcg(this._state);

  int next(int bound) {
    _state = (_state * 1664525 + 1013904223) & 0x3fffffff;
    return (_state >> 8) % bound;
  }
}

int mix(int hash, int value) => (hash * 31 + value) & 0x3fffffff;

class Sale {
  final int region;
  final int quantity;
  final int price;
  Sale(this.region, this.quantity, this.price);
}

/// What [combine] makes of each element and the one before it.
class Neighbours<T, R> extends Iterable<R> {
  final Iterable<T> source;
  final R Function(T, T) combine;
  Neighbours(this.source, this.combine);

  @override
  Iterator<R> get iterator => NeighbourIterator(source.iterator, combine);
}

class NeighbourIterator<T, R> implements Iterator<R> {
  final Iterator<T> source;
  final R Function(T, T) combine;
  bool started = false;
  R? _current;
  NeighbourIterator(this.source, this.combine);

  @override
  R get current => _current as R;

  @override
  bool moveNext() {
    if (!started && !source.moveNext()) return false;
    started = true;
    final previous = source.current;
    if (!source.moveNext()) return false;
    _current = combine(previous, source.current);
    return true;
  }
}

T largestBy<T>(Iterable<T> items, int Function(T) score) =>
    items.reduce((best, item) => score(item) > score(best) ? item : best);

void main() {
  final random = Lcg(83);
  final sales = List.generate(
    1000,
    (i) => Sale(random.next(7), random.next(20), 1 + random.next(300)),
  );
  var revenue = 0, bulk = 0, jumps = 0, best = 0;
  for (var round = 0; round < rounds; round++) {
    sales[random.next(sales.length)] = Sale(random.next(7), random.next(20), 1 + random.next(300));
    final region = round % 7;
    for (final total in sales.where((s) => s.region == region).map((s) => s.quantity * s.price)) {
      revenue = mix(revenue, total);
    }
    bulk = sales.map((s) => s.quantity).where((n) => n > 15).take(100).fold(bulk, mix);
    for (final jump in Neighbours<Sale, int>(sales, (a, b) => (b.price - a.price).abs())) {
      jumps = mix(jumps, jump);
    }
    final cheap = sales.where((s) => s.price < 100).toList();
    best = mix(best, largestBy(cheap, (s) => s.quantity * s.price).price);
  }
  print('revenue $revenue');
  print('bulk $bulk');
  print('jumps $jumps');
  print('best $best');
}
