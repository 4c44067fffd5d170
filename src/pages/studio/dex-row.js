// One row of the dex table. It is updated in place, so that the focus and a click under way are not lost.

import { make, makeButton, sentence } from "../common/dom.js";

/** @typedef {import("./sheet.js").Member} Member */

/**
 * What a row can ask for. Each is given the row's number in the sheet.
 * @typedef {object} RowActions
 * @property {(row: number, concept: string) => void} describe
 * @property {(row: number, types: string) => void} retype
 * @property {(row: number, name: string) => void} rename
 * @property {(row: number, name: string) => void} pick
 * @property {(row: number) => void} toggleLock
 * @property {(row: number) => void} roll
 */

/**
 * @param {string} className
 * @param {(text: string) => void} onChange
 */
function cellInput(className, onChange) {
  const input = make("input", className);
  input.dir = "auto";
  input.spellcheck = false;
  input.onchange = () => {
    input.defaultValue = input.value;
    onChange(input.value);
  };
  return input;
}

/**
 * @param {HTMLInputElement} input
 * @param {string} text
 * @param {string} label
 */
function fillCell(input, text, label) {
  const isBeingEdited = input === document.activeElement && input.value !== input.defaultValue;
  if (!isBeingEdited) input.value = input.defaultValue = input.title = text;
  input.ariaLabel = label;
}

export class DexRow {
  /**
   * @param {number} row
   * @param {RowActions} actions
   */
  constructor(row, actions) {
    this.pick = (/** @type {string} */ name) => actions.pick(row, name);
    this.number = make("th", "number");
    this.number.scope = "row";
    this.concept = cellInput("concept", (text) => actions.describe(row, text));
    this.types = cellInput("types", (text) => actions.retype(row, text));
    this.types.setAttribute("list", "types");
    this.name = cellInput("given-name", (text) => actions.rename(row, text));
    this.lock = makeButton("small lock", "Lock", () => actions.toggleLock(row));
    this.roll = makeButton("small roll", "Roll", () => actions.roll(row));
    this.parts = make("span", "parts");
    this.problems = make("p", "problem");
    this.problems.id = `problems-${row}`;
    this.name.setAttribute("aria-describedby", this.problems.id);
    this.alternatives = make("div", "row alternatives");

    const naming = [make("div", "naming", this.name, this.lock, this.roll), this.parts, this.problems];
    const cells = [[this.concept], [this.types], naming, [this.alternatives]].map((content) => make("td", "", ...content));
    this.element = make("tr", "member", this.number, ...cells);
  }

  /**
   * @param {Member} member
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
