// Plays the quiz.

import { ignoreDoubleClicks } from "../common/clicks.js";
import { byId, copy, find, freshSeed, make, markCurrent, typeChips } from "../common/dom.js";
import { codeOf, progressOf, readRound, rememberRound } from "./address.js";
import { withArticle } from "./article.js";
import { Results } from "./results.js";
import { deal } from "./round.js";

/** @type {import("./round.js").QuizData} */
const data = JSON.parse(byId("data").textContent ?? "");
const models = data.fakes.map(([model]) => model);
const results = new Results(data);
const modelChoice = find("model", HTMLSelectElement);
const sizeChoice = find("size", HTMLSelectElement);
const friendsCode = find("code", HTMLInputElement);
/** The address of a file names the sender's own folders, and leads nowhere on a friend's computer. */
const isOnDisk = !location.protocol.startsWith("http");

/** @type {Record<string, string>} */
const LEVELS = { naive: "Easy", markov: "Medium", lstm: "Hard", blend: models.includes("pun") ? "Harder" : "Hardest", pun: "Hardest" };

/** @type {import("./round.js").Round} */
let round;
/** @type {import("./round.js").Question[]} */
let questions = [];
/** @type {boolean[]} Whether each answer so far was right. */
let marks = [];
let position = 0;

/** @param {ReturnType<typeof readRound>} wanted */
function start({ seed = freshSeed(), size, model }) {
  round = { seed, size, model };
  questions = deal(data, round);
  ({ marks, position } = progressOf(round));
  modelChoice.value = model;
  sizeChoice.value = String(size);
  byId("replay").textContent = codeOf(round);
  byId("shared").textContent = "";
  show();
}

function startAfresh() {
  start({ size: Number(sizeChoice.value), model: modelChoice.value });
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

const isOver = () => position === questions.length;
const isAnswered = () => position < marks.length;
const score = () => marks.filter(Boolean).length;

function show() {
  rememberRound(round, { marks, position });
  byId("play").hidden = isOver();
  byId("summary").hidden = !isOver();
  if (isOver()) showRecap();
  else showQuestion();
}

function showRecap() {
  byId("final").textContent = `${score()} of ${questions.length} right`;
  const rows = questions.map((question, index) => {
    const mark = make("td", markOf(marks[index]), marks[index] ? "✓ right" : "✗ wrong");
    return make("tr", "", make("th", "", question.name), make("td", "soft", ...reveal(question)), mark);
  });
  byId("recap").replaceChildren(...rows);
}

function showQuestion() {
  const question = questions[position];
  byId("progress").textContent = `Name ${position + 1} of ${questions.length}`;
  byId("score").textContent = `Score ${score()} · Streak ${marks.length - 1 - marks.lastIndexOf(false)}`;
  const pips = questions.map((_, index) => (index < marks.length ? markOf(marks[index]) : index === position ? "now" : ""));
  byId("pips").replaceChildren(...pips.map((pip) => make("i", pip)));

  const name = byId("name");
  // Writing the same name again would have a screen reader say it again.
  if (name.textContent !== question.name) name.textContent = question.name;
  name.style.setProperty("--letters", String(Math.max(...question.name.split(" ").map((word) => word.length))));
  const verdict = make("strong", markOf(marks[position]), marks[position] ? "Right! " : "Wrong. ");
  byId("verdict").replaceChildren(...(isAnswered() ? [verdict, ...reveal(question)] : []));
  for (const id of ["yes", "no"]) find(id, HTMLButtonElement).disabled = isAnswered();
  find("next", HTMLButtonElement).disabled = !isAnswered();
}

/** @param {boolean} saysReal */
function answer(saysReal) {
  if (isAnswered() || isOver()) return;
  const { source, real } = questions[position];
  marks.push(saysReal === Boolean(real));
  results.add(source, !marks[position]);
  show();
  byId("next").focus();
}

function advance() {
  if (isOver()) startAfresh();
  else if (isAnswered()) position += 1;
  show();
  byId(isOver() ? "final" : "name").focus();
}

/** @param {KeyboardEvent} event */
function followKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === friendsCode) return;
  const key = event.key.toLowerCase();
  const isOnControl = event.target instanceof Element && event.target.matches("a, button, select, summary");
  // During a reveal, Enter goes on wherever the focus is. Space still presses a button.
  const goesOn = key === "enter" && (isAnswered() || (isOver() && !isOnControl));
  if (!goesOn && key !== "y" && key !== "n") return;
  event.preventDefault();
  if (event.repeat) return;
  if (goesOn) advance();
  else answer(key === "y");
}

/** @param {SubmitEvent} event */
function playFriendsRound(event) {
  event.preventDefault();
  const wanted = readRound(friendsCode.value, models);
  if (wanted.seed === undefined) {
    byId("shared").textContent = `That is no code. One looks like ${codeOf(round)}.`;
    return;
  }
  friendsCode.value = "";
  start(wanted);
  byId(isOver() ? "final" : "name").focus();
}

byId("yes").onclick = () => answer(true);
byId("no").onclick = () => answer(false);
byId("next").onclick = byId("again").onclick = advance;
modelChoice.onchange = sizeChoice.onchange = startAfresh;
byId("share").textContent = isOnDisk ? "Copy code" : "Copy link";
byId("share").onclick = () => copy(isOnDisk ? codeOf(round) : location.href, byId("shared"));
byId("friend").onsubmit = playFriendsRound;
byId("forget").onclick = () => results.reset();
byId("unforget").onclick = () => {
  results.undoReset();
  byId("forget").focus();
};
addEventListener("hashchange", () => start(readRound(location.hash, models)));
addEventListener("keydown", followKey);
ignoreDoubleClicks();
markCurrent("to-quiz");
// Following the link to this very page would deal a new round.
document.getElementById("to-quiz")?.addEventListener("click", (event) => event.preventDefault());

if (data.subject) {
  document.title = `Is it ${withArticle(data.subject)}?`;
  byId("question").textContent = document.title;
}
const levels = models.map((model) => new Option(`${LEVELS[model]}: ${model}`, model));
modelChoice.append(new Option("Mixed: all models", "mixed"), ...levels);
start(readRound(location.hash, models));
