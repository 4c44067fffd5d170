// Saving and opening files.

import { byId, find, make } from "../common/dom.js";

/** Tells a spreadsheet, and Essentials, that a file is UTF-8. */
export const BYTE_ORDER_MARK = "\ufeff";

/**
 * @param {string} name
 * @param {...BlobPart} content
 */
export function saveFile(name, ...content) {
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob(content, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}

/**
 * Has a button open the file chooser of a hidden input.
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => Promise<unknown>} open
 */
export function offerToOpen(buttonId, inputId, open) {
  const input = find(inputId, HTMLInputElement);
  byId(buttonId).onclick = () => input.click();
  input.onchange = async () => {
    if (input.files?.length) await open(input.files[0]);
    // Otherwise choosing the same file again would be no change.
    input.value = "";
  };
}
