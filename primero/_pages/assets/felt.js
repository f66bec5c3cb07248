// The table at one step. The styles seat the players round it, or in a list where room is short.
import { card } from "./cards.js";
import { classes, make } from "./dom.js";

// A seat that has not changed since the step before is left out of the data.
export function seatsAt(steps, number) {
  const latest = (place) => steps.slice(0, number + 1).reverse().find((step) => step.seats[place]).seats[place];
  return steps[number].seats.map((_, place) => latest(place));
}

// Marks as many cards as came at this step: those that its line names, then those not in sight before.
function cardsOf(now, before, came, drawn = "") {
  const bare = (one) => one.replace(/[()]/g, "");
  const cards = now.split(" ");
  const isNew = (one) => !before.split(" ").map(bare).includes(bare(one));
  const likelihood = (one) => (drawn.split(" ").includes(bare(one)) ? 3 : one.includes("?") + isNew(one));
  const likeliest = [...cards.keys()].reverse().sort((one, other) => likelihood(cards[other]) - likelihood(cards[one]));
  return cards.map((one, place) => card(one, likeliest.slice(0, came).includes(place) ? "came" : ""));
}

function seatView(hand, step, place, [cards, holds, money, folded, paid], before, decided, taken) {
  const player = hand.players[place];
  const acts = step.actor === place + 1;
  const won = decided && hand.winners.includes(place);
  const angle = (2 * Math.PI * place) / hand.players.length;
  const chance = !decided && step.chances?.[place];
  const moved = acts && step.coins && !(decided && step.coins < 0) ? make("b", { className: `moved ${step.coins > 0 ? "in" : "out"}` }, step.coins > 0 ? `puts in ${step.coins}` : `takes ${-step.coins}`) : null;
  const properties = {
    className: classes({ seat: true, turn: step.turn === place, acts, folded, won, above: Math.cos(angle) < -0.1 }),
    "--x": -Math.sin(angle).toFixed(3),
    "--y": Math.cos(angle).toFixed(3),
    ...(step.turn === place && { "aria-current": "true" }),
  };
  return make(
    "li",
    properties,
    make("span", { className: "plate" },
      make("span", { className: "name", title: player.name }, make("bdi", {}, player.short)),
      hand.dealer === place && make("abbr", { className: "dealer", title: "Dealer" }, "D"),
      make("small", {}, money)),
    make("span", { className: "cards" }, cardsOf(cards, before?.[0] ?? "", acts ? (step.came ?? 0) : 0, step.drawn)),
    make("span", { className: "holds" },
      holds && make("span", {}, holds),
      decided && hand.awards[place] && make("strong", { className: "badge" }, hand.awards[place].replace(/ (?=\d)/g, "\u00a0")),
      acts && step.left && make("span", { className: "left", role: "group", "aria-label": "Discarded" }, step.left.split(" ").map((one) => card(one))),
      moved),
    chance && make("span", { className: "chance", title: "The chance of holding the best hand" }, chance),
    taken[place] > 0 && make("span", { className: classes({ coins: true, prize: true, moving: acts && step.pays_out }), "aria-hidden": "true" }, make("i", { className: "coin" }), taken[place]),
    !taken && paid > 0 && make("span", { className: classes({ coins: true, moving: moved && step.coins > 0 }), "aria-hidden": "true" }, make("i", { className: "coin" }), paid),
  );
}

function potView(hand, step, decided, taken) {
  const pots = (decided && hand.pots.length ? hand.pots : step.pots) ?? [];
  const row = ([amount, whose], place) => make("li", {}, make("b", {}, `${place ? "Side" : "Main"} pot ${amount}`), ` ${whose}`);
  return make(
    "div",
    { className: classes({ pot: true, grows: step.coins > 0, paid: taken, many: pots.length > 2 }) },
    make("p", {}, !taken && make("i", { className: "coin" }), make("strong", {}, `Pot ${step.pot}`), step.carried && ` (${step.carried} carried)`, taken && " paid out"),
    pots.length > 0 && make("ul", {}, pots.map(row)),
    step.standing && make("p", { className: "standing" }, step.standing),
  );
}

export function felt(hand, steps, number, moving = false) {
  const step = steps[number];
  const decided = hand.resultStep !== null && number >= hand.resultStep && !step.unseen;
  const payouts = steps.slice(0, number + 1).filter((one) => one.pays_out);
  const taken = payouts.length > 0 && hand.players.map((_, place) => payouts.reduce((sum, one) => sum - (one.actor === place + 1 ? (one.coins ?? 0) : 0), 0));
  const before = number ? seatsAt(steps, number - 1) : [];
  const seats = seatsAt(steps, number).map((seat, place) => seatView(hand, step, place, seat, before[place], decided, taken));
  return make(
    "section",
    { className: classes({ felt: true, moving, decided: decided || !step.chances, crowded: seats.length > 6, several: seats.length > 4 }), "aria-label": "The table" },
    potView(hand, step, decided, taken),
    step.chances && !decided && make("span", { className: "is-best" }, "Is best"),
    make("ul", { className: "seats" }, seats),
  );
}
