// How often each source of names fooled the player, kept in the browser.

import { byId, keep, make, recall } from "./dom.js";

export class Results {
  /** @type {Record<string, [wrong: number, asked: number]>} */
  #counts = {};

  /**
   * @param {string} key Tells this quiz from others on the same host.
   * @param {string[]} sources
   */
  constructor(key, sources) {
    this.key = key;
    this.sources = sources;
    this.#load();
    this.#draw();
  }

  /**
   * @param {string} source
   * @param {boolean} isWrong
   */
  add(source, isWrong) {
    // Another tab may have played since.
    this.#load();
    const [wrong, asked] = this.#counts[source] ?? [0, 0];
    this.#save({ ...this.#counts, [source]: [wrong + Number(isWrong), asked + 1] });
  }

  reset() {
    this.#save({});
  }

  #load() {
    const entries = Object.entries(recall(this.key) ?? this.#counts);
    this.#counts = Object.fromEntries(entries.filter(([, pair]) => Array.isArray(pair) && pair.every(Number.isInteger)));
  }

  /** @param {Record<string, [number, number]>} counts */
  #save(counts) {
    this.#counts = counts;
    keep(this.key, counts);
    this.#draw();
  }

  #draw() {
    const rows = this.sources.map((source) => {
      const [wrong, asked] = this.#counts[source] ?? [0, 0];
      const percent = asked ? Math.round((100 * wrong) / asked) : 0;
      const fill = make("div", "");
      fill.style.width = `${percent}%`;
      const label = make("th", "", source === "real" ? "Real names doubted" : `Fooled by ${source}`);
      label.scope = "row";
      const bar = make("div", source === "real" ? "bar real" : "bar", fill);
      return make("tr", "", label, make("td", "", bar), make("td", "", asked ? `${percent}% (${wrong} of ${asked})` : "none yet"));
    });
    byId("chart").replaceChildren(...rows);
  }
}
