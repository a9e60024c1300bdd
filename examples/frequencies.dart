// A filter: prints the commonest words of standard input, or of the files that it is given.
//
//     reifold run examples/frequencies.dart < README.md
import 'dart:convert';
import 'dart:io';

const mostShown = 10;
final word = RegExp(r"\p{L}+(?:'\p{L}+)*", unicode: true);

Future<void> main(List<String> paths) async {
  final counts = <String, int>{};
  final inputs = paths.isEmpty
      ? [stdin]
      : paths.map((path) => File(path).openRead());
  for (final input in inputs) {
    try {
      await for (final line
          in input.transform(utf8.decoder).transform(const LineSplitter())) {
        for (final match in word.allMatches(line.toLowerCase())) {
          counts.update(match[0]!, (count) => count + 1, ifAbsent: () => 1);
        }
      }
    } on FileSystemException catch (error) {
      stderr.writeln('${error.path}: ${error.osError?.message}');
      exitCode = 2;
    } on FormatException {
      stderr.writeln('The input is not UTF-8.');
      exitCode = 2;
    }
  }

  final words = counts.keys.toList()
    ..sort(
      (a, b) =>
          counts[a] == counts[b] ? a.compareTo(b) : counts[b]! - counts[a]!,
    );
  for (final each in words.take(mostShown)) {
    stdout.writeln('${'${counts[each]}'.padLeft(7)} $each');
  }
}
