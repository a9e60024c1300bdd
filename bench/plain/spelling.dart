// Corrects misspelled words against a dictionary, by edit distance.
// Stresses strings, lists of ints and nested loops, with no generic code of its own.

const rounds = 700;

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

String randomWord(Lcg random) {
  final word = StringBuffer();
  for (var length = 4 + random.next(8); length > 0; length--) {
    word.writeCharCode(97 + random.next(26));
  }
  return word.toString();
}

String misspell(String word, Lcg random) {
  final place = random.next(word.length);
  final slip = random.next(2) == 0 ? '' : 'qxz'[random.next(3)];
  return word.substring(0, place) + slip + word.substring(place + 1);
}

int distance(String a, String b) {
  final row = List.generate(b.length + 1, (j) => j);
  for (var i = 0; i < a.length; i++) {
    var diagonal = row[0];
    row[0] = i + 1;
    for (var j = 0; j < b.length; j++) {
      var least = diagonal + (a.codeUnitAt(i) == b.codeUnitAt(j) ? 0 : 1);
      diagonal = row[j + 1];
      if (diagonal + 1 < least) least = diagonal + 1;
      if (row[j] + 1 < least) least = row[j] + 1;
      row[j + 1] = least;
    }
  }
  return row[b.length];
}

void main() {
  final random = Lcg(19);
  final dictionary = [for (var i = 0; i < 1500; i++) randomWord(random)];
  var corrected = 0, digest = 0;
  for (var round = 0; round < rounds; round++) {
    final meant = dictionary[random.next(dictionary.length)];
    final typed = misspell(misspell(meant, random), random);
    var nearest = '', least = 99;
    for (final word in dictionary) {
      final edits = distance(typed, word);
      if (edits >= least) continue;
      nearest = word;
      least = edits;
    }
    if (nearest == meant) corrected++;
    digest = mix(digest, least);
  }
  print('corrected $corrected');
  print('digest $digest');
}
