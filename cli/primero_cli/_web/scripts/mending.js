// What the scorer can do with a logged hand: put it right, rule on it, or try another line.
import { ask, inWords } from "./api.js";
import { correct } from "./app.js";
import { withCards } from "./cards.js";
import { built, button, make } from "./dom.js";
import { LOOSE, NUMERIC, field, form, submit, typed } from "./forms.js";
import { HouseRules, RULES_ARE_WRONG } from "./house_rules.js";
import { link, panel, row, rows, trouble } from "./parts.js";
import { askFor, offerButtons } from "./pickers.js";
import { openSheet } from "./sheet.js";

/** @import { Content } from "./dom.js" */
/** @import { Choice } from "./forms.js" */
/** @import { Address, Button, HandScreen, HandWanted } from "./routes.js" */

/** @type {Choice[]} */
const WAYS_TO_PLAY = [
  ["", "Not said"],
  ["counters", "Counters"],
  ["coins", "Real coins"],
];

class Corrections {
  /** @param {HandScreen} hand */
  constructor(hand) {
    this.hand = hand;
  }

  /**
   * Shows what a change would do. An error is left for the form in which the change was typed.
   * @param {string} change
   */
  preview(change) {
    return correct({ ...this.hand, change });
  }

  /** @param {string} change */
  async previewOrSayWhy(change) {
    const why = await this.preview(change).catch(inWords);
    if (why) openSheet("Nothing was changed", trouble(why));
  }

  /** @param {Button} offer */
  askFor(offer) {
    askFor(offer, (line) => this.previewOrSayWhy(line));
  }

  /** Gives the likely ways out of a dispute. */
  remedies() {
    const { offers, totals, side_pot: sidePot, owing, firm } = this.hand;
    return [
      offers?.map((words, place) =>
        withCards(
          button(words, () => this.previewOrSayWhy(`mend ${place + 1}`), { className: "mend" }),
        ),
      ),
      !firm && button("Say what each put in…", () => this.askFor(totals), { className: "main" }),
      sidePot && button(sidePot.label, () => this.askFor(sidePot), { className: "main" }),
      owing && button("The debts are paid…", () => this.previewOrSayWhy("settle")),
    ];
  }

  chooseALine() {
    const { lines } = this.hand;
    const each = lines.map((line, place) =>
      row(`${place + 1}. ${line}`, "", () => this.changeALine(place + 1)),
    );
    const first = row("A line is missing at the start", "", () => this.changeALine(0));
    openSheet("Which line is wrong?", withCards(rows(each, first)));
  }

  /** @param {number} step */
  changeALine(step) {
    const line = this.hand.lines[step - 1];
    const lost = typed(
      "The missing line",
      (text) => this.preview(`after ${step} ${text}`),
      LOOSE,
      "Add",
    );
    if (!line) return openSheet("The first line is missing", lost);
    openSheet(
      `Line ${step}`,
      make("h3", {}, "It should be"),
      typed(
        "What this line should be",
        (text) => this.preview(`${step} ${text}`),
        { ...LOOSE, value: line },
        "Change",
      ),
      make("h3", {}, "Or a line is missing after it"),
      lost,
      button("Strike this line out…", () => this.previewOrSayWhy(`${step} drop`)),
    );
  }

  rule() {
    openSheet(
      "Object or rule",
      offerButtons(this.hand.rulings ?? [], (offer) => this.askFor(offer)),
    );
  }

  async changeTheRules() {
    const rules = await HouseRules.of(`${this.hand.header?.Rules}`);
    const use = async () => {
      const text = await rules.text();
      return text ? this.preview(`Rules: ${text}`) : RULES_ARE_WRONG;
    };
    openSheet(
      "The rules of this hand",
      form("stack", use, rules.element, submit("Change the rules…")),
    );
  }

