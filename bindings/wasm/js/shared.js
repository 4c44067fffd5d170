// What both entry points have in common.

/**
 * What new names should be like.
 * @typedef {object} Order
 * @property {number} [count] How many; by default ten. Fewer are given if no more exist.
 * @property {string} [theme] A few words or, for puns, a sentence.
 * @property {number | bigint} [seed] The same seed gives the same names.
 * @property {string | string[]} [element] Types to lean towards, such as "fire".
 * @property {string} [startsWith]
 * @property {string} [endsWith]
 * @property {string | string[]} [contains]
 * @property {string | RegExp} [matches] A regular expression. The lean entry point has none.
 * @property {number} [minLength]
 * @property {number} [maxLength]
 * @property {number} [temperature] Below 1 is safer, above 1 wilder.
 * @property {"title" | "lower" | "upper"} [case]
 * @property {boolean} [raw] The model's own draws: unfiltered, with copies and repeats.
 */

/**
 * A model and its filters.
 * @typedef {object} Setup
 * @property {string} [model] pun, naive, markov, a variant such as markov-3-unsmoothed, lstm or blend.
 * @property {number} [order] Letters of context for a chain, 1 to 8.
 * @property {"kneser-ney" | "none"} [smoothing]
 * @property {"letters" | "phonemes"} [tokens]
 * @property {string[]} [avoid] More known names to stay away from.
 * @property {string[]} [block] Words that no name may hold.
 * @property {number} [minDistance] The fewest edits from a known name.
 * @property {string} [lexicon] More rows for the lexicon of puns.
 */

/**
 * The verdict on a name. The percentile says how usual its letters are, not how good it is.
 * @typedef {{ name: string, logProb: number, percentile: number, nearest: string, problems: string[] }} Score
 */

/**
 * @typedef {object} Compiled
 * @property {(order: string) => string} generate
 * @property {(order: string) => { draw(): string | undefined }} names
 * @property {(names: string) => string} score
 */

/**
 * What to start a WebAssembly module from. Node cannot fetch a file.
 * @param {URL} url
 * @returns {{ module_or_path: URL | BufferSource }}
 */
export function source(url) {
  const files = Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:fs");
  return { module_or_path: files && url.protocol === "file:" ? files.readFileSync(url) : url };
}

/**
 * JSON that refuses numbers it would change, keeps every digit of a large seed, and leaves out options that are null.
 * @param {unknown} value
 */
export function toJson(value) {
  const text = JSON.stringify(value, (key, item) => {
    if (typeof item === "number" && !(Math.abs(item) <= Number.MAX_SAFE_INTEGER)) {
      throw new RangeError(`${key} must be a finite number below 2 ** 53; a larger seed must be a BigInt`);
    }
    if (item instanceof RegExp) return item.source;
    return typeof item === "bigint" ? { bigint: String(item) } : (item ?? undefined);
  });
  return text.replace(/\{"bigint":"(-?\d+)"\}/g, "$1");
}

/**
 * `generate(3)` would otherwise pass for no options at all.
 * @template T
 * @param {T} options
 */
export function checked(options) {
  if (typeof options !== "object" || !options || Array.isArray(options)) throw new TypeError("give the options as an object, such as { count: 3 }");
  return options;
}

/** A model that is ready to make names. */
export class BaseGenerator {
  #compiled;

  /** @param {Compiled} compiled */
  constructor(compiled) {
    this.#compiled = compiled;
  }

  /**
   * New names, best first.
   * @param {Order} [order]
   */
  generate(order = {}) {
    const text = this.#compiled.generate(toJson(checked(order)));
    return (text.includes("\t") ? text.replace(/\t.*/g, "") : text).split("\n").slice(0, -1);
  }

  /**
   * The same, each with the words that it is made of. A letter model's names have none.
   * @param {Order} [order]
   */
  generateWithParts(order = {}) {
    const rows = this.#compiled.generate(toJson(checked(order))).split("\n").slice(0, -1);
    return rows.map((row) => row.split("\t")).map(([name, ...parts]) => ({ name, parts }));
  }

  /**
   * Names one at a time, never the same twice.
   * @param {Order} [order]
   * @returns {Generator<string, void>}
   */
  *names(order = {}) {
    const names = this.#compiled.names(toJson(checked(order)));
    for (let name = names.draw(); name !== undefined; name = names.draw()) yield name;
  }

  /**
   * How much each name is like the real ones.
   * @param {string | Iterable<string>} names
   * @returns {Score[]}
   */
  score(names) {
    /** @type {(Omit<Score, "logProb"> & { log_prob: number | null })[]} */
    const scores = JSON.parse(this.#compiled.score(toJson(typeof names === "string" ? [names] : [...names])));
    return scores.map(({ log_prob, ...score }) => ({ ...score, logProb: log_prob ?? -Infinity }));
  }
}

/**
 * A word list as JSON.
 * @param {Iterable<string>} words
 */
export function wordList(words) {
  if (typeof words === "string") throw new TypeError("give the words as an array, not as one string");
  return JSON.stringify([...words]);
}
