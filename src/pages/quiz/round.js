// Deals a round. The same seed deals the same round, which is what a shared link holds.

/** @typedef {[asked: string, official: string, number: number | null, generation: number | null, types: string]} Real */
/** @typedef {{ id: string, subject: string | null, real: Real[], fakes: [model: string, names: string[]][] }} QuizData */
/** @typedef {{ seed: number, size: number, model: string }} Round Any model that the quiz lacks means all of them. */
/** @typedef {{ name: string, source: string, real?: Real }} Question `source` is a model, or "real". */

/**
 * A linear congruential generator (Knuth's MMIX constants); only its high bits are used.
 * @param {number} seed
 */
function seeded(seed) {
  let state = BigInt(seed) * 0x9e3779b97f4a7c15n;
  return () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 32n) / 2 ** 32;
  };
}

/**
 * @param {QuizData} quiz
 * @param {Round} round
 * @returns {Question[]}
 */
export function deal(quiz, { seed, size, model }) {
  const random = seeded(seed);
  /** @type {<T>(items: T[]) => T} */
  const pick = (items) => items[Math.floor(random() * items.length)];
  const chosen = quiz.fakes.filter(([name]) => name === model);
  /** @type {Question[]} */
  const questions = [];
  /** @param {string} name */
  const isFresh = (name) => questions.every((question) => question.name !== name);
  while (questions.length < size) {
    const real = pick(quiz.real.filter(([name]) => isFresh(name)));
    if (random() < 0.5) {
      questions.push({ name: real[0], source: "real", real });
    } else {
      // As long as the real name that it stands in for, so that length says nothing.
      const [source, names] = pick(chosen.length ? chosen : quiz.fakes);
      const fresh = names.filter(isFresh);
      const alike = fresh.filter((name) => name.length === real[0].length);
      questions.push({ name: pick(alike.length ? alike : fresh), source });
    }
  }
  return questions;
}
