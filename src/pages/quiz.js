// Plays the quiz.

import { byId, copy, find, make, typeChips } from "./dom.js";
import { Results } from "./results.js";
import { deal } from "./round.js";

/** @type {import("./round.js").QuizData} */
const data = JSON.parse(byId("data").textContent ?? "");
const models = data.fakes.map(([model]) => model);
const results = new Results(`pokecorpus quiz: ${data.subject ?? data.real[0][0]}`, [...models, "real"]);
const modelChoice = find("model", HTMLSelectElement);
const sizeChoice = find("size", HTMLSelectElement);
const replay = find("replay", HTMLAnchorElement);

/** @type {Record<string, string>} */
const LEVELS = { naive: "Easy", markov: "Medium", lstm: "Hard", blend: "Hardest" };

/** @type {import("./round.js").Question[]} */
let questions = [];
/** @type {boolean[]} Whether each answer so far was right. */
let marks = [];
let position = 0;

/** @param {number} seed */
function start(seed = Math.floor(Math.random() * 2 ** 32)) {
  const round = { seed, size: Number(sizeChoice.value), model: modelChoice.value };
  [questions, marks, position] = [deal(data, round), [], 0];
  replay.hash = new URLSearchParams({ round: String(seed), size: sizeChoice.value, model: round.model }).toString();
  byId("shared").textContent = "";
  show();
}

function startFromLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  modelChoice.value = models.find((model) => model === link.get("model")) ?? "mixed";
  sizeChoice.value = link.get("size") === "20" ? "20" : "10";
  const seed = link.get("round") ?? "";
  start(/^\d{1,10}$/.test(seed) ? Number(seed) : undefined);
}

/** @param {import("./round.js").Question} question */
function reveal({ source, real }) {
  if (!real) return [`Invented by the ${source} model`];
  const [, official, number, generation, types] = real;
  const facts = [official ? `Real: ${official}` : "Real", number && `No. ${number}`, generation && `Generation ${generation}`];
  return [facts.filter(Boolean).join(" · "), ...typeChips(types)];
}

/** @param {boolean} isRight */
function markOf(isRight) {
  return isRight ? "right" : "wrong";
}

function show() {
  const [isOver, isAnswered] = [position === questions.length, position < marks.length];
  const score = marks.filter(Boolean).length;
  byId("play").hidden = isOver;
  byId("summary").hidden = !isOver;
  if (isOver) {
    byId("final").textContent = `${score} of ${questions.length} right`;
    const rows = questions.map((question, index) => {
      const mark = make("td", markOf(marks[index]), marks[index] ? "✓ right" : "✗ wrong");
      return make("tr", "", make("th", "", question.name), make("td", "soft", ...reveal(question)), mark);
    });
    byId("recap").replaceChildren(...rows);
    return;
  }
  const question = questions[position];
  byId("progress").textContent = `Name ${position + 1} of ${questions.length}`;
  byId("score").textContent = `Score ${score} · Streak ${marks.length - 1 - marks.lastIndexOf(false)}`;
  const pips = questions.map((_, index) => (index < marks.length ? markOf(marks[index]) : index === position ? "now" : ""));
  byId("pips").replaceChildren(...pips.map((pip) => make("i", pip)));
  if (!isAnswered) byId("name").textContent = question.name;
  const verdict = make("strong", markOf(marks[position]), marks[position] ? "Right! " : "Wrong. ");
  byId("verdict").replaceChildren(...(isAnswered ? [verdict, ...reveal(question)] : []));
  byId("yes").hidden = byId("no").hidden = isAnswered;
  byId("next").hidden = !isAnswered;
}

/** @param {boolean} saysReal */
function answer(saysReal) {
  if (position !== marks.length || position === questions.length) return;
  const { source, real } = questions[position];
  marks.push(saysReal === Boolean(real));
  results.add(source, !marks[position]);
  show();
  byId("next").focus();
}

byId("yes").onclick = () => answer(true);
byId("no").onclick = () => answer(false);
byId("next").onclick = () => {
  position += 1;
  show();
  byId(position === questions.length ? "final" : "name").focus();
};
byId("again").onclick = () => {
  start();
  byId("name").focus();
};
modelChoice.onchange = sizeChoice.onchange = () => start();
byId("share").onclick = () => copy(replay.href, byId("shared"));
byId("forget").onclick = () => results.reset();
addEventListener("hashchange", startFromLink);
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !["y", "n"].includes(key)) return;
  event.preventDefault();
  answer(key === "y");
});

if (data.subject) {
  document.title = `Is it ${/^[aeiou]/i.test(data.subject) ? "an" : "a"} ${data.subject}?`;
  byId("question").textContent = document.title;
}
const levels = models.map((model) => new Option(`${LEVELS[model]}: ${model}`, model));
modelChoice.append(new Option("Mixed: all models", "mixed"), ...levels);
startFromLink();
