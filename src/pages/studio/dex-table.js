// The table of the dex. It is updated in place, so that the focus, typing and a click under way are not lost.

import { byId, make, makeButton, sentence } from "../common/dom.js";
import { lockAction, removeAction, rollAction, typeAction, writeAction } from "./dex-actions.js";

/** @typedef {(action: import("./dex-actions.js").Action) => Promise<void>} Perform */

/** @param {HTMLInputElement} input */
function isBeingEdited(input) {
  return input === document.activeElement && input.value !== input.defaultValue;
}

/**
 * The cell that is being typed in, if any.
 * @returns {Parameters<typeof typeAction> | null}
 */
export function unfinishedCell() {
  const input = document.activeElement;
  if (!(input instanceof HTMLInputElement) || !input.dataset.key || !isBeingEdited(input)) return null;
  return [input.dataset.key, /** @type {import("./dex-actions.js").Column} */ (input.dataset.column), input.value];
}

/**
 * @param {string} key
 * @param {import("./dex-actions.js").Column} column
 * @param {Perform} perform
 */
function cellInput(key, column, perform) {
  const input = make("input", column === "name" ? "given-name" : column);
  Object.assign(input.dataset, { key, column });
  input.dir = "auto";
  input.spellcheck = false;
  input.onchange = () => {
    input.defaultValue = input.value;
    perform(typeAction(key, column, input.value));
  };
  return input;
}

/**
 * @param {HTMLInputElement} input
 * @param {string} text
 * @param {string} label
 */
function fillCell(input, text, label) {
  if (!isBeingEdited(input)) input.value = input.defaultValue = input.title = text;
  input.ariaLabel = label;
}

class DexRow {
  /**
   * @param {string} key
   * @param {Perform} perform
   */
  constructor(key, perform) {
    this.pick = (/** @type {string} */ name) => perform(writeAction(key, "name", name));
    this.number = make("th", "number");
    this.number.scope = "row";
    this.concept = cellInput(key, "concept", perform);
    this.types = cellInput(key, "types", perform);
    this.types.setAttribute("list", "types");
    this.name = cellInput(key, "name", perform);
    // Pressing the button ends any typing, which locks a name. The press means what the button showed before that.
    /** @type {string | null} */
    let shownAtPress = null;
    this.lock = makeButton("small lock", "Lock", () => {
      perform(lockAction(key, (shownAtPress ?? this.lock.ariaPressed) !== "true"));
      shownAtPress = null;
    });
    this.lock.onpointerdown = () => void (shownAtPress = this.lock.ariaPressed);
    this.roll = makeButton("small roll", "Roll", () => perform(rollAction((member) => member.key === key)));
    this.parts = make("span", "parts");
    this.problems = make("p", "problem");
    this.problems.id = `problems-${encodeURIComponent(key)}`;
    this.name.setAttribute("aria-describedby", this.problems.id);
    this.alternatives = make("div", "row alternatives");

    const naming = [make("div", "naming", this.name, this.lock, this.roll), this.parts, this.problems];
    const cells = [[this.concept], [this.types], naming, [this.alternatives]].map((content) => make("td", "", ...content));
    this.element = make("tr", "member", this.number, ...cells);
  }

  /**
   * @param {import("./sheet.js").Member} member
   * @param {boolean} isLocked
   */
  show(member, isLocked) {
    const which = `no. ${member.number}`;
    this.number.textContent = String(member.number);
    fillCell(this.concept, member.concept, `Concept of ${which}`);
    fillCell(this.types, member.types.join("/"), `Types of ${which}`);
    fillCell(this.name, member.name, `Name of ${which}`);
    this.lock.ariaLabel = `Lock ${which}`;
    this.lock.ariaPressed = String(isLocked);
    this.roll.ariaLabel = `Roll ${which} again`;
    this.roll.disabled = isLocked;
    this.parts.textContent = member.parts.join(" + ");
    this.problems.textContent = member.name ? member.problems.map(sentence).join(" ") : "No name could be found.";
    this.#showAlternatives(member.alternatives);
  }

  /** @param {string[]} names */
  #showAlternatives(names) {
    const buttons = this.alternatives.children;
    while (buttons.length > names.length) buttons[names.length].remove();
    while (buttons.length < names.length) {
      const button = makeButton("small", "", () => this.pick(button.textContent ?? ""));
      this.alternatives.append(button);
    }
    names.forEach((name, index) => (buttons[index].textContent = name));
  }
}

class DexLine {
  /**
   * @param {import("./sheet.js").Member[]} members
   * @param {Perform} perform
   */
  constructor(members, perform) {
    const { line } = members[0];
    const roll = makeButton("small roll-line", "Roll line", () => perform(rollAction((member) => member.line === line)));
    const remove = makeButton("small remove-line", "Remove", async () => {
      await perform(removeAction(line));
      if (!remove.isConnected) byId("undo").focus({ preventScroll: true });
    });
    roll.ariaLabel = `Roll line ${line} again`;
    remove.ariaLabel = `Remove line ${line}`;
    const head = make("th", "", make("div", "row", make("span", "soft", `Line ${line}`), roll, remove));
    head.colSpan = 5;
    head.scope = "rowgroup";
    this.rows = members.map(({ key }) => new DexRow(key, perform));
    this.element = make("tbody", "", make("tr", "line-head", head), ...this.rows.map(({ element }) => element));
  }
}

/** @type {Map<string, DexLine>} By the keys of their members. */
let shownLines = new Map();

/**
 * @param {import("./sheet.js").Dex} dex
 * @param {Perform} perform
 */
export function showTable(dex, perform) {
  const before = shownLines;
  shownLines = new Map();
  for (const members of Map.groupBy(dex.rows, ({ line }) => line).values()) {
    const keys = members.map(({ key }) => key).join("\n");
    const line = before.get(keys) ?? new DexLine(members, perform);
    members.forEach((member, index) => line.rows[index].show(member, dex.locked.includes(member.key)));
    shownLines.set(keys, line);
  }
  for (const [keys, { element }] of before) if (!shownLines.has(keys)) element.remove();
  let above = /** @type {Element} */ (byId("dex").querySelector("thead"));
  for (const { element } of shownLines.values()) {
    if (above.nextElementSibling !== element) above.after(element);
    above = element;
  }
  byId("dex").hidden = !dex.rows.length;
}
