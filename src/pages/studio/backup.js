// All that the studio keeps, as one file, to take to another address or browser.

import { byId } from "../common/dom.js";
import { workbench } from "./dex.js";
import { favourites, setFavourites } from "./favourites.js";
import { offerToOpen, saveFile } from "./files.js";
import { changeSettings, settings } from "./form.js";
import { reopened, storedDex } from "./sheet.js";

const BACKUP_FORMAT = "pokecorpus studio";
const BACKUP_VERSION = 1;

function saveBackup() {
  const backup = { format: BACKUP_FORMAT, version: BACKUP_VERSION, favourites: favourites(), settings, dex: storedDex() };
  saveFile("pokecorpus-studio.json", JSON.stringify(backup, null, 1));
}

/**
 * Says how it went.
 * @param {File} file
 */
async function openBackup(file) {
  const backup = await new Response(file).json().catch(() => null);
  if (backup?.format !== BACKUP_FORMAT || !Array.isArray(backup.favourites)) return `${file.name} was not saved by this page.`;
  if (backup.version !== BACKUP_VERSION) return `${file.name} is from a later release.`;

  setFavourites([...favourites(), ...backup.favourites]);
  const words = String(backup.settings?.words ?? "");
  changeSettings({ ...backup.settings, words: settings.words.includes(words) ? settings.words : `${settings.words}\n${words}`.trim() });
  if (!backup.dex?.sheet) return "Opened. Its favourites and word list joined yours.";
  await workbench.change(() => reopened(backup.dex), true);
  if (workbench.problem) return `Opened, but not its dex: ${workbench.problem}.`;
  return "Opened. Its favourites and word list joined yours, and its dex replaced yours, which Undo brings back.";
}

export function startBackup() {
  byId("save-backup").onclick = saveBackup;
  offerToOpen("open-backup", "backup-file", async (file) => (byId("backup-status").textContent = await openBackup(file)));
}
