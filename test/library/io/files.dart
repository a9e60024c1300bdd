// `files.out` is what the Dart VM prints, in a folder that holds only the empty folder `folder`.
import 'dart:async';
import 'dart:convert';
import 'dart:io';

Future<void> show(String name, FutureOr<Object?> Function() action) async {
  try {
    print('$name: ${await action()}');
  } catch (error) {
    print('$name throws $error');
  }
}

Future<void> main() async {
  final file = File('é.txt');
  print([file, file.uri, file.isAbsolute, file.absolute.isAbsolute, file.existsSync()]);
  file.writeAsStringSync('\ufeffa\r\nb\rc\n');
  await file.writeAsString('€\n', mode: FileMode.append, flush: true);
  print([await file.exists(), await file.length(), file.readAsBytesSync()]);
  print([jsonEncode(file.readAsStringSync()), await file.readAsLines()]);
  print(file.readAsStringSync(encoding: latin1).length);
  print(DateTime.now().difference(file.lastModifiedSync()).inHours);
  await show('a range', () => file.openRead(3, 5).toList());
  await show('past the end', () => file.openRead(99).toList());
  await show('a reversed range', () => file.openRead(2, 1).toList());

  final large = File('large')..writeAsBytesSync([for (var i = 0; i < 70000; i++) i]);
  await large.openRead().pipe(File('piped').openWrite());
  print([File('piped').lengthSync(), File('piped').readAsBytesSync().last]);
  await show('bad text', large.readAsString);

  final moved = await (await file.copy('copy')).rename('moved');
  print([moved, File('copy').existsSync(), moved.lengthSync()]);
  moved.deleteSync();
  print([moved.existsSync(), await File('a/b/c').create(recursive: true)]);
  await show('exclusive', () => file.create(exclusive: true));
  await show('recursive', () => File('a').delete(recursive: true));

  for (final path in ['no/such', 'folder', 'large/inside']) {
    final wrong = File(path);
    print(wrong.existsSync());
    await show('read', wrong.readAsStringSync);
    await show('write', () => wrong.writeAsBytes([1]));
    await show('stream', wrong.openRead().toList);
    await show('sink', (wrong.openWrite()..write('lost')).close);
    await show('length', wrong.length);
    await show('delete', wrong.delete);
    await show('copy', () => wrong.copySync('other'));
  }
  try {
    File('missing').readAsLinesSync();
  } on PathNotFoundException catch (error) {
    print([error.message, error.path, error.osError?.message, error.osError?.errorCode]);
  }

  final sink = file.openWrite()
    ..writeAll([1, null], ', ')
    ..writeln()
    ..writeCharCode(0xe9)
    ..add([0x141]);
  await sink.flush();
  final adding = sink.addStream(Stream.value([66]));
  await show('while bound', () => sink..write('x'));
  await adding;
  print([await sink.close(), await sink.done, jsonEncode(file.readAsStringSync())]);
  await show('when closed', () => sink..write('x'));
  await show('an added error', (file.openWrite()..addError('boom')).close);

  var hasFired = false;
  Timer(const Duration(milliseconds: 5), () => hasFired = true);
  while (!hasFired) await file.exists();

  stdout.lineTerminator = '\r\n';
  stdout..write('a\nb\r')..write('\n')..writeln('c\r');
  print([stdout.hasTerminal, stdin.hasTerminal, stdout.supportsAnsiEscapes]);
  await show('columns', () => stdout.terminalColumns);
  await show('environment', () => Platform.environment['a'] = 'b');
}
