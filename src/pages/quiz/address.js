// A round in the address, and as a code to pass on. The tab's history holds how far it has been played.

/** @typedef {import("./round.js").Round} Round */
/** @typedef {{ marks: boolean[], position: number }} Progress `marks` says whether each answer so far was right. */

/** @param {Round} round */
export function hashOf({ seed, size, model }) {
  return `#${new URLSearchParams({ round: String(seed), size: String(size), model })}`;
}

/** @param {Round} round */
export function codeOf({ seed, size, model }) {
  return `${seed}-${size}-${model}`;
}

/**
 * What a link or a code says of a round.
 * @param {string} text
 * @param {string[]} models
 * @returns {Omit<Round, "seed"> & { seed?: number }}
 */
export function readRound(text, models) {
  const link = new URLSearchParams(text.split("#")[1]);
  const fromLink = ["round", "size", "model"].map((key) => link.get(key) ?? "");
  const [seed, size, model] = text.includes("#") ? fromLink : text.trim().toLowerCase().split("-");
  return {
    seed: /^\d{1,10}$/.test(seed) ? Number(seed) : undefined,
    size: size === "20" ? 20 : 10,
    model: models.includes(model) ? model : "mixed",
  };
}

/**
 * @param {Round} round
 * @param {Progress} progress
 */
export function rememberRound(round, progress) {
  history.replaceState({ code: codeOf(round), ...progress }, "", hashOf(round));
}

/**
 * @param {Round} round
 * @returns {Progress}
 */
export function progressOf(round) {
  const { code, marks, position } = history.state ?? {};
  return code === codeOf(round) ? { marks, position } : { marks: [], position: 0 };
}
