// The typed lists, their buffers, ByteData and BytesBuilder.
import 'dart:typed_data';

import 'support/show.dart';

/// The reference's class for a range that its host refuses is less exact than Dart's.
Object? refused(Object? Function() action) {
  try {
    return action();
  } on ArgumentError {
    return 'refused';
  }
}

void main() {
  const values = [-1, 200, 70000, 0x180000000];
  final lists = <TypedDataList<num>>[
    Int8List.fromList(values),
    Uint8List.fromList(values),
    Uint8ClampedList.fromList(values),
    Int16List.fromList(values),
    Uint16List.fromList(values),
    Int32List.fromList(values),
    Uint32List.fromList(values),
    Float32List.fromList([0.1, -0.0, 1e40, 3]),
    Float64List.fromList([0.1, -0.0, 1e40, 3]),
  ];
  for (final list in lists) {
    print([
      list,
      list.elementSizeInBytes,
      list.lengthInBytes,
      list.sublist(1, 3),
      list.sublist(3) is TypedData,
      list is List<int>,
      Uint8List.sublistView(list, 1, 2),
      list.buffer == list.buffer,
      list..sort(),
    ]);
  }

  Int16List make() => Int16List.fromList([1, 2, 3, 4]);
  showEach('list', [
    () => make()[4],
    () => make()..[-1] = 0,
    () => make()
      ..first = 9
      ..last = 40000,
    () => make()..fillRange(1, 3, -1),
    () => make()..fillRange(1, 5, 0),
    () => make()..fillRange(1, 3),
    () {
      final l = make();
      return l..setRange(1, 4, l);
    },
    () => make()..setRange(0, 2, Uint8List.fromList([7, 8, 9]), 1),
    () => make()..setRange(0, 3, Uint8List(3), 1),
    () => make()
      ..setAll(2, [8, 9])
      ..setAll(0, {7}),
    () => make()..sort((a, b) => b - a),
    () => [
      make() + [5],
      make().reversed,
      make().indexOf(3),
      make().toList()..add(5),
    ],
    () => make()..add(1),
    () => make()..length = 1,
    () => make().sublist(3, 2),
    () => (make() as List<num>)..[0] = 0.5,
    () => make().asUnmodifiableView()..[0] = 1,
    () => make().asUnmodifiableView().buffer.asUint8List()..[0] = 1,
    () => make().asUnmodifiableView().sublist(1)..[0] = 1,
    () => Float64List.fromList([double.nan, 10, 0, -0.0, 9])..sort(),
    () => Int16List(0).first,
    () => refused(() => Int16List(-1)),
    () => Int64List(1),
  ]);

  final bytes = Uint8List(12);
  final data = ByteData.view(bytes.buffer, 2)
    ..setInt16(0, -2)
    ..setFloat32(2, 1.5, Endian.little)
    ..setUint32(6, 0xdeadbeef);
  showEach('view', [
    () => [
      bytes,
      data.offsetInBytes,
      data.lengthInBytes,
      Endian.host == Endian.little,
    ],
    () => [
      data.getInt8(0),
      data.getUint8(0),
      data.getUint16(0, Endian.little),
      data.getInt32(6),
      data.getFloat64(2),
    ],
    () => [
      Uint32List.view(bytes.buffer, 4),
      bytes.buffer.asInt16List(2, 2),
      ByteData.sublistView(data, 3).offsetInBytes,
    ],
    () =>
        (ByteData(8)
              ..setFloat64(0, 1)
              ..setInt8(7, -1))
            .buffer
            .asUint8List(),
    () => refused(() => data.getInt32(7)),
    () => refused(() => bytes.buffer.asInt32List(2)),
    () => refused(() => bytes.buffer.asInt32List(4, 3)),
    () => refused(() => Int32List.sublistView(bytes, 0, 6)),
    () => data.asUnmodifiableView()..setInt8(0, 0),
    () => data.getInt64(0),
  ]);

  final builder = BytesBuilder()
    ..addByte(257)
    ..add([2, 3])
    ..add(bytes);
  print([
    builder.length,
    builder.toBytes(),
    builder.takeBytes().length,
    builder.isEmpty,
  ]);

  final part = Uint8List(2);
  final sharing = BytesBuilder(copy: false)..add(part);
  print([
    identical(sharing.toBytes(), part),
    identical(sharing.takeBytes(), part),
  ]);
  sharing
    ..add(part)
    ..addByte(257)
    ..add([258]);
  part[0] = 9;
  print([sharing.length, sharing.takeBytes(), sharing.toBytes()]);
}
