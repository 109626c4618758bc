// Rank the book's sections for a query: by number, then by the names of what they teach, then by
// their words (BM25). `search.py` writes the sections, and Sphinx supplies the stemmer.

/**
 * @typedef {{text: string, id?: string, number?: string, code?: boolean,
 *   names?: Record<string, string[]>}} Passage
 * @typedef {{url: string, page: string, title: string, code: boolean, optional: boolean,
 *   names: string[], passages: Passage[]}} Section
 * @typedef {{section: Section, url: string, passage?: Passage}} Result
 */

const bookSearch = (() => {
  const { Stemmer, stopwords, bookSections } = /** @type {any} */ (window);
  /** @type {Section[]} */
  const sections = bookSections;
  const stemmer = new Stemmer();
  const FILLER = new Set([
    ...stopwords,
    ..."an can do does from how i me my should what when where which why vs versus".split(" "),
    ..."about between define definition explain meaning formula".split(" "),
    ..."calculate check compute difference different find get imply use".split(" "),
  ]);
  const CHINESE_FILLER = /[为是有]?什么是?|怎[么样][办求算]?|如何|哪[个些里边]?|区别|[的和与吗呢]/g;
  const FORMULA = /\\\(.*?\\\)/g;
  const WORD = /\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+(?:['’]s?)?/gu;
  const CHINESE = /\p{Script=Han}/u;
  const KINDS = {
    eq: "eq(?:uation|n)?s?|formula|公式|方程|式",
    figure: "fig(?:ure)?s?|图",
    exercise: "ex(?:ercise)?s?|solution|练习",
    problem: "prob(?:lem)?s?|homework|习题|作业",
    chapter: "ch(?:apter|ap)?",
  };
  const NUMERALS = "零 一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五".split(" ");

  const plain = (/** @type {string} */ text) =>
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .replace(/[‐-―−]/g, "-")
      .replace(/第\s*(\d+)\s*/g, (ordinal, n) => (NUMERALS[n] ? `第${NUMERALS[n]}` : ordinal))
      .toLowerCase();

  /** A text's stems. Chinese has no spaces, so it is matched by every pair of characters. */
  function tokens(/** @type {string} */ text) {
    const words = plain(text.replace(FORMULA, " ")).replace(CHINESE_FILLER, " ").match(WORD);
    return (words ?? []).flatMap((word) => {
      if (CHINESE.test(word))
        return [...(word.slice(1) || word)].map((_, k) => word.slice(k, k + 2));
      const bare = word.replace(/['’]s?$/, "");
      const british = bare.replace(/([iy])z(e|ing|ation)/, "$1s$2").replace("matrices", "matrix");
      return FILLER.has(bare) ? [] : [/** @type {string} */ (stemmer.stemWord(british))];
    });
  }

  /** @type {Map<string, number>} in how many sections each token is */
  const spread = new Map();
  const entries = sections.map((section) => {
    // "6. Case 2: one shape" is also called by each of its halves.
    const title = section.title.replace(/^\d+\. /, "");
    const titles = [...new Set([title, ...title.split(/[:：]/)])];
    const names = [
      ...[...titles, ...section.names].map((name) => ({ name, id: "" })),
      ...section.passages.flatMap((passage) =>
        Object.entries(passage.names ?? {}).flatMap(([id, all]) =>
          all.map((name) => ({ name, id })),
        ),
      ),
    ].map(({ name, id }, k) => ({ name, id, given: k >= titles.length, tokens: tokens(name) }));
    const passages = section.passages.map((passage) => tokens(passage.text));
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const [k, found] of passages.entries()) {
      const weight = section.passages[k].code ? 0.3 : 1;
      for (const token of found) counts.set(token, (counts.get(token) ?? 0) + weight);
    }
    const named = new Set(names.flatMap((name) => name.tokens));
    for (const token of new Set([...counts.keys(), ...named])) {
      spread.set(token, (spread.get(token) ?? 0) + 1);
    }
    // Chapters teach. Reference pages and the chapters' ends repeat them, and optional parts build on them.
    const routine = sections.filter(({ title }) => title === section.title).length > 4;
    const kind = /^\d/.test(section.page) ? 1 : section.code ? 0.4 : 0.7;
    const weight = kind * (routine ? 0.7 : section.optional ? 0.8 : 1);
    const [page, length] = [new Set(tokens(section.page)), passages.flat().length];
    return { section, names, passages, counts, named, page, length, weight };
  });
  const usualLength = entries.reduce((sum, { length }) => sum + length, 0) / entries.length;
  const rarity = (/** @type {string} */ token) =>
    Math.log(1 + entries.length / (spread.get(token) ?? entries.length));

  function edits(/** @type {string} */ a, /** @type {string} */ b) {
    let row = Array.from({ length: b.length + 1 }, (_, j) => j);
    for (let i = 0; i < a.length; i++) {
      const next = [i + 1];
      for (let j = 0; j < b.length; j++) {
        next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
      }
      row = next;
    }
    return row[b.length];
  }

  /** The book's tokens that a typed one stands for: itself, or what it begins or misspells. */
  function readings(/** @type {string} */ token) {
    const known = [...spread.keys()];
    if (CHINESE.test(token)) return known.filter((word) => word.includes(token));
    if (spread.has(token)) return [token];
    if (token.length < 4 || /\d/.test(token)) return [];
    const begun = known.filter((word) => word.startsWith(token));
    if (begun.length) return begun;
    for (let allowed = 1; allowed <= Math.min(2, (token.length - 2) / 3); allowed++) {
      const near = known.filter((word) => word[0] === token[0] && edits(word, token) <= allowed);
      if (near.length) return near;
    }
    return [];
  }

  /** Mend a Chinese name of which one character is wrong, such as 正太分布, as a pinyin keyboard does. */
  function mend(/** @type {string} */ query) {
    const names = entries.flatMap(({ names }) => names.filter(({ given }) => given));
    const chinese = names.map(({ name }) => name).filter((name) => /^\p{sc=Han}{3,}$/u.test(name));
    for (const name of chinese.sort((a, b) => b.length - a.length)) {
      for (let k = 0; k < name.length; k++) {
        const [typed] = query.match(`${name.slice(0, k)}[\u4e00-\u9fff]${name.slice(k + 1)}`) ?? [];
        const pairs = tokens(typed?.slice(Math.max(k - 1, 0), k + 2) ?? "");
        const unknown = pairs.every((pair) => !spread.has(pair) && pair.length === 2);
        if (typed && pairs.length && unknown) return query.replace(typed, name);
      }
    }
    return query;
  }

  /** The anchors that a query may name, such as "eq-21" for "eq. (21)", "（21）" or "21". */
  function references(/** @type {string} */ query) {
    const number = "([a-z]? ?\\d+(?: ?[.\\-] ?\\d+)?)(?![a-z\\d])";
    const text = plain(query)
      .replace(/第\s*(\S+?)\s*章/, (_, n) => ` chapter ${Math.max(NUMERALS.indexOf(n), 0)} `)
      .replace(/。/g, ".")
      .trim();
    const name = (/** @type {string} */ kind, /** @type {string} */ n) =>
      `${kind}-${n.replace(/ /g, "").replace(".", "-")}`;
    const named = Object.entries(KINDS).flatMap(([kind, word]) => {
      const found = text.match(new RegExp(`(?:^|[^a-z])(?:${word})\\.?\\s*\\(?\\s*${number}`));
      return found ? [name(kind, found[1])] : [];
    });
    const bracketed = text.match(new RegExp(`\\(\\s*${number}\\s*\\)`));
    const bare = text.match(new RegExp(`^${number}$`));
    if (named.length) return named;
    if (bracketed) return [name("eq", bracketed[1])];
    return bare ? Object.keys(KINDS).map((kind) => name(kind, bare[1])) : [];
  }

  /** @returns {Result[]} what has this anchor and then, for an equation, the sections that use it */
  function byNumber(/** @type {string} */ anchor) {
    const number = anchor.slice(anchor.indexOf("-") + 1).toUpperCase();
    if (anchor.startsWith("chapter")) {
      const section = sections.find(({ page }) => page.startsWith(`${Number(number)}. `));
      return section ? [{ section, url: section.url, passage: section.passages[0] }] : [];
    }
    /** @type {Result[]} */
    const results = [];
    for (const section of sections) {
      const own = section.passages.find(({ id }) => id === anchor);
      const user = section.passages.find(
        (passage) =>
          passage.number === number ||
          (!passage.code && passage.text.replace(FORMULA, "").includes(`(${number})`)),
      );
      if (own) results.unshift({ section, url: at(section, anchor), passage: own });
      else if (user && anchor.startsWith("eq")) {
        results.push({ section, url: section.url, passage: user });
      }
    }
    return results;
  }

  const at = (/** @type {Section} */ section, /** @type {string | undefined} */ anchor) =>
    anchor ? `${section.url.split("#")[0]}#${anchor}` : section.url;

  /** @returns {Result[]} the sections that have the words, each given by its possible readings */
  function byWords(/** @type {string[][]} */ wanted) {
    const worth = wanted.map((options) => Math.max(...options.map(rarity)));
    const total = worth.reduce((a, b) => a + b, 0);
    const all = new Set(wanted.flat());
    /** The share of the query's worth that some tokens meet. */
    const share = (/** @type {(token: string) => boolean} */ has) =>
      wanted.reduce((sum, options, k) => sum + (options.some(has) ? worth[k] : 0), 0) / total;

    const scored = entries.map(({ section, names, passages, counts, named, page, ...entry }) => {
      const damping = 1.2 * (0.5 + (0.5 * entry.length) / usualLength);
      let score = 0;
      for (const [k, options] of wanted.entries()) {
        const count = options.reduce((sum, token) => sum + (counts.get(token) ?? 0), 0);
        const titled = options.some((token) => named.has(token)) ? 0.7 : 0;
        const paged = options.some((token) => page.has(token)) ? 0.25 : 0;
        score += (worth[k] / total) * (count / (count + damping) + titled + paged);
      }
      const own = share((token) => counts.has(token) || named.has(token));
      const met = share((token) => counts.has(token) || named.has(token) || page.has(token));
      // A name counts by how much of it was typed, and by how much of the query it is.
      const [name] = names
        .map(({ id, given, tokens }) => {
          const typed = tokens.filter((token) => all.has(token)).length / (tokens.length || 1);
          const fit = typed ** 2 * share((token) => tokens.includes(token)) ** 2;
          return { id, fit: fit * (given ? 1 : 0.9) };
        })
        .sort((a, b) => b.fit - a.fit);
      const shares = passages.map(
        (found, k) =>
          share((token) => found.includes(token)) * (section.passages[k].code ? 0.6 : 1),
      );
      const closest = Math.max(0, ...shares);
      const teaching = name.fit > 0.4 && section.passages.find(({ names }) => names?.[name.id]);
      const passage = teaching || section.passages[Math.max(0, shares.indexOf(closest))];
      const url = at(section, teaching ? name.id : name.fit > 0.4 ? "" : passage?.id);
      score = (score + 0.4 * closest ** 2) * met ** 2 + 2.5 * name.fit;
      return { section, url, passage, score: own ? score * entry.weight : 0 };
    });
    const best = Math.max(...scored.map(({ score }) => score));
    return scored.filter(({ score }) => score > best / 12).sort((a, b) => b.score - a.score);
  }

  /** @returns {Result[]} where a function of this name, or an option such as --test, is described */
  function byCode(/** @type {string} */ typed) {
    const name = typed.trim().replace(/\(\)$/, "");
    return sections.flatMap((section) => {
      const passage = /^--\w/.test(name)
        ? section.passages.find(({ text, code }) => !code && text.startsWith(name))
        : section.code && `.${section.title}`.endsWith(`.${name}`) && section.passages[0];
      return passage ? [{ section, url: section.url, passage }] : [];
    });
  }

  /** The results, best first, and a test of whether a word is one that was asked for. */
  function find(/** @type {string} */ query) {
    const anchors = references(query);
    const found = anchors.map(byNumber).filter((results) => results.length);
    const numbered = [...found.map(([first]) => first), ...found.flatMap((all) => all.slice(1))];
    const wanted = [...new Set(tokens(mend(query)))]
      .map(readings)
      .filter((options) => options.length);
    // A number that the book lacks finds nothing, unless it was bare and may be a value in the text.
    const worded = !numbered.length && anchors.length !== 1 && wanted.length;
    const all = new Set(worded ? wanted.flat() : []);
    const results = worded ? byWords(wanted) : numbered;
    // "risks" is asked of the chapters, and "error_rate" or "bayes.fit" of the API.
    results.splice(/^[a-z]+$/i.test(query.trim()) ? 2 : 0, 0, ...byCode(query));
    const first = (/** @type {Result} */ result) =>
      result === results.find(({ section }) => section === result.section);
    return {
      results: results.filter(first).slice(0, 20),
      asked: (/** @type {string} */ word) => tokens(word).some((token) => all.has(token)),
    };
  }

  return { find, FORMULA };
})();
