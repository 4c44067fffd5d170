// How often each source of names fooled the player, kept in the browser.

import { byId, make } from "../common/dom.js";
import { keep, recall, watch } from "../common/storage.js";

/** @typedef {Record<string, [wrong: number, asked: number]>} Counts */

export class Results {
  /** @type {Counts} What the last reset cleared. */
  #cleared = {};

  /** @param {import("./round.js").QuizData} quiz */
  constructor({ id, subject, real, fakes }) {
    this.key = `pokecorpus quiz ${id}: ${subject ?? ""}`;
    // Release 0.1.0 kept one set of results for all quizzes of a subject. A quiz starts from that.
    this.formerKey = `pokecorpus quiz: ${subject ?? real[0][0]}`;
    this.sources = [...fakes.map(([model]) => model), "real"];
    watch(this.key, () => this.#draw());
    this.#draw();
  }

  /**
   * @param {string} source
   * @param {boolean} isWrong
   */
  add(source, isWrong) {
    this.#merge({ [source]: [Number(isWrong), 1] });
  }

  reset() {
    const counts = this.#load();
    if (Object.keys(counts).length) this.#cleared = counts;
    keep(this.key, {});
    this.#draw();
  }

  /** Answers given since the reset still count. */
  undoReset() {
    const cleared = this.#cleared;
    this.#cleared = {};
    this.#merge(cleared);
  }

  /** @returns {Counts} */
  #load() {
    const entries = Object.entries(recall(this.key) ?? recall(this.formerKey) ?? {});
    return Object.fromEntries(entries.filter(([, pair]) => Array.isArray(pair) && pair.every(Number.isInteger)));
  }

  /** @param {Counts} more */
  #merge(more) {
    const counts = this.#load();
    for (const [source, [wrong, asked]] of Object.entries(more)) {
      const [wrongBefore, askedBefore] = counts[source] ?? [0, 0];
      counts[source] = [wrongBefore + wrong, askedBefore + asked];
    }
    keep(this.key, counts);
    this.#draw();
  }

  #draw() {
    const counts = this.#load();
    const rows = this.sources.map((source) => {
      const [wrong, asked] = counts[source] ?? [0, 0];
      const percent = asked ? Math.round((100 * wrong) / asked) : 0;
      const fill = make("div", "");
      fill.style.width = `${percent}%`;
      const label = make("th", "", source === "real" ? "Real names doubted" : `Fooled by ${source}`);
      label.scope = "row";
      const bar = make("div", source === "real" ? "bar real" : "bar", fill);
      return make("tr", "", label, make("td", "", bar), make("td", "", asked ? `${percent}% (${wrong} of ${asked})` : "none yet"));
    });
    byId("chart").replaceChildren(...rows);
    byId("unforget").hidden = !Object.keys(this.#cleared).length;
  }
}
