// @ts-check
// Ranks rules as the site's search does: whole names, then parts of names, then texts, then the nearest spelling.
const WITH_FIGURE = /^(.+?) ?(?:\/.+|\(.+\)|[0-9]+["”]?)$/;
const NEAR_ENOUGH = 0.5;

/** @param {string} text As `words` in factions/names.py. */
function words(text) {
  const plain = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/['‘’ʼ´`\p{M}]/gu, "")
    .replaceAll("&", " and ");
  /** @type {string[]} */
  const found = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  return found[0] === "the" && found.length > 1 ? found.slice(1) : found;
}

/** @param {string} word What singular and plural share. */
function stem(word) {
  if (word.length <= 2) return word;
  const short = word
    .replace(/ves$/, "f")
    .replace(/men$/, "man")
    .replace(/[se]+$/, "");
  return short.replace(/v$/, "f").replace(/y$/, "i");
}

/** @param {string} text */
const stems = (text) => words(text).map(stem);

/** @param {string} text */
const pairs = (text) => new Set([...text].slice(1).map((letter, at) => text[at] + letter));

/** @type {(a: string, b: string) => number} */
function likeness(a, b) {
  const [mine, theirs] = [pairs(a), pairs(b)];
  return (2 * [...mine].filter((pair) => theirs.has(pair)).length) / (mine.size + theirs.size || 1);
}

/** @param {RuleRow[]} rows */
export function indexOf(rows) {
  const prepared = rows.map((row) => {
    const names = [row.name, ...row.aliases].map(stems);
    return { row, names, keys: names.map((name) => name.join("")), text: ` ${stems(row.text).join(" ")}` };
  });

  /** @param {string} query Those that have just this name, perhaps as a card prints it, such as Jump/12. */
  function named(query) {
    const wanted = [query, query.trim().match(WITH_FIGURE)?.[1] ?? query].map((text) => stems(text).join(""));
    const found = wanted.map((key) => prepared.filter(({ keys }) => key && keys.includes(key)));
    const isByAlias = (/** @type {(typeof prepared)[0]} */ { keys }) => Number(!wanted.includes(keys[0]));
    return found.flatMap((some) => some.sort((a, b) => isByAlias(a) - isByAlias(b))).map(({ row }) => row);
  }

  /** @param {string} query */
  function search(query) {
    const terms = stems(query);
    const wanted = terms.join("");
    if (!wanted) return [];
    /** @type {((one: (typeof prepared)[0]) => boolean)[]} */
    const tests = [
      ({ names }) => terms.every((term) => names[0].includes(term)),
      ({ keys }) => keys.some((key) => key.includes(wanted) || terms.every((term) => key.includes(term))),
      ({ text }) => text.includes(` ${terms.join(" ")}`),
      ({ text }) => terms.every((term) => text.includes(` ${term}`)),
    ];
    const found = [...named(query), ...tests.flatMap((test) => prepared.filter(test).map(({ row }) => row))];
    if (found.length) return [...new Set(found)];
    const near = prepared.map(({ row, keys }) => ({
      row,
      share: Math.max(...keys.map((key) => likeness(key, wanted))),
    }));
    const best = Math.max(NEAR_ENOUGH, ...near.map(({ share }) => share));
    return near.filter(({ share }) => share === best).map(({ row }) => row);
  }

  return { named, search };
}
