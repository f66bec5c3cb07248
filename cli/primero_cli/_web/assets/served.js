// The page that the server gives: to the scorer everything, and to a watcher the table.
import { download } from "./api.js";
import { link, start, titled } from "./app.js";
import { mergeView } from "./club.js";
import { byId } from "./dom.js";
import { importView } from "./importing.js";
import { CLUB_VIEWS, clubMenu, logMenu, menuGroup } from "./places.js";
import { sqlView } from "./queries.js";
import { Scorer } from "./scorer.js";
import { Watcher } from "./watcher.js";

const isScorer = byId("view").dataset.role === "scorer";
const table = isScorer ? new Scorer() : new Watcher();

function menuView() {
  const evening = table.screen?.evening;
  const ofTheEvening = evening && [link("This evening", `#evening=${evening}`), download("Download this evening's page", "page", { evening })];
  return titled("Primero", menuGroup("Tonight", link("The table", "#"), ofTheEvening), clubMenu(link("Ask in SQL", "#sql")), logMenu(download("Download a backup", "backup")));
}

const views = {
  menu: menuView,
  ...CLUB_VIEWS,
  sql: async (wanted) => titled("Ask in SQL", await sqlView(wanted)),
  import: () => titled("Import", importView("Paste hands here, or upload a text, Word or Excel file, a saved mail, or a phone's backup.", mergeView)),
};
start({ table, views: isScorer ? views : {} });
