// The form that begins an evening, filled in as it was last time; and the rules' own page.
import { goTo } from "./app.js";
import { button, fill, icon, make } from "./dom.js";
import { NUMERIC, field, form, pair, submit, valuesOf } from "./forms.js";
import { HouseRules, RULES_ARE_WRONG } from "./house_rules.js";
import { keptInTheTab, panel, titled, under } from "./parts.js";

/** @import { Values } from "./forms.js" */
/** @import { Drawing } from "./parts.js" */
/** @import { Scorer } from "./table.js" */

/** @type {ReturnType<typeof keptInTheTab<{ usual: string, values: Values }>>} */
const draft = keptInTheTab("evening");
const WAYS_TO_PLAY = [
  ["counters", "Counters", "We pay up afterwards"],
  ["coins", "Real coins", "Money moves at the table"],
];

/** @type {(text: string) => string[]} */
const namesIn = (text) =>
  text
    .split(/[,;，、]/)
    .map((name) => name.trim())
    .filter(Boolean);

/** Who plays, in order: picked from those who are known, or typed. */
class Seating {
  seats = make("ol", { className: "seating", "aria-label": "In the order of play" });
  others = make("div", { className: "chips", role: "group", "aria-label": "Known players" });
  input = make("input", {
    name: "players",
    autocomplete: "off",
    autocapitalize: "words",
    enterKeyHint: "enter",
    placeholder: "A name",
    "aria-label": "Players",
  });

