// The page that the server gives: to the scorer everything, and to a watcher the table.
import { ask } from "./api.js";
import { link, start, titled } from "./app.js";
import { accountsView, mergeView, receiptView, renameView } from "./club.js";
import { built, byId, make } from "./dom.js";
import { field, form, submit } from "./forms.js";
import { importView } from "./importing.js";
import { sqlView } from "./queries.js";
import { Scorer } from "./scorer.js";
import { Watcher } from "./watcher.js";

const FILTERS = ["game", "player", "since", "until", "verdict"];
const VERDICTS = ["", "clean", "disputed", "settled", "unfinished", "undetermined"];
const isScorer = byId("view").dataset.role === "scorer";
const table = isScorer ? new Scorer() : new Watcher();

const filtersOf = (wanted) => Object.fromEntries(FILTERS.filter((name) => wanted.get(name)).map((name) => [name, wanted.get(name)]));

function menuView() {
  const evening = table.screen?.evening;
  const groups = {
    "Tonight": [["The table", "#"], evening && ["This evening", `#evening=${evening}`], evening && ["Download this evening's page", `api/page?evening=${evening}`]],
    "The club": [["The season", "#season"], ["The accounts", "#accounts"], ["Find hands", "#hands"], ["Ask in SQL", "#sql"]],
    "The log": [["Import typed-up hands", "#import"], ["Rename a player", "#rename"], ["Download a backup", "api/backup"], ["Restore or merge a backup", "#merge"], ["Check a receipt", "#verify"]],
  };
  const group = ([title, places]) => make("nav", { className: "panel form", "aria-label": title }, make("h2", {}, title), places.filter(Boolean).map((place) => link(...place)));
  return titled("Primero", Object.entries(groups).map(group));
}

function filterForm(kind, wanted, { games, players }) {
  const show = (values) => void (location.hash = `#${new URLSearchParams({ [kind]: "", ...filtersOf(new URLSearchParams(values)) })}`);
  const of = (name, more) => ({ value: wanted.get(name) ?? "", ...more });
  const fields = form("form", show,
    field("Game", "game", of("game"), ["", ...games]), field("Player", "player", of("player"), ["", ...players]),
    field("From", "since", of("since", { type: "date" })), field("To", "until", of("until", { type: "date" })),
    field("Verdict", "verdict", of("verdict"), VERDICTS), submit("Show"));
  const chosen = Object.values(filtersOf(wanted)).join(", ");
  return make("details", { className: "wide technical" }, make("summary", {}, chosen ? `Only: ${chosen}` : "Choose games, players or dates"), fields);
}

async function filteredView(kind, title, wanted) {
  const answer = await ask(kind, filtersOf(wanted));
  const page = link("Download these as a page", `api/page?${new URLSearchParams(filtersOf(wanted))}`, { className: "button wide" });
  return titled(title, filterForm(kind, wanted, answer), built(answer.html), page);
}

const views = {
  menu: menuView,
  season: (wanted) => filteredView("season", "The season", wanted),
  hands: (wanted) => filteredView("hands", "Hands", wanted),
  who: async (wanted) => titled(wanted.get("who"), built((await ask("player", { name: wanted.get("who") })).html)),
  sql: async (wanted) => titled("Ask in SQL", await sqlView(wanted)),
  import: () => titled("Import", importView("Paste hands here, or upload a text, Word or Excel file, a saved mail, or a phone's backup.", mergeView)),
  accounts: async (wanted) => titled("The accounts", await accountsView(wanted)),
  rename: async () => titled("Rename a player", await renameView()),
  merge: () => titled("Restore or merge", mergeView()),
  verify: () => titled("Check a receipt", receiptView()),
};
start({ table, views: isScorer ? views : {} });
