// The table at one step: the pots, and a row for each player.
import { make } from "./dom.js";

export const SUITS = { c: ["♣", "clubs"], d: ["♦", "diamonds"], h: ["♥", "hearts"], s: ["♠", "spades"] };
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king", "?": "some card" };

export function cardName([rank, suit]) {
  if (rank === "?" && suit === "?") return "unknown card";
  return `${RANKS[rank] ?? rank} of ${SUITS[suit]?.[1] ?? "some suit"}`;
}

export const cardFace = ([rank, suit]) => rank + (SUITS[suit] ? `${SUITS[suit][0]}\ufe0e` : "?");

// A card in brackets is inferred from later lines.
export function card(written) {
  const name = written.replace(/[()]/g, "");
  const inferred = name !== written;
  const looks = name === "??" ? "back" : "dh".includes(name[1]) ? "red" : "";
  const label = cardName(name) + (inferred ? ", inferred" : "");
  const properties = { className: `card ${looks} ${inferred ? "inferred" : ""}`, role: "img", "aria-label": label };
  return make("span", properties, name !== "??" && cardFace(name));
}

// A seat that has not changed since the step before is left out of the data.
export function seatsAt(steps, number) {
  const latest = (place) => steps.findLast((step, at) => at <= number && step.seats[place]).seats[place];
  return steps[number].seats.map((_, place) => latest(place));
}

function seatRow(player, seat, chance, { turn, won }) {
  const [cards, holds, money, folded] = seat;
  const className = [turn && "turn", folded && "folded", won && "won"].filter(Boolean).join(" ");
  const name = make("span", { className: "name", title: player.name }, make("bdi", {}, player.short));
  return make(
    "tr",
    { className: `seat ${className}`, ...(turn && { "aria-current": "true" }) },
    make("th", { scope: "row" }, name, make("small", {}, money)),
    make("td", { className: "cards" }, cards.split(" ").map(card)),
    make("td", {}, holds, won && make("strong", { className: "badge" }, "★ wins")),
    chance !== undefined && make("td", { className: "chance" }, chance),
  );
}

export function felt(hand, steps, number) {
  const step = steps[number];
  const decided = hand.resultStep !== null && number >= hand.resultStep;
  const rows = seatsAt(steps, number).map((seat, place) =>
    seatRow(hand.players[place], seat, step.chances?.[place], {
      turn: step.turn === place,
      won: decided && hand.winners.includes(place),
    }),
  );
  const headings = ["Player", "Cards", "Hand", ...(step.chances ? ["Is best"] : [])];
  return make(
    "section",
    { className: "felt", "aria-label": "The table" },
    make("p", { className: "pot" }, make("strong", {}, `Pot ${step.pot}`), step.standing && ` · ${step.standing}`),
    make(
      "table",
      {},
      make("thead", {}, make("tr", {}, headings.map((heading) => make("th", { scope: "col" }, heading)))),
      make("tbody", {}, rows),
    ),
  );
}