  details() {
    const { header, players } = this.hand;
    /** @type {(label: string, name: string, more?: Record<string, unknown>, choices?: Choice[]) => Content} */
    const detail = (label, name, more, choices) =>
      form(
        "inline",
        (values) => this.preview(`${name}: ${values[name]}`),
        field(label, name, { value: header?.[name], ...more }, choices),
        make("button", { "aria-label": `Change ${label.toLowerCase()}` }, "Change"),
      );
    openSheet(
      "Date, players and rules",
      detail("Date", "Date", { type: "date" }),
      detail("Club", "Game"),
      detail("Players, in order", "Players"),
      detail(
        "Dealer",
        "Dealer",
        {},
        players.map((player) => player.name),
      ),
      detail("Played with", "Money", {}, WAYS_TO_PLAY),
      detail("Coins left from the hand before", "Carried", NUMERIC),
      button("The rules…", () => this.changeTheRules()),
    );
  }

  versions() {
    const versions = this.hand.versions ?? [];
    const each = versions.map(({ time, what, html }, place) =>
      make(
        "div",
        { className: "version stack" },
        make(
          "p",
          {},
          make("strong", {}, `${place + 1}. ${what} `),
          make("small", {}, new Date(time).toLocaleString()),
        ),
        withCards(built(html)),
        place + 1 < versions.length &&
          button(`Go back to version ${place + 1}…`, () =>
            this.previewOrSayWhy(`revert ${place + 1}`),
          ),
      ),
    );
    openSheet("Versions", each);
  }

  compare() {
    const text = make("textarea", {
      rows: 5,
      required: true,
      "aria-label": "The other account",
      placeholder: "Someone else's notes of this hand",
      ...LOOSE,
    });
    const area = make("div", { "aria-live": "polite" });
    const compare = async () => {
      const { html } = await ask("compare", { ref: this.hand.ref }, new Blob([text.value]));
      area.replaceChildren(withCards(built(html)));
    };
    openSheet(
      "Compare with another account",
      form("stack", compare, text, submit("Compare")),
      area,
    );
  }

  panel() {
    const { firm, totals, versions } = this.hand;
    const element = panel(
      "Put it right",
      this.remedies(),
      rows(
        row("Correct a line", "", () => this.chooseALine()),
        firm && row("Say what each put in", "If some play was missed", () => this.askFor(totals)),
        row("Object or rule", "", () => this.rule()),
        row("Date, players and rules", "", () => this.details()),
        row("Compare with another account", "", () => this.compare()),
        row(`Versions (${versions?.length})`, "", () => this.versions()),
        row("Void this hand", "It then counts for nothing", () => this.previewOrSayWhy("void")),
      ),
    );
    element.id = "mending";
    return element;
  }
}

/** @type {(hand: HandScreen, wanted: URLSearchParams, stepNow: () => number) => HTMLElement} */
function whatIf(hand, wanted, stepNow) {
  /** @param {string} line */
  const go = async (line) => {
    const from = wanted.has("try") ? Math.min(Number(wanted.get("from")), stepNow()) : stepNow();
    const branch = [
      ["from", `${from}`],
      ...[...hand.lines.slice(from, stepNow()), line].map((one) => ["try", one]),
    ];
    // It is asked for first, so that an error stays beside the field.
    await ask("hand", /** @type {Address<HandWanted>} */ ([["ref", hand.ref], ...branch]));
    location.hash = `#${new URLSearchParams([["hand", `${hand.ref}`], ["step", `${Number.MAX_SAFE_INTEGER}`], ...branch])}`;
  };
  return panel(
    "What if?",
    make("small", {}, "Try another line after the step that is shown. Nothing is changed."),
    typed("What if this came next?", go, LOOSE, "Try"),
    wanted.has("try") &&
      link("Back to the real hand", `#hand=${hand.ref}&step=${wanted.get("from")}`),
  );
}

/** @type {(hand: HandScreen, wanted: URLSearchParams, stepNow: () => number) => Content} */
export const handTools = (hand, wanted, stepNow) => [
  !wanted.has("try") && new Corrections(hand).panel(),
  whatIf(hand, wanted, stepNow),
];
