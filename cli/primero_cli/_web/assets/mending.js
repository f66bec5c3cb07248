// What the scorer can do with a logged hand: try another line, rule on it, or put it right.
import { inWords } from "./answers.js";
import { ask } from "./api.js";
import { withCards } from "./cards.js";
import { built, button, fill, make } from "./dom.js";
import { LOOSE, confirm, field, form, submit, told, typed } from "./forms.js";
import { askFor, offerButtons } from "./pickers.js";

// Shows what a correction would change, and then makes it. `onDone` is given the answer.
export async function correct(request, area, onDone) {
  const { ref, revision, change } = request;
  const makeIt = async () => onDone(await ask("correct", {}, { ref, revision, change }));
  const answer = await ask("correct", {}, { ref, revision, change, preview: true });
  if (!answer.html) return answer.said;
  confirm(area, withCards(built(answer.html)), "Make this change", makeIt);
}

// What a change did, with the ways to undo it or to follow it up.
export function notice(answer, onDone) {
  const area = make("div");
  const take = async ({ ref, revision, change, preview, act }) => {
    try {
      if (act) onDone(await act());
      else if (preview) await correct({ ref, revision, change }, area, onDone);
      else onDone({ ...(await ask("correct", {}, { ref, revision, change })), offers: [] });
    } catch (error) {
      fill(area, make("p", { className: "error" }, inWords(error)));
    }
  };
  const takingBack = answer.payments ? [{ label: "Undo", act: () => ask("take-back", {}, { ids: answer.payments }) }] : [];
  const offers = [...takingBack, ...(answer.offers ?? [])].map((offer) => button(offer.label, () => take(offer)));
  return withCards(make("div", { className: "notice", role: "status" }, told(answer), make("div", { className: "grid" }, offers), area));
}

function tryForm(hand, wanted, stepNow) {
  const go = async (line) => {
    const from = wanted.has("try") ? Math.min(Number(wanted.get("from")), stepNow()) : stepNow();
    const lines = [...hand.lines.slice(from, stepNow()), line].map((one) => ["try", one]);
    await ask("hand", [["ref", hand.ref], ["from", from], ...lines]); // So that an error stays beside the field.
    location.hash = `#${new URLSearchParams([["hand", hand.ref], ["step", Number.MAX_SAFE_INTEGER], ["from", from], ...lines])}`;
  };
  const back = make("a", { className: "button", href: `#hand=${hand.ref}&step=${wanted.get("from")}` }, "Back to the real hand");
  return [typed("What if this came next?", go, LOOSE, "Try"), wanted.has("try") && back];
}

class Corrections {
  constructor(hand, stepNow, onDone) {
    Object.assign(this, { hand, stepNow, onDone });
  }

  // A folded section with a place for its previews. `contents` is given `change` and `tap`.
  section(title, open, contents) {
    const area = make("div");
    const change = (words) => correct({ ...this.hand, change: words }, area, this.onDone);
    const tap = async (words) => {
      const why = await change(words).catch(inWords);
      if (why) fill(area, make("p", { className: "error", role: "alert" }, why));
    };
    return make("details", { open }, make("summary", {}, title), make("div", { className: "form" }, contents(change, tap, area), area));
  }

  lines() {
    const { hand, stepNow } = this;
    const element = this.section("Put it right", hand.owing || !hand.firm || hand.mends > 0, (change, tap, area) => [
      hand.offers.map((words, place) => withCards(button(words, () => tap(`mend ${place + 1}`), { className: "mend" }))),
      button(hand.totals.label, () => askFor(hand.totals, area, tap, () => fill(area)), { className: hand.firm ? "" : "main" }),
      hand.side_pot && button(hand.side_pot.label, () => askFor(hand.side_pot, area, tap, () => fill(area)), { className: "main" }),
      hand.owing && button("The debts are paid…", () => tap("settle")),
      typed("What this step should be", (line) => change(`${stepNow()} ${line}`), LOOSE, "Change"),
      typed("A line lost after this step", (line) => change(`after ${stepNow()} ${line}`), LOOSE, "Add"),
      button("Strike out this step…", () => tap(`${stepNow()} drop`)),
    ]);
    return Object.assign(element, { id: "mending" });
  }

  rulings() {
    return this.section("Object or rule", false, (_, tap, area) =>
      offerButtons(this.hand.rulings, (offer) => askFor(offer, area, tap, () => fill(area))));
  }

  headers() {
    const labels = { Game: "Club or game", Date: "Date", Players: "Seating", Dealer: "Dealer", Rules: "Rules", Carried: "Carried in", Money: "Played with" };
    const choices = { Dealer: this.hand.players.map((player) => player.name), Money: [["", "not said"], "counters", "coins"] };
    const one = (change) => ([name, value]) =>
      form("field", (values) => change(`${name}: ${values[name]}`), field(labels[name], name, { value, ...(name === "Date" && { type: "date" }) }, choices[name]), make("button", { "aria-label": `Change ${labels[name].toLowerCase()}` }, "Change"));
    return this.section("Date, seating, rules and voiding", false, (change, tap) => [Object.entries(this.hand.header).map(one(change)), button("Void this hand…", () => tap("void"))]);
  }

  versions() {
    const { versions } = this.hand;
    const one = (tap) => ({ time, what, html }, place) => make("div", { className: "version" },
      make("strong", {}, `${place + 1}. ${what}`), " ", make("small", {}, new Date(time).toLocaleString()), withCards(built(html)),
      place + 1 < versions.length && button(`Go back to version ${place + 1}…`, () => tap(`revert ${place + 1}`)));
    return this.section(`Versions (${versions.length})`, false, (_, tap) => versions.map(one(tap)));
  }

  comparison() {
    const text = make("textarea", { rows: 5, required: true, "aria-label": "The other account", ...LOOSE });
    return this.section("Compare with another account", false, (_, __, area) => {
      const compare = async () => fill(area, withCards(built((await ask("compare", { ref: this.hand.ref }, new Blob([text.value]))).html)));
      return form("form", compare, text, submit("Compare"));
    });
  }
}

export function handTools(hand, wanted, stepNow, onDone) {
  const of = new Corrections(hand, stepNow, onDone);
  const sections = wanted.has("try") ? [] : [of.lines(), of.rulings(), of.headers(), of.versions(), of.comparison()];
  return make("div", { className: "form tools" }, sections, tryForm(hand, wanted, stepNow));
}
