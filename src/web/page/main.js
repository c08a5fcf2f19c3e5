// Starts each part of the page, and then opens the first game, which they all follow.

// This import is first, since it copies the page before any other changes it.
import {} from "./own-copy.js";

import { openFirstGame } from "./address.js";
import { startBoard } from "./board.js";
import { startBoardKeys } from "./board-keys.js";
import { startBoardPointer } from "./board-pointer.js";
import { startComparePanel } from "./compare-panel.js";
import { startDesignPanel } from "./design-panel.js";
import { byId } from "./dom.js";
import { startEditPanel } from "./edit-panel.js";
import { ask } from "./engine.js";
import { startFaces } from "./faces.js";
import { startFacts } from "./facts.js";
import { startFigures } from "./figures.js";
import { startHeat } from "./heat.js";
import { startInspector } from "./inspector.js";
import { reasonFor } from "./messages.js";
import { warn } from "./notices.js";
import { startOpenDialog } from "./open-dialog.js";
import { startPaint } from "./paint.js";
import { startPlayPanel } from "./play-panel.js";
import { startSaveDialog } from "./save-dialog.js";
import { startShareDialog } from "./share-dialog.js";
import { startShelf } from "./shelf.js";
import { startStore } from "./store.js";
import { startTabs } from "./tabs.js";
import { startHistoryButtons, startLookButton } from "./toolbar.js";
import { startTyping } from "./typing.js";
import { startUnderstandPanel } from "./understand-panel.js";
import { startZoom } from "./zoom.js";

async function start() {
  startLookButton();
  startTabs();
  const about = (await ask("about")).result;
  byId("version").textContent = about.version;
  startStore(about);
  startShelf((await ask("game", { game: { board: { squares: 2 } } })).result);
  startFacts(about);
  startTyping();
  startFigures();
  startBoard();
  startZoom();
  startBoardPointer();
  startBoardKeys();
  startHeat();
  startInspector(about);
  startHistoryButtons();
  startEditPanel(about);
  startFaces();
  startPaint();
  startUnderstandPanel();
  startComparePanel();
  startDesignPanel();
  startPlayPanel();
  startOpenDialog(about);
  startSaveDialog();
  startShareDialog();
  await openFirstGame();
  document.body.classList.remove("loading");
}

start().catch((error) => warn(`The page could not start. ${reasonFor(error)}`));
