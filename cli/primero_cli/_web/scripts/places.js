// The club's places, which the server's page and the phone both have.
import { ask, download } from "./api.js";
import { link, titled } from "./app.js";
import { accountsView, mergeView, receiptView, renameView } from "./club.js";
import { built, make } from "./dom.js";
import { field, form, submit } from "./forms.js";

/** @import { Known } from "./routes.js" */
/** @import { Content } from "./dom.js" */
/** @import { Values } from "./forms.js" */

const FILTERS = ["game", "player", "since", "until", "verdict"];
const KEPT_FOR_A_PLAYER = ["game", "since", "until"];
const VERDICTS = ["", "clean", "disputed", "settled", "unfinished", "undetermined"];

/** @type {(wanted: URLSearchParams) => Values} */
const filtersOf = (wanted) =>
  Object.fromEntries([...wanted].filter(([name, value]) => value && FILTERS.includes(name)));

/**
 * @param {string} place
 * @param {Values} chosen
 * @param {Known} known
 */
function filterForm(place, chosen, { games, players }) {
  /** @param {Values} values */
  const show = (values) => {
    location.hash = `#${new URLSearchParams({ [place]: "", ...filtersOf(new URLSearchParams(values)) })}`;
  };
  const fields = form(
    "form",
    show,
    field("Game", "game", { value: chosen.game ?? "" }, ["", ...games]),
    field("Player", "player", { value: chosen.player ?? "" }, ["", ...players]),
    field("From", "since", { value: chosen.since ?? "", type: "date" }),
    field("To", "until", { value: chosen.until ?? "", type: "date" }),
    field("Verdict", "verdict", { value: chosen.verdict ?? "" }, VERDICTS),
    submit("Show"),
  );
  const inWords = Object.values(chosen).join(", ");
  const summary = make(
    "summary",
    {},
    inWords ? `Only: ${inWords}` : "Choose games, players or dates",
  );
  return make("details", { className: "wide technical" }, summary, fields);
}

/**
 * Links to this year, last year and all, which keep the other choices.
 * @param {string} place
 * @param {string} name What the place is given in the address, such as a player.
 * @param {Values} chosen
 */
function periods(place, name, { since = "", until = "", ...others }) {
  const now = new Date().getFullYear();
  /** @type {(year: number) => Values} */
  const wholeOf = (year) => ({ since: `${year}-01-01`, until: `${year}-12-31` });
  const links = Object.entries({
    "This year": wholeOf(now),
    "Last year": wholeOf(now - 1),
    All: {},
  }).map((/** @type {[string, Values]} */ [label, dates]) => {
    const button = link(label, `#${new URLSearchParams({ [place]: name, ...others, ...dates })}`);
    if (since === (dates.since ?? "") && until === (dates.until ?? ""))
      button.setAttribute("aria-current", "true");
    return button;
  });
  return make("nav", { className: "periods wide", "aria-label": "Period" }, links);
}

/**
 * @param {"season" | "hands"} place
 * @param {string} title
 * @param {URLSearchParams} wanted
 */
async function filteredView(place, title, wanted) {
  const chosen = filtersOf(wanted);
  const answer = await ask(place, chosen);
  const page = download("Download these as a page", "page", chosen);
  page.classList.add("wide");
  const shown = built(answer.html);
  const period = new URLSearchParams(
    Object.entries(chosen).filter(([name]) => KEPT_FOR_A_PLAYER.includes(name)),
  );
  for (const player of shown.querySelectorAll("a[href^='#who=']")) {
    if (`${period}`) player.setAttribute("href", `${player.getAttribute("href")}&${period}`);
  }
  return titled(title, periods(place, "", chosen), filterForm(place, chosen, answer), shown, page);
}

/** @param {URLSearchParams} wanted */
async function playerView(wanted) {
  const name = wanted.get("who") ?? "";
  const chosen = filtersOf(wanted);
  return titled(
    name,
    periods("who", name, chosen),
    built((await ask("player", { ...chosen, name })).html),
  );
}

/** @type {Record<string, (wanted: URLSearchParams) => Promise<() => HTMLElement>>} */
export const CLUB_VIEWS = {
  season: (wanted) => filteredView("season", "The season", wanted),
  hands: (wanted) => filteredView("hands", "Hands", wanted),
  who: playerView,
  accounts: async (wanted) => titled("The accounts", await accountsView(wanted)),
  rename: async () => titled("Rename a player", await renameView()),
  merge: async () => titled("Restore or merge", mergeView()),
  verify: async () => titled("Check a receipt", receiptView()),
};

/** @type {(title: string, ...links: Content[]) => HTMLElement} */
export const menuGroup = (title, ...links) =>
  make("nav", { className: "panel form", "aria-label": title }, make("h2", {}, title), links);

/** @type {(...more: Content[]) => HTMLElement} */
export const clubMenu = (...more) =>
  menuGroup(
    "The club",
    link("The season", "#season"),
    link("The accounts", "#accounts"),
    link("Find hands", "#hands"),
    more,
  );

/** @type {(...more: Content[]) => HTMLElement} */
export const logMenu = (...more) =>
  menuGroup(
    "The log",
    link("Import typed-up hands", "#import"),
    link("Rename a player", "#rename"),
    more,
    link("Restore or merge a backup", "#merge"),
    link("Check a receipt", "#verify"),
  );
