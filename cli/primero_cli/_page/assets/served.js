// The page that the server gives. The address says which view is shown.
import { ask, follow, inWords } from "./api.js";
import { field } from "./begin.js";
import { address, built, byId, fill, make } from "./dom.js";
import { leaveHand, openHand, setBar, takeKeys } from "./frame.js";
import { importView } from "./importing.js";
import { enliven } from "./lists.js";
import { handTools } from "./mending.js";
import { sqlView } from "./queries.js";
import { Scorer } from "./scorer.js";
import { Watcher } from "./watcher.js";

const FILTERS = ["game", "player", "since", "until", "verdict"];
const VERDICTS = ["", "clean", "disputed", "settled", "unfinished", "undetermined"];
const MENU = ["Menu", "☰", "#menu"];
const isScorer = byId("view").dataset.role === "scorer";
const table = isScorer ? new Scorer() : new Watcher();
let journey = 0;
let notice = null;

const view = (...children) => make("div", { className: "view" }, children);
const filtersOf = (wanted) => Object.fromEntries(FILTERS.filter((name) => wanted.get(name)).map((name) => [name, wanted.get(name)]));

function tableView() {
  const { hand, evening } = table.screen ?? {};
  setBar(hand?.id ?? "Primero", { up: isScorer ? MENU : ["The evening", "☰", evening && `#evening=${evening}`] });
  if (table.view) takeKeys(table.view);
  return table.element;
}

function menuView() {
  setBar("Primero");
  const evening = table.screen?.evening;
  const places = [["The table", "#"], evening && ["This evening", `#evening=${evening}`], ["The season", "#season"],
    ["Find hands", "#hands"], ["Ask in SQL", "#sql"], ["Import typed-up hands", "#import"],
    evening && ["Download this evening's page", `api/page?evening=${evening}`], ["Download a backup", "api/backup"]];
  const links = places.filter(Boolean).map(([label, href]) => make("a", { className: "button", href }, label));
  return view(make("nav", { className: "form", "aria-label": "Menu" }, links));
}

function filterForm(kind, wanted) {
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = `#${new URLSearchParams({ [kind]: "", ...filtersOf(new FormData(event.target)) })}`;
  };
  const of = (name, more) => ({ value: wanted.get(name) ?? "", ...more });
  const form = make("form", { className: "form", onsubmit },
    field("Game", "game", of("game")), field("Player", "player", of("player")),
    field("From", "since", of("since", { type: "date" })), field("To", "until", of("until", { type: "date" })),
    field("Verdict", "verdict", of("verdict"), VERDICTS.map((verdict) => [verdict, verdict || "any"])),
    make("button", { className: "main" }, "Show"));
  const chosen = Object.values(filtersOf(wanted)).join(", ");
  return make("details", { className: "wide" }, make("summary", {}, chosen ? `Only: ${chosen}` : "Choose games, players or dates"), form);
}

async function filteredView(kind, title, wanted) {
  const { html } = await ask(kind, filtersOf(wanted));
  const page = make("a", { className: "button wide", href: `api/page?${new URLSearchParams(filtersOf(wanted))}` }, "Download these as a page");
  return () => (setBar(title, { up: MENU }), view(filterForm(kind, wanted), built(html), page));
}

async function eveningView(wanted) {
  const { title, html } = await ask("evening", { ref: wanted.get("evening") });
  const receipt = wanted.get("receipt") && make("p", { id: "receipt", className: "panel wide" },
    "The evening is over. Each player may keep this receipt: ", make("strong", {}, wanted.get("receipt")));
  return () => (setBar(title, { up: isScorer && MENU, next: ["The table", "♠", "#"] }), view(receipt, built(html)));
}

async function handView(wanted) {
  const hand = await ask("hand", [["ref", wanted.get("hand")], ["from", wanted.get("from") ?? 0], ...wanted.getAll("try").map((line) => ["try", line])]);
  return () => {
    const onCorrected = (said) => {
      notice = said;
      route();
    };
    const extra = isScorer && handTools(hand, wanted, () => shown.step, onCorrected);
    const kept = [...wanted].filter(([name]) => name === "from" || name === "try");
    const shown = openHand(hand, wanted, { extra }, kept);
    return shown.element;
  };
}

const titled = (title, content) => () => (setBar(title, { up: MENU }), view(content));
const VIEWS = {
  hand: handView,
  evening: eveningView,
  ...(isScorer && {
    menu: () => menuView,
    season: (wanted) => filteredView("season", "The season", wanted),
    hands: (wanted) => filteredView("hands", "Hands", wanted),
    sql: async (wanted) => titled("Ask in SQL", await sqlView(wanted)),
    import: () => titled("Import", importView()),
  }),
};
const chosenView = () => Object.keys(VIEWS).find((name) => address().has(name));

// A view is fetched first and drawn after, so that a slow answer cannot cover a later one.
async function route() {
  const own = ++journey;
  let draw = tableView;
  byId("view").setAttribute("aria-busy", "true");
  try {
    if (chosenView()) draw = await VIEWS[chosenView()](address());
  } catch (error) {
    const back = make("a", { className: "button", href: "#" }, "The table");
    draw = () => view(make("p", { className: "panel error wide", role: "alert" }, inWords(error)), back);
  }
  if (own !== journey) return;
  leaveHand();
  fill(byId("view"), notice && make("p", { className: "question", role: "status" }, notice), draw());
  byId("view").removeAttribute("aria-busy");
  notice = null;
  enliven(byId("view"));
  scrollTo(0, 0);
}

document.body.classList.add("scripted");
window.addEventListener("hashchange", route);
follow((screen) => {
  const before = table.screen;
  table.show(screen);
  if (!chosenView()) tableView();
  else if (chosenView() === "menu" || (!isScorer && chosenView() === "evening" && before && before.finished !== screen.finished)) route();
});
route();
