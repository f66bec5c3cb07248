// Asks for the parts of a line, a tap at a time. The server says what may be picked.
import { button, fill, make } from "./dom.js";
import { SUITS, cardFace, cardName } from "./felt.js";

const RANKS_IN_ORDER = [..."A234567JQK"];
const grid = (className, ...children) => make("div", { className: `grid ${className}` }, children);

export function typed(label, onDone, properties = {}, action = "OK") {
  const input = make("input", { required: true, autocomplete: "off", "aria-label": label, placeholder: label, ...properties });
  const onsubmit = (event) => {
    event.preventDefault();
    onDone(input.value.trim());
  };
  return make("form", { className: "field", onsubmit }, input, make("button", {}, action));
}

const otherNumber = (onDone) => typed("Another number", onDone, { inputMode: "numeric", pattern: "[0-9]+" });

function amountPicker(ask, done) {
  const allIn = ask.all_in && make("input", { type: "checkbox" });
  const chosen = (amount) => done(`${amount}${allIn && allIn.checked ? ", all in" : ""}`);
  return [
    ask.given !== null && grid("", button(`${ask.given}, as written`, () => chosen(ask.given), { className: "main" })),
    grid("numbers", ask.choices.map((amount) => button(amount, () => chosen(amount)))),
    make("div", { className: "field" }, allIn && make("label", { className: "field" }, allIn, "All in"), otherNumber(chosen)),
  ];
}

function claimPicker(ask, done) {
  const area = make("div");
  const points = (type, [least, most]) => {
    const numbers = Array.from({ length: most - least + 1 }, (_, place) => least + place);
    const chosen = (number) => done(`${type} ${number}`);
    const bare = type && !ask.needs_points && button(`${type}, points not known`, () => done(type));
    fill(area, bare, grid("numbers", numbers.map((number) => button(number, () => chosen(number)))), otherNumber(chosen));
  };
  const types = Object.entries(ask.types).map(([type, range]) => button(type || "points only", () => points(type, range)));
  fill(area, grid("", types));
  return area;
}

function cardsPicker(ask, done) {
  const cards = [];
  const area = make("div");
  let halves = false;
  const pick = (card) => (cards.push(card) === ask.count ? done(cards.join(" ")) : draw());
  const key = (card) =>
    button(make("span", { role: "img", "aria-label": cardName(card) }, cardFace(card)), () => pick(card), {
      className: "dh".includes(card[1]) ? "red" : "",
      disabled: !card.includes("?") && cards.includes(card),
    });
  function draw() {
    const vague = ["??", ...Object.keys(SUITS).map((suit) => `?${suit}`), ...RANKS_IN_ORDER.map((rank) => `${rank}?`)];
    const suits = Object.keys(SUITS).map((suit) => grid("suit", RANKS_IN_ORDER.map((rank) => key(rank + suit))));
    fill(
      area,
      halves ? grid("numbers", vague.map(key)) : grid("pack", suits),
      make(
        "div",
        { className: "field" },
        make("output", {}, cards.map(cardFace).join(" ")),
        cards.length > 0 && button("⌫", () => draw(cards.pop()), { "aria-label": "Take back a card" }),
        button(halves ? "Whole cards" : "Half seen", () => draw((halves = !halves))),
        cards.length > 0 && button("Done", () => done(cards.join(" "))),
      ),
    );
  }
  draw();
  return area;
}

const PICKERS = {
  amount: amountPicker,
  claim: claimPicker,
  cards: cardsPicker,
  choice: (ask, done) => grid("", ask.choices.map((choice) => button(choice, () => done(choice)))),
  text: (ask, done) => typed(ask.title, done),
};

// Draws each of the offer's questions in `area` in turn, and gives the whole line to `onLine`.
export function askFor(offer, area, onLine, onCancel, line = offer.line, place = 0) {
  const ask = offer.asks[place];
  if (!ask) return onLine(line);
  const next = (more) => askFor(offer, area, onLine, onCancel, more ? `${line} ${ask.before}${more}${ask.after}` : line, place + 1);
  const standsAlone = /^[A-Z]/.test(ask.title);
  const heading = make("p", { className: "field asking" }, make("strong", {}, standsAlone ? ask.title : `${line} … ${ask.title}`.trim()));
  if (ask.optional) heading.append(button(ask.without, () => next("")));
  if (onCancel) heading.append(button("Cancel", onCancel));
  fill(area, heading, PICKERS[ask.kind](ask, next));
}
