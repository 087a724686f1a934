// A search that forgives case, accents, punctuation, plurals, spaces, word order and typos.

const AT_ONCE = 2_000; // entries that are prepared between two frames
const [SAME, HAS_WHOLE_WORDS, STARTS, HAS_WORDS, HOLDS, HAS_TYPO] = [0, 1, 2, 3, 4, 5];

function wordsIn(text) {
  const plain = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase().normalize("NFKD");
  return plain.replace(/[\u0300-\u036f'’‘ʼ`]/g, "").match(/[\p{L}\p{M}\p{N}]+[+#]*/gu) ?? [];
}

/** The same for a singular and its regular plural: "berry" and "berries", "box" and "boxes". */
const stemOf = (word) => (word.length < 3 ? word : word.replace(/(?<=.)ies$|ie$/, "y").replace(/(?<=..)(e|(?<!s)s|es)$/, ""));

/** Whether so many letters added, dropped, changed or swapped make one word of the other. */
function isWithin(one, other, edits) {
  if (Math.abs(one.length - other.length) > edits) return false;
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  if (at === one.length || at === other.length) return true;
  const after = (own, theirs) => isWithin(one.slice(at + own), other.slice(at + theirs), edits - 1);
  const isSwap = one[at] === other[at + 1] && one[at + 1] === other[at];
  return edits > 0 && (after(1, 1) || after(0, 1) || after(1, 0) || (isSwap && after(2, 2)));
}

/** Entries have a `name` and a `record`. One that `isMinor` is listed after all the others. */
export class Index {
  constructor(entries) {
    Object.assign(this, { entries, keys: [], stems: new Set() });
    const prepareSome = () => this.prepare(AT_ONCE) || setTimeout(prepareSome);
    setTimeout(prepareSome);
  }

  prepare(most) {
    for (const { name } of this.entries.slice(this.keys.length, this.keys.length + most)) {
      const words = wordsIn(name);
      const stems = words.map(stemOf);
      for (const stem of stems) this.stems.add(stem);
      this.keys.push({ words: ` ${words.join(" ")}`, stems: ` ${stems.join(" ")} `, solid: words.join(""), size: words.length });
    }
    return this.keys.length === this.entries.length;
  }

  /** The best entry of each record that matches, the best first. Each is given its `rank`. */
  find(query, forgivesTypos = true) {
    this.prepare(Infinity);
    const words = wordsIn(query);
    if (!words.length) return this.entries.filter(({ name }) => query.trim() && name.includes(query.trim()));
    const [starts, stems] = [words.map((word) => ` ${word}`), words.map((word) => ` ${stemOf(word)} `)];
    const solid = words.join("");
    const ranks = Array.from({ length: 2 * (HAS_TYPO + 1) }, () => []);
    const gather = (rankOf) => this.keys.forEach((key, at) => {
      const [rank, entry] = [rankOf(key), this.entries[at]];
      if (rank === null) return;
      entry.rank = rank;
      ranks[rank + (entry.isMinor ? HAS_TYPO + 1 : 0)].push(entry);
    });
    const hasWord = (key, at) => key.words.includes(starts[at]) || key.stems.includes(stems[at]);
    gather((key) => {
      if (key.solid === solid) return SAME;
      const hasWords = words.every((_, at) => hasWord(key, at));
      if (hasWords && stems.every((stem) => key.stems.includes(stem))) return key.size === words.length ? SAME : HAS_WHOLE_WORDS;
      if (key.solid.startsWith(solid)) return STARTS;
      return hasWords ? HAS_WORDS : key.solid.includes(solid) ? HOLDS : null;
    });
    if (forgivesTypos && ranks.slice(0, HOLDS).every((rank) => !rank.length)) {
      const meant = words.map((word) => this.near(word));
      const fits = (key) => meant.every((near, at) => near?.test(key.stems) || hasWord(key, at));
      gather((key) => (fits(key) ? HAS_TYPO : null));
      ranks[HAS_TYPO].sort((a, b) => a.name.length - b.name.length);
    }
    const listed = new Set();
    return ranks.flat().filter(({ record }) => !listed.has(record) && listed.add(record));
  }

  /** A pattern for the words that this one may be a slip for. A short word or a number is taken as typed. */
  near(word) {
    if (word.length < 4 || /\d/.test(word)) return null;
    const [stem, edits] = [stemOf(word), word.length < 8 ? 1 : 2];
    const near = [...this.stems].filter((other) => isWithin(stem, other, edits) || isWithin(word, other, edits));
    return near.length ? new RegExp(` (${near.join("|").replaceAll("+", "\\+")}) `) : null;
  }
}
