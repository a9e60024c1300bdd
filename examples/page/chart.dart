import 'dom.dart';

final _word = RegExp(r'\p{L}+', unicode: true);

/// Fills the list at [selector] with the commonest words of [text].
({int total, int distinct}) drawChart(
  String selector,
  String text, {
  int rows = 10,
}) {
  final list = document.querySelector(selector);
  if (list == null) throw ArgumentError.value(selector, 'selector', 'No match');

  final words = [for (final match in _word.allMatches(text)) match[0]!];
  final counts = <String, int>{};
  for (final word in words) {
    counts.update(word.toLowerCase(), (count) => count + 1, ifAbsent: () => 1);
  }
  final ranked = counts.entries.toList()
    ..sort(
      (a, b) => a.value == b.value ? a.key.compareTo(b.key) : b.value - a.value,
    );

  list.replaceChildren();
  for (final MapEntry(key: word, value: count) in ranked.take(rows)) {
    final bar = document.createElement('meter')
      ..setAttribute('value', '${count / ranked.first.value}');
    final label = document.createElement('span')..textContent = '$word: $count';
    list.append(
      document.createElement('li')
        ..append(bar)
        ..append(label),
    );
  }
  return (total: words.length, distinct: counts.length);
}