  /**
   * @param {string[]} seated
   * @param {string[]} known
   */
  constructor(seated, known) {
    this.seated = seated;
    this.known = known;
    this.input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      this.seatWhoIsTyped();
    };
    const adding = make(
      "div",
      { className: "inline" },
      this.input,
      button("Add", () => this.seatWhoIsTyped()),
    );
    this.element = make("div", { className: "stack" }, this.seats, this.others, adding);
    this.seat(seated);
  }

  /** Gives everyone, with any name that is typed and not yet added. */
  names() {
    /** @type {(one: string, other: string) => boolean} */
    const same = (one, other) => one.toLowerCase() === other.toLowerCase();
    const typed = namesIn(this.input.value).map(
      (name) => this.known.find((one) => same(one, name)) ?? name,
    );
    return [...this.seated, ...typed.filter((name) => !this.seated.some((one) => same(one, name)))];
  }

  seatWhoIsTyped() {
    const names = this.names();
    this.input.value = "";
    this.seat([...new Set(names)]);
    this.input.focus();
  }

  /** @param {string[]} names */
  seat(names) {
    this.seated = names;
    const seats = names.map((name, place) => {
      const others = names.filter((other) => other !== name);
      const earlier = () =>
        this.seat([...others.slice(0, place - 1), name, ...others.slice(place - 1)]);
      const deals = place > 0 && place === names.length - 1;
      return make(
        "li",
        {},
        make("span", {}, name, deals && make("small", {}, " deals first")),
        place > 0 &&
          button(icon("back"), earlier, {
            className: "bare earlier",
            "aria-label": `Move ${name} up`,
          }),
        button(icon("close"), () => this.seat(others), {
          className: "bare",
          "aria-label": `Take out ${name}`,
        }),
      );
    });
    const absent = this.known.filter((name) => !names.includes(name));
    fill(this.seats, seats);
    fill(
      this.others,
      absent.map((name) =>
        button(`+ ${name}`, () => this.seat([...names, name]), { "aria-label": name }),
      ),
    );
    this.element.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** @param {string} chosen */
function moneyChoice(chosen) {
  const choices = WAYS_TO_PLAY.map(([value, words, meaning]) => {
    const input = make("input", { type: "radio", name: "money", value, checked: value === chosen });
    return make("label", {}, input, make("strong", {}, words), make("small", {}, meaning));
  });
  return make("fieldset", { className: "either", "aria-label": "Counters or coins" }, choices);
}

/** @type {(scorer: Scorer) => Promise<Drawing>} */
export async function beginView(scorer) {
  const { usual, known } = scorer.screen;
  const kept = draft.read();
  /** @type {Values} */
  const given = {
    ...usual,
    players: usual.players.join(", "),
    ...(kept?.usual === JSON.stringify(usual) && kept.values),
  };
  const [seating, rules] = [
    new Seating(namesIn(given.players), known),
    await HouseRules.of(given.rules),
  ];
  /** @type {(label: string, name: string, more?: Record<string, unknown>) => HTMLElement} */
  const entry = (label, name, more) => field(label, name, { value: given[name] ?? "", ...more });
  /** @type {(why: string, name: string | null | undefined) => string} */
  const beside = (why, name) => {
    const place = element.querySelector(`[name="${name}"]`);
    place?.closest("details")?.setAttribute("open", "");
    (place?.closest(".panel, details") ?? element).append(element.querySelector(".trouble") ?? "");
    return why;
  };
  /** @param {Values} values */
  const begin = async (values) => {
    const [players, text] = [seating.names(), await rules.text()];
    if (players.length < 2 || players.length > 8)
      return beside("Add two to eight players.", "players");
    if (!values.money) return beside("Choose counters or real coins.", "money");
    if (!text) return beside(RULES_ARE_WRONG, "ante");
    // A closing comma keeps an "and" inside the last name.
    const answer = await scorer.send({
      begin: { ...values, players: `${players.join(", ")},`, rules: text },
    });
    if (answer?.error)
      return beside(answer.error, answer.field === "rules" ? "ante" : answer.field);
    if (!answer) return;
    draft.write(null);
    location.replace("#");
  };
  const element = form(
    "begin wide",
    begin,
    panel("Who is playing?", make("small", {}, "In the order of play."), seating.element),
    panel(
      "When and where?",
      pair(
        entry("Date", "date", { type: "date", required: true }),
        entry("Club", "game", { placeholder: "if any" }),
      ),
    ),
    panel(
      "What do you play with?",
      moneyChoice(given.money),
      entry("Each starts with", "buy_in", {
        ...NUMERIC,
        placeholder: "leave empty to keep no purses",
      }),
    ),
    panel("Which rules?", rules.element),
    make(
      "details",
      {},
      make("summary", {}, "Place, table and coin"),
      make(
        "div",
        { className: "stack" },
        entry("Place", "venue"),
        entry("Table", "table", { placeholder: "if there are several, such as B" }),
        entry("Name of the coin", "currency", { placeholder: "such as scudi" }),
      ),
    ),
    make("div", { className: "afloat" }, submit("Begin")),
  );
  element.oninput = () => {
    const values = {
      ...valuesOf(element),
      players: seating.seated.join(", "),
      rules: rules.rules.rules,
    };
    draft.write({ usual: JSON.stringify(usual), values });
  };
  return titled("Begin an evening", under("Back", "#"), element);
}

/** @type {(scorer: Scorer) => Promise<Drawing>} */
export async function rulesView(scorer) {
  const { hand, unpaid, outcome } = scorer.screen;
  if (!hand) return beginView(scorer);
  const rules = await HouseRules.of(hand.rules);
  const use = async () => {
    const text = await rules.text();
    if (!text) return RULES_ARE_WRONG;
    const answer = text === hand.rules ? {} : await scorer.send({ rules: text });
    if (answer?.error) return answer.error;
    goTo("#");
  };
  const when = unpaid
    ? "This hand has begun, so a change corrects its rules too."
    : `A change holds from ${outcome ? "the next" : "this"} hand on.`;
  const element = form(
    "begin wide",
    use,
    panel("", make("p", {}, when), rules.element),
    make("div", { className: "afloat" }, submit("Use these rules")),
  );
  return titled("The rules", under("The table", "#"), element);
}
