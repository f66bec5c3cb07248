// Asks for the parts of a line, a tap at a time. Primero says what may be picked.
import { SUITS, cardName, smallCard, withCards } from "./cards.js";
import { button, classes, fill, make } from "./dom.js";
import { NUMERIC, typed } from "./forms.js";
import { grid } from "./parts.js";
import { openSheet, whileWaitingFor } from "./sheet.js";

/** @import { Content } from "./dom.js" */
/** @import { Ask, Button } from "./routes.js" */

/** @typedef {(answer: string) => unknown} OnAnswer It may give an error's words. */
/** @typedef {(question: Ask, done: OnAnswer) => Content} Picker */

/** @type {Array<{ name: string, short: string }>} */
let longNames = [];

/** @param {Array<{ name: string, short: string }>} players */
export function useShortNames(players) {
  longNames = players
    .filter(({ name, short }) => name !== short)
    .sort((one, other) => other.name.length - one.name.length);
}

/** @type {(text: string) => string} */
export const withShortNames = (text) =>
  longNames.reduce((shorter, { name, short }) => shorter.split(name).join(short), text);

/** @type {(...keys: Content[]) => HTMLElement} */
const keypad = (...keys) => make("div", { className: "keypad" }, keys);

/** @type {Picker} */
function amountPicker({ all_in: mayBeAllIn, given, choices }, done) {
  const allIn = make("input", { type: "checkbox" });
  /** @param {string | number} amount */
  const chosen = (amount) => done(`${amount}${allIn.checked ? ", all in" : ""}`);
  return [
    given !== null && button(`${given}, as written`, () => chosen(given), { className: "main" }),
    mayBeAllIn && make("label", { className: "check" }, allIn, "That is all in"),
    keypad(choices.map((amount) => button(amount, () => chosen(amount)))),
    typed("Another number", chosen, NUMERIC),
  ];
}

/** @type {Picker} */
function claimPicker({ types, examples, needs_points: needsPoints }, done) {
  const points = make("div", { className: "stack" });
  /** @param {string} type */
  const choose = (type) => {
    const [least, most] = types[type];
    const numbers = Array.from({ length: most - least + 1 }, (_, place) => least + place);
    /** @param {string | number} number */
    const chosen = (number) => done(`${type} ${number}`);
    for (const one of kinds) one.setAttribute("aria-pressed", `${one.value === type}`);
    fill(
      points,
      make("h3", {}, type ? `A ${type} of how many points?` : "How many points?"),
      type && !needsPoints && button("The points are not known", () => done(type)),
      keypad(numbers.map((number) => button(number, () => chosen(number)))),
      typed("Another number", chosen, NUMERIC),
    );
  };
  const kinds = Object.keys(types).map((type) => {
    const [what, cards] = examples[type] ?? ["The type is not known", ""];
    const example = make(
      "span",
      { className: "example" },
      cards && cards.split(" ").map(smallCard),
    );
    const name = type || "points only";
    return button([make("strong", {}, name), example], () => choose(type), {
      value: type,
      title: what,
    });
  });
  if (kinds.length) choose(kinds[0].value); // The lowest claim is the commonest.
  return [make("div", { className: "types" }, kinds), points];
}

/** @type {Picker} */
function cardsPicker({ count, ranks: written }, done) {
  /** @type {string[]} */
  const cards = [];
  const [area, ranks, suits] = [
    make("div", { className: "stack" }),
    [...written],
    Object.keys(SUITS),
  ];
  let halfSeen = false;
  /** @param {string} card */
  const key = (card) =>
    button(
      make("span", { role: "img", "aria-label": cardName(card) }, smallCard(card)),
      () => (cards.push(card) === count ? done(cards.join(" ")) : draw()),
      {
        disabled: !card.includes("?") && cards.includes(card),
      },
    );
  /** @type {(change: () => unknown) => () => void} */
  const andDraw = (change) => () => {
    change();
    draw();
  };
  function draw() {
    const vague = ["??", ...suits.map((suit) => `?${suit}`), ...ranks.map((rank) => `${rank}?`)];
    const places = Array.from({ length: count }, (_, place) =>
      cards[place] ? smallCard(cards[place]) : make("i"),
    );
    const entered = make(
      "div",
      { className: "entered" },
      make("output", {}, places),
      button(
        "⌫",
        andDraw(() => cards.pop()),
        { "aria-label": "Take back a card", disabled: !cards.length },
      ),
      button("Done", () => done(cards.join(" ")), { disabled: !cards.length }),
    );
    const pack = suits.map((suit) =>
      make(
        "div",
        { className: "suit" },
        ranks.map((rank) => key(rank + suit)),
      ),
    );
    fill(
      area,
      entered,
      halfSeen
        ? keypad(vague.map(key))
        : make("div", { className: classes({ pack: true, long: ranks.length > 10 }) }, pack),
      button(
        halfSeen ? "Whole cards" : "A card was only half seen",
        andDraw(() => (halfSeen = !halfSeen)),
        { className: "bare" },
      ),
    );
  }
  draw();
  return area;
}

/** @type {Picker} */
const choicePicker = ({ choices }, done) =>
  choices.length > 0 &&
  grid(choices.map((choice) => button(withShortNames(`${choice}`), () => done(`${choice}`))));

/** @type {Record<Ask["kind"], Picker>} */
const PICKERS = {
  amount: amountPicker,
  claim: claimPicker,
  cards: cardsPicker,
  choice: choicePicker,
  text: (question, done) => [choicePicker(question, done), typed(question.title, done)],
};

/**
 * Asks each of an offer's questions in turn, and gives the whole line to `onLine`.
 * @param {Button} offer
 * @param {OnAnswer} onLine
 * @returns {unknown}
 */
export function askFor(offer, onLine, line = offer.line, place = 0) {
  const question = offer.asks[place];
  if (!question) return whileWaitingFor(onLine(line));
  /** @type {OnAnswer} */
  const next = (more) =>
    askFor(
      offer,
      onLine,
      more ? `${line} ${question.before}${more}${question.after}` : line,
      place + 1,
    );
  const standsAlone = /^[A-Z]/.test(question.title);
  const title = standsAlone ? question.title : `${line.replace(/:$/, "")} ${question.title}`.trim();
  openSheet(
    withShortNames(title[0].toUpperCase() + title.slice(1)),
    question.instead.length > 0 && offerButtons(question.instead, (other) => askFor(other, onLine)),
    PICKERS[question.kind](question, next),
    question.optional && button(question.without, () => next("")),
  );
}

/** @type {(offers: Button[], onChoose: (offer: Button) => unknown) => HTMLElement} */
export function offerButtons(offers, onChoose) {
  const buttons = offers.map((offer) => {
    const words = [
      make("span", {}, withShortNames(offer.label)),
      offer.hint && [" ", make("small", {}, offer.hint)],
    ];
    return button(words, () => onChoose(offer), {
      className: offer.main ? "main" : "",
    });
  });
  return withCards(
    make("div", { className: classes({ moves: true, many: offers.length > 4 }) }, buttons),
  );
}
