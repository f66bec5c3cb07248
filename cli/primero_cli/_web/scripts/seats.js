// What every table shows: the cloth with its players and its pot, the last lines, and the moves.
import { card, withCards } from "./cards.js";
import { classes, make } from "./dom.js";

/** @import { SeatAtTheTable, TableData } from "./routes.js" */

// By the number of players, each seat's row, first column and width, on a grid of three by six.
/** @type {Record<number, string>} */
const PLACES = {
  2: "324 124",
  3: "324 113 143",
  4: "313 113 143 343",
  5: "313 112 132 152 343",
  6: "312 112 132 152 352 332",
  7: "313 212 112 132 152 252 343",
  8: "312 212 112 132 152 252 352 332",
};

/** @type {(seat: SeatAtTheTable, place: string) => HTMLElement} */
function seatView(seat, [row, column, width]) {
  const isSeen = seat.cards.some((one) => one !== "??");
  const looks = {
    chair: true,
    turn: seat.to_act,
    folded: seat.folded,
    won: seat.took,
    seen: isSeen,
  };
  const news = seat.took ? `takes ${seat.took}` : seat.folded ? seat.did : (seat.holds ?? seat.did);
  const element = make(
    "li",
    { className: classes(looks), ...(seat.to_act && { "aria-current": "true" }) },
    make("strong", { className: "who", title: seat.name }, make("bdi", {}, seat.short)),
    seat.deals && make("abbr", { className: "dealer", title: "Dealer" }, "D"),
    make(
      "span",
      { className: "held", "aria-hidden": !isSeen },
      seat.cards.map((one) => card(one)),
    ),
    make("span", { className: "did" }, news),
    make(
      "span",
      { className: "money" },
      seat.paid > 0 &&
        make("span", { title: "Put in the pot" }, make("i", { className: "coin" }), seat.paid),
      seat.purse && make("small", {}, seat.purse),
    ),
  );
  element.style.gridArea = `${row} / ${column} / auto / span ${width}`;
  return element;
}

/** @type {(hand: TableData) => HTMLElement} */
export function cloth({ seats, pot, pots, standing }) {
  const places = PLACES[seats.length].split(" ");
  const sidePots = pots.map((amount, place) => `${place ? "side" : "main"} ${amount}`).join(", ");
  return make(
    "ul",
    {
      className: classes({ cloth: true, crowded: seats.length > 6, narrow: seats.length > 4 }),
      "aria-label": "The table",
    },
    seats.map((seat, place) => seatView(seat, places[place])),
    make(
      "li",
      { className: "middle" },
      make("strong", {}, make("i", { className: "coin" }), `Pot ${pot}`),
      sidePots && make("small", {}, sidePots),
    ),
    make("li", { className: "bid" }, standing),
  );
}

export const newsPanel = () =>
  make("section", {
    id: "news",
    tabIndex: 0,
    "aria-label": "The last lines",
    "aria-live": "polite",
  });

export const movesPanel = () => make("fieldset", { id: "pad", "aria-label": "Moves" });

/** @param {HTMLElement} news */
export function drawCardsIn(news) {
  withCards(news);
  for (const list of news.querySelectorAll(".lines")) withCards(list, { line: true });
}
