// Does with the standard streams what its argument says.
import 'dart:async';
import 'dart:convert';
import 'dart:io';

Future<void> main(List<String> arguments) async {
  switch (arguments.single) {
    case 'lines':
      print(stdin.readByteSync());
      print(jsonEncode(stdin.readLineSync(retainNewlines: true)));
      for (String? line; (line = stdin.readLineSync()) != null;) {
        print(jsonEncode(line));
      }
      print(stdin.readByteSync());
      exitCode = int.parse(Platform.environment['STATUS']!);
    case 'copy':
      stdout.writeln(stdin.readLineSync());
      await stdout.addStream(stdin);
    case 'flood':
      // Once Node has made its own stream for a pipe, a write to that pipe no longer waits.
      stdout.hasTerminal;
      for (var i = 0; i < 3000; i++) {
        print('é' * 100);
        stdout.write('$i ');
      }
      stdout.write('x' * 300000);
      stderr.write('last');
      try {
        exit(3);
      } finally {
        print('not reached');
      }
    case 'endless':
      while (true) print('y');
    case 'first':
      print(await stdin.transform(utf8.decoder).transform(const LineSplitter()).first);
    case 'timeout':
      final subscription = stdin.listen(print);
      Timer(const Duration(milliseconds: 10), subscription.cancel);
    case 'failure':
      stdin.listen(print);
      Timer(const Duration(milliseconds: 10), () => throw 'boom');
    case 'hasty':
      stdout.write('lost');
      exit(0);
  }
}
