import 'dart:typed_data';

void show(String label, Object? Function() compute) {
  try {
    print('$label: ${compute()}');
  } on ArgumentError {
    print('$label throws ArgumentError');
  } on UnsupportedError {
    print('$label throws UnsupportedError');
  } on StateError {
    print('$label throws StateError');
  } on TypeError {
    print('$label throws TypeError');
  }
}

String f(Float32x4 v) => '${[v.x, v.y, v.z, v.w]}';
String i(Int32x4 v) => '${[v.x, v.y, v.z, v.w]}';
String d(Float64x2 v) => '${[v.x, v.y]}';

const nan = double.nan, infinity = double.infinity;

void singles() {
  final values = [
    Float32x4(1.1, -2.5, 3e38, 1e-46),
    Float32x4(nan, -0.0, 0, -infinity),
    Float32x4(7, 0, -0.0, nan),
    Float32x4.splat(0.3),
  ];
  for (final a in values) {
    print(
      '$a ${f(a)} ${f(-a)} ${f(a.abs())} ${a.withX(-1).withW(1).signMask} ${f(a.scale(0.1))}',
    );
    print(
      '${f(a.abs().sqrt())} ${f(a.reciprocal())} ${f(a.abs().reciprocalSqrt())}',
    );
    print(f(a.withX(0.1).withZ(0.2)) + f(a.withY(0.3).withW(0.4)));
    for (final b in values) {
      print([a + b, a - b, a * b, a / b].map(f).join());
      print(
        [
          a.min(b),
          a.max(b),
          a.clamp(b, values[0]),
          a.clamp(values[3], b),
        ].map(f).join(),
      );
      print(
        [
          a.lessThan(b),
          a.lessThanOrEqual(b),
          a.greaterThan(b),
          a.greaterThanOrEqual(b),
          a.equal(b),
          a.notEqual(b),
        ].map((mask) => mask.signMask).join(' '),
      );
    }
  }
  final a = Float32x4(1, 2, 3, 4), b = Float32x4(5, 6, 7, 8);
  for (final mask in [
    Float32x4.wzyx,
    Float32x4.xxyw,
    Float32x4.zwzy,
    255,
    256,
    -1,
  ]) {
    show('shuffle $mask', () => f(a.shuffle(mask)) + f(a.shuffleMix(b, mask)));
  }
  print([
    f(Float32x4.zero()),
    a == Float32x4(1, 2, 3, 4),
    f(Float32x4.fromFloat64x2(Float64x2(0.1, 1e300))),
  ]);
  print(i(Int32x4.fromFloat32x4Bits(values[0])));
  print(
    f(
      Float32x4.fromInt32x4Bits(Int32x4(0x3f800000, 0x80000000, 1, 0x7f800000)),
    ),
  );
  print(f(Int32x4(-1, 0, 0x00400000, 0x80000000).select(-a, b)));
}

void integers() {
  final values = [
    Int32x4(1, -1, 0x7fffffff, 0x80000000),
    Int32x4(0x1ffffffff, 0, 6, -7),
    Int32x4.bool(true, false, false, true),
  ];
  for (final a in values) {
    print('$a ${i(a)} ${a.signMask} ${[a.flagX, a.flagY, a.flagZ, a.flagW]}');
    print(i(a.withX(0xffffffff).withZ(2)) + i(a.withY(0x100000001).withW(4)));
    print(
      i(a.withFlagX(false).withFlagZ(true)) +
          i(a.withFlagY(true).withFlagW(false)),
    );
    for (final b in values) {
      print(
        [
          a + b,
          a - b,
          a & b,
          a | b,
          a ^ b,
          a.shuffleMix(b, Int32x4.ywxz),
        ].map(i).join(),
      );
    }
  }
  for (final mask in [Int32x4.yxwz, 256]) {
    show('shuffle $mask', () => i(values[0].shuffle(mask)));
  }
}

