// The first screen, while no evening is being played.
import { ask } from "./api.js";
import { goTo } from "./app.js";
import { card } from "./cards.js";
import { fill, make } from "./dom.js";
import { action } from "./forms.js";
import { eveningRows } from "./hands.js";
import { addressOf, link, panel, row, rows, titled } from "./parts.js";

/** @import { Content } from "./dom.js" */
/** @import { Drawing } from "./parts.js" */
/** @import { Device } from "./places.js" */
/** @import { Home } from "./routes.js" */
/** @import { Scorer } from "./table.js" */

const A_PRIMERO = ["7h", "6c", "As", "5d"];

/** @param {Scorer} scorer */
function invitation(scorer) {
  const { hand, evening_is: eveningIs, usual, unpaid } = scorer.screen;
  const goOn = async () => (await scorer.send({ go_on: true }))?.error ?? goTo("#");
  const today = new Date(`${usual.date}T12:00`).toLocaleDateString("en-GB", {
    weekday: "long",
    day: "numeric",
    month: "long",
  });
  const last = hand?.occasion ?? "the last evening";
  return make(
    "section",
    { className: "hero wide" },
    make(
      "div",
      { className: "fan", "aria-hidden": "true" },
      A_PRIMERO.map((one) => card(one)),
    ),
    make("h2", {}, today),
    eveningIs === "old" &&
      make(
        "p",
        {},
        `The table was left at ${last}${unpaid ? ", in the middle of a hand" : ""}. Is this a new evening?`,
      ),
    link(eveningIs === "old" ? "Begin today's evening" : "Keep score", "#begin", "gilt"),
    hand &&
      action(eveningIs === "old" ? "No, go on with that one" : `Go on with ${last}`, goOn, "bare"),
  );
}

/** @param {Home} home */
function leaders({ period, leaders: first }) {
  const each = first.map(({ place, name, result }) => {
    const looks = result.startsWith("+") ? "gain" : result.startsWith("-") ? "loss" : "";
    const words = [
      make("span", {}, `${place}. ${name}`),
      " ",
      make("strong", { className: looks }, result),
    ];
    return make("a", { href: addressOf({ who: name }) }, words);
  });
  return (
    first.length > 0 && panel(`Who leads ${period}`, make("div", { className: "podium" }, each))
  );
}

/** @param {Home} home */
function debts({ to_pay: toPay, more_to_pay: more, questions }) {
  const open =
    questions > 0 &&
    `${questions} ${questions > 1 ? "things need" : "thing needs"} an answer first`;
  const nothing = questions ? "Nothing is firmly owed." : "Everyone is square.";
  return panel(
    "Who owes",
    make(
      "ul",
      { className: "debts" },
      (toPay.length ? toPay : [nothing]).map((line) => make("li", {}, line)),
    ),
    rows(row(more ? `And ${more} more, in the accounts` : "The accounts", open, "#accounts")),
  );
}

/** @type {(home: Home, device: Device) => Content} */
function theClub(home, device) {
  if (!home.evenings.length) {
    return panel(
      "New here?",
      rows(
        row("Practise", "Learn the game by playing against the computer", "#practice"),
        row("Take in a backup", "From another phone, or from the club", "#merge"),
      ),
    );
  }
  return [
    home.only_here && device.sending?.(home.only_here),
    leaders(home),
    debts(home),
    panel("The last evenings", eveningRows(home.evenings)),
  ];
}

/**
 * Shows the way to the table at once, since the books may take a moment on a phone.
 * @type {(scorer: Scorer, device: Device) => Promise<Drawing>}
 */
export async function homeView(scorer, device) {
  const club = make("div", { className: "through" });
  ask("home").then(
    (home) => fill(club, theClub(home, device)),
    () => {}, // The banner says that the server is lost, and the view is drawn again on its return.
  );
  return titled("Primero", {}, invitation(scorer), device.risk?.(), club);
}
