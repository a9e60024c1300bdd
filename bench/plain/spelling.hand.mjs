// Corrects misspelled words against a dictionary, by edit distance.

const rounds = 700;

class Lcg {
  constructor(seed) {
    this.state = seed;
  }
  next(bound) {
    this.state = (this.state * 1664525 + 1013904223) & 0x3fffffff;
    return (this.state >> 8) % bound;
  }
}

const mix = (hash, value) => (hash * 31 + value) & 0x3fffffff;

function randomWord(random) {
  let word = '';
  for (let length = 4 + random.next(8); length > 0; length--) word += String.fromCharCode(97 + random.next(26));
  return word;
}

function misspell(word, random) {
  const place = random.next(word.length);
  const slip = random.next(2) === 0 ? '' : 'qxz'[random.next(3)];
  return word.substring(0, place) + slip + word.substring(place + 1);
}

function distance(a, b) {
  const row = [];
  for (let j = 0; j <= b.length; j++) row.push(j);
  for (let i = 0; i < a.length; i++) {
    let diagonal = row[0];
    row[0] = i + 1;
    for (let j = 0; j < b.length; j++) {
      let least = diagonal + (a.charCodeAt(i) === b.charCodeAt(j) ? 0 : 1);
      diagonal = row[j + 1];
      if (diagonal + 1 < least) least = diagonal + 1;
      if (row[j] + 1 < least) least = row[j] + 1;
      row[j + 1] = least;
    }
  }
  return row[b.length];
}

function main() {
  const random = new Lcg(19);
  const dictionary = Array.from({ length: 1500 }, () => randomWord(random));
  let corrected = 0;
  let digest = 0;
  for (let round = 0; round < rounds; round++) {
    const meant = dictionary[random.next(dictionary.length)];
    const typed = misspell(misspell(meant, random), random);
    let nearest = '';
    let least = 99;
    for (const word of dictionary) {
      const edits = distance(typed, word);
      if (edits >= least) continue;
      nearest = word;
      least = edits;
    }
    if (nearest === meant) corrected++;
    digest = mix(digest, least);
  }
  console.log(`corrected ${corrected}`);
  console.log(`digest ${digest}`);
}

main();
