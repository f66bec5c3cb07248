// The scorer's table: the hand as it stands, what the last tap did, and the moves on offer.
import { beginForm } from "./begin.js";
import { built, button, fill, make } from "./dom.js";
import { felt } from "./felt.js";
import { flag } from "./hand.js";
import { askFor, typed } from "./pickers.js";
import { Taps } from "./taps.js";

export class Scorer {
  constructor() {
    this.screen = null;
    this.beginning = false;
    this.trouble = [];
    this.taps = new Taps((answer) => this.answered(answer));
    this.table = make("div", { className: "table", tabIndex: 0, role: "group", "aria-label": "The players" });
    this.news = make("section", { id: "news", tabIndex: 0, "aria-label": "The last line", "aria-live": "polite" });
    this.pad = make("fieldset", { id: "pad", "aria-label": "Moves" });
    this.undo = button("Undo", () => this.send({ line: "undo" }), { id: "undo" });
    this.missed = button("I missed some of this", () => this.choose(this.screen.totals), { id: "missed" });
    this.footer = make("fieldset", { className: "controls", "aria-label": "More moves" }, this.undo, this.missed,
      button("Other…", () => this.choosePlayer()), button("Evening…", () => this.eveningMenu()));
    this.element = make("div", { className: "scorer" }, this.table, this.news, this.pad, this.footer);
    this.taps.resume();
  }

  // A screen of the same version leaves a half-made choice alone.
  show(screen) {
    const isOlder = screen.run === this.screen?.run && screen.serial < this.screen.serial;
    if (isOlder) return;
    const moved = screen.version !== this.screen?.version;
    this.screen = screen;
    if (moved) this.trouble = [];
    this.draw(moved);
  }

  answered(answer) {
    if (answer?.screen) {
      this.beginning &&= Boolean(answer.error);
      this.show(answer.screen);
      if (!this.beginning) this.offerMoves();
    }
    if (answer) this.trouble = [answer.error, ...(answer.warnings ?? [])].filter(Boolean);
    if (answer?.receipt) location.hash = `#${new URLSearchParams({ evening: answer.screen.evening, receipt: answer.receipt })}`;
    if (this.screen) this.draw(false);
  }

  send(request) {
    this.taps.send(this.screen.version, request);
  }

  draw(moved) {
    const { hand, last, findings, outcome } = this.screen;
    this.pad.disabled = this.footer.disabled = this.taps.busy;
    this.footer.hidden = !hand;
    fill(this.table, hand && felt(hand, hand.steps, 0));
    fill(
      this.news,
      this.taps.unsent && make("p", { className: "flag error", role: "alert" }, `Not saved yet: ${this.taps.unsent}`),
      this.trouble.map((text) => make("p", { className: "flag error" }, text)),
      last && make("p", { id: "last" }, make("span", { className: "clean" }, "Saved: "), last),
      findings.map(flag),
      outcome && built(outcome),
    );
    if (moved) this.offerMoves();
  }

  offerMoves() {
    const { hand, advice, buttons, at_once: atOnce, stale_evening: isStale } = this.screen;
    this.element.classList.remove("choosing", "beginning");
    if (!hand || isStale || this.beginning) return this.offerToBegin();
    const picker = make("div");
    fill(this.pad, make("p", { id: "advice" }, advice), this.offers(buttons), picker);
    if (atOnce) askFor(atOnce, picker, (line) => this.send({ line }));
  }

  offerToBegin() {
    this.element.classList.add("beginning");
    const goOn = () => {
      this.beginning = this.screen.stale_evening = false;
      this.offerMoves();
    };
    const onBegin = (begin) => {
      this.beginning = true; // So that a refusal leaves the form as it was filled in.
      this.send({ begin });
    };
    fill(this.pad, beginForm(this.screen.usual, onBegin), this.screen.hand && button(`Go on with ${this.screen.hand.id}`, goOn));
  }

  choose(offer) {
    this.element.classList.toggle("choosing", offer.asks.length > 0);
    askFor(offer, this.pad, (line) => this.send({ line }), () => this.offerMoves());
  }

  offers(offers) {
    const buttons = offers.map((offer) => button(offer.label, () => this.choose(offer), { className: offer.main ? "main" : "" }));
    return make("div", { className: "grid" }, buttons);
  }

  menu(title, ...children) {
    this.element.classList.remove("beginning");
    this.element.classList.add("choosing");
    const heading = make("p", { className: "field asking" }, make("strong", {}, title), button("Cancel", () => this.offerMoves()));
    fill(this.pad, heading, children);
  }

  // Whatever really happened can be entered, legal or not.
  choosePlayer() {
    const { hand, any_line: anyLine, table_lines: tableLines } = this.screen;
    const verbsOf = ({ name }) => this.menu(name, this.offers(anyLine.map((offer) => ({ ...offer, line: `${name} ${offer.line}` }))));
    const players = make("div", { className: "grid" }, hand.players.map((player) => button(player.name, () => verbsOf(player), { className: "main" })));
    this.menu("Whose line?", players, this.offers(tableLines), typed("Or type any line", (line) => this.send({ line }), { autocapitalize: "off" }));
  }

  eveningMenu() {
    const begin = () => {
      this.beginning = true;
      this.offerMoves();
    };
    const { evening, hand, between_hands: betweenHands } = this.screen;
    const link = (label, href) => make("a", { className: "button", href }, label);
    this.menu("The evening", this.offers(betweenHands), make(
      "div",
      { className: "grid" },
      hand.ref > 0 && link("Mend this hand", `#hand=${hand.ref}&step=${Number.MAX_SAFE_INTEGER}`),
      evening && link("Results and earlier hands", `#evening=${evening}`),
      evening && button("End the evening", () => this.send({ end: true })),
      button("Begin another evening", begin),
    ));
  }
}
