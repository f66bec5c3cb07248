// Asks for the parts of a line, a tap at a time. The server says what may be picked.
import { SUITS, cardName, smallCard } from "./cards.js";
import { button, fill, make } from "./dom.js";
import { NUMERIC, typed } from "./forms.js";

const grid = (className, ...children) => make("div", { className: `grid ${className}` }, children);
const otherNumber = (onDone) => typed("Another number", onDone, NUMERIC);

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
    button(make("span", { role: "img", "aria-label": cardName(card) }, smallCard(card)), () => pick(card), {
      disabled: !card.includes("?") && cards.includes(card),
    });
  function draw() {
    const ranks = [...ask.ranks];
    const vague = ["??", ...Object.keys(SUITS).map((suit) => `?${suit}`), ...ranks.map((rank) => `${rank}?`)];
    const suits = Object.keys(SUITS).map((suit) => grid("suit", ranks.map((rank) => key(rank + suit))));
    fill(
      area,
      make(
        "div",
        { className: "field entered" },
        make("output", {}, cards.map(smallCard)),
        cards.length > 0 && button("⌫", () => draw(cards.pop()), { "aria-label": "Take back a card" }),
        button(halves ? "Whole cards" : "Half seen", () => draw((halves = !halves))),
        cards.length > 0 && button("Done", () => done(cards.join(" "))),
      ),
      halves ? grid("numbers", vague.map(key)) : grid("pack", suits),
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
  text: (ask, done) => [ask.choices.length > 0 && PICKERS.choice(ask, done), typed(ask.title, done)],
};

// Draws each of the offer's questions in `area` in turn, and gives the whole line to `onLine`.
export function askFor(offer, area, onLine, onCancel, line = offer.line, place = 0) {
  const ask = offer.asks[place];
  if (!ask) return onLine(line);
  const next = (more) => askFor(offer, area, onLine, onCancel, more ? `${line} ${ask.before}${more}${ask.after}` : line, place + 1);
  const standsAlone = /^[A-Z]/.test(ask.title);
  const heading = make("p", { className: "field asking" }, make("strong", {}, standsAlone ? ask.title : `${line} … ${ask.title}`.trim()));
  if (ask.optional) heading.append(button(ask.without, () => next("")));
  if (ask.instead) heading.append(button(ask.instead.label, () => askFor(ask.instead, area, onLine, onCancel), { className: "main" }));
  if (onCancel) heading.append(button("Cancel", onCancel));
  fill(area, heading, PICKERS[ask.kind](ask, next));
}

export function offerButtons(offers, onChoose) {
  const words = ({ label, hint }) => [label, hint && make("small", {}, hint)];
  const one = (offer) => button(words(offer), () => onChoose(offer), { className: offer.main ? "main" : "", "aria-label": offer.label, title: offer.hint });
  return grid(offers.some((offer) => offer.hint) ? "explained" : "", offers.map(one));
}
