// Choosing some of the club's hands: by year, club, player, dates or verdict.
import { make } from "./dom.js";
import { field, form, pair, submit } from "./forms.js";
import { addressOf, tabs } from "./parts.js";

/** @import { Values } from "./forms.js" */
/** @import { Known } from "./routes.js" */

const FILTERS = ["game", "player", "since", "until", "verdict"];
const VERDICTS = ["", "clean", "disputed", "settled", "unfinished", "undetermined"];

/** @type {(wanted: Iterable<[string, string]>) => Values} */
export const filtersOf = (wanted) =>
  Object.fromEntries([...wanted].filter(([name, value]) => value && FILTERS.includes(name)));

/**
 * @param {string} place
 * @param {Values} chosen
 * @param {Known} known
 */
export function filterForm(place, chosen, { games, players }, open = false) {
  /** @param {Values} values */
  const show = (values) => {
    location.hash = addressOf({ [place]: "", ...filtersOf(Object.entries(values)) });
  };
  const { game = "", player = "", since = "", until = "", verdict = "" } = chosen;
  const fields = form(
    "stack",
    show,
    pair(
      field("Player", "player", { value: player }, ["", ...players]),
      field("Verdict", "verdict", { value: verdict }, VERDICTS),
    ),
    pair(
      field("From", "since", { value: since, type: "date" }),
      field("To", "until", { value: until, type: "date" }),
    ),
    games.length > 1 && field("Club", "game", { value: game }, ["", ...games]),
    submit("Show"),
  );
  const inWords = [game, player, since && `from ${since}`, until && `to ${until}`, verdict]
    .filter(Boolean)
    .join(", ");
  const summary = make("summary", {}, inWords ? `Only ${inWords}` : "Choose players or dates");
  return make("details", { className: "wide technical", open: open && !inWords }, summary, fields);
}

/**
 * Links to this year, last year and all, which keep the other choices.
 * @param {string} place
 * @param {string} name What the place is given in the address, such as a player.
 * @param {Values} chosen
 */
export function periods(place, name, { since = "", until = "", ...others }) {
  const now = new Date().getFullYear();
  /** @type {(year: number) => Values} */
  const wholeOf = (year) => ({ since: `${year}-01-01`, until: `${year}-12-31` });
  /** @type {Array<[string, Values]>} */
  const spans = [
    ["All years", {}],
    ["This year", wholeOf(now)],
    ["Last year", wholeOf(now - 1)],
  ];
  const element = tabs(
    "Period",
    spans.map(([label, dates]) => [
      label,
      addressOf({ [place]: name, ...others, ...dates }),
      since === (dates.since ?? "") && until === (dates.until ?? ""),
    ]),
  );
  element.classList.add("periods");
  return element;
}
