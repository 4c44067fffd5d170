// Starts the studio, and shows the view that the address names.

import { ignoreDoubleClicks } from "../common/clicks.js";
import { byId, markCurrent } from "../common/dom.js";
import { startBackup } from "./backup.js";
import { startDex } from "./dex.js";
import { startFavourites } from "./favourites.js";
import { startIdeas } from "./ideas.js";

function showView() {
  const view = location.hash === "#dex" ? "dex" : "ideas";
  byId("ideas-view").hidden = view !== "ideas";
  byId("dex-view").hidden = view !== "dex";
  markCurrent(`to-${view}`);
}

// The pages' own links begin with the studio's path, which would load this page again if it is named index.html.
for (const view of ["ideas", "dex"]) byId(`to-${view}`).setAttribute("href", `#${view}`);
addEventListener("hashchange", showView);
showView();
ignoreDoubleClicks();
startFavourites();
startIdeas();
startDex();
startBackup();