void doubles() {
  final values = [
    Float64x2(1.1, -2.5),
    Float64x2(nan, -0.0),
    Float64x2.zero(),
    Float64x2.splat(1e308),
  ];
  for (final a in values) {
    print(
      '$a ${d(-a)} ${d(a.abs().sqrt())} ${a.withX(1).signMask} ${d(a.scale(3))} ${d(a.withX(1))} ${d(a.withY(1))}',
    );
    for (final b in values) {
      print(
        [
          a + b,
          a - b,
          a * b,
          a / b,
          a.min(b),
          a.max(b),
          a.clamp(b, values[0]),
        ].map(d).join(),
      );
    }
  }
  print(d(Float64x2.fromFloat32x4(Float32x4(0.1, 0.2, 3, 4))));
}

void lists() {
  final list = Float32x4List.fromList([
    for (var n = 0.0; n < 4; n++) Float32x4(n, 0.1, -n, 1),
  ]);
  String xs(Iterable<Float32x4> vectors) =>
      '${vectors.map((v) => v.x).toList()}';
  print([
    list.length,
    list.lengthInBytes,
    list.elementSizeInBytes,
    list.offsetInBytes,
    list.buffer.asFloat32List(16, 4),
  ]);
  final view = Float32x4List.sublistView(list, 1, 3);
  view[0] = Float32x4.splat(9);
  view.last = Float32x4.splat(8);
  print([
    xs(list),
    view.offsetInBytes,
    xs(list.sublist(2)),
    list.sublist(1) is Float32x4List,
    xs(list + view),
  ]);
  print(xs(list..setRange(1, 4, list)));
  print(
    xs(
      list..setRange(0, 2, [
        Float32x4.zero(),
        Float32x4.splat(5),
        Float32x4.splat(6),
      ], 1),
    ),
  );
  print(xs(list..sort((a, b) => b.x.compareTo(a.x))));
  print(xs(list..fillRange(1, 3, Float32x4.splat(2))));
  print(xs(list..setAll(2, view.reversed.take(1))));
  print([
    xs(Float32x4List.fromList(view)),
    list.contains(list[0]),
    list.indexOf(list[0]),
  ]);
  final frozen = list.asUnmodifiableView();
  show('frozen', () => frozen[0] = list[0]);
  show(
    'frozen buffer',
    () => frozen.buffer.asInt32x4List()[0] = Int32x4(0, 0, 0, 0),
  );
  show('copy of frozen', () => xs(frozen.sublist(0, 1)..[0] = list[1]));
  show('index', () => list[4]);
  show('negative index', () => list[-1] = list[0]);
  show('add', () => list..add(list[0]));
  show('fill', () => list..fillRange(0, 1));
  show('sort', () => list..sort());
  show('too few', () => list..setRange(0, 4, view));
  show('length', () => Float32x4List(-1));
  show('first', () => Float32x4List(0).first);
  final buffer = Uint8List.fromList([for (var n = 0; n < 56; n++) n]).buffer;
  for (final (offset, length) in [
    (0, null),
    (16, 2),
    (4, 1),
    (8, null),
    (2, 1),
    (16, 3),
    (64, null),
    (0, -1),
  ]) {
    show(
      'ints $offset $length',
      () => Int32x4List.view(buffer, offset, length).map(i).join(),
    );
    show(
      'singles $offset $length',
      () => buffer.asFloat32x4List(offset, length).length,
    );
    show(
      'doubles $offset $length',
      () => Float64x2List.view(buffer, offset, length).map(d).join(),
    );
  }
  show('part', () => Int32x4List.sublistView(buffer.asUint8List(), 0, 20));
  print(Float64x2List(2)..first = Float64x2(1, 2));
  print(Int32x4List.fromList([Int32x4(1, 2, 3, -4)]).buffer.asInt32List());
  print([
    Float32x4List.bytesPerElement,
    Int32x4List.bytesPerElement,
    Float64x2List.bytesPerElement,
  ]);
  print([
    list is List<Float32x4>,
    list is TypedDataList<Float32x4>,
    list is List<double>,
  ]);
}

void main() {
  singles();
  integers();
  doubles();
  lists();
}
