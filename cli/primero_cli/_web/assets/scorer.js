// The scorer's table: the hand as it stands, what the last tap did, and the moves on offer.
import { beginForm } from "./begin.js";
import { withCards } from "./cards.js";
import { built, button, fill, knowNames, make } from "./dom.js";
import { felt } from "./felt.js";
import { LOOSE, confirm, sentences, typed } from "./forms.js";
import { flag } from "./hand.js";
import { askFor, offerButtons } from "./pickers.js";
import { Taps } from "./taps.js";

// For so long after another phone has moved the table, a tap on a button that both screens have
// was meant for the screen before.
const MILLISECONDS_TO_NOTICE = 1200;

export class Scorer {
  // `welcome` gives what to show above the form that begins an evening.
  constructor(welcome = () => null) {
    this.welcome = welcome;
    this.overtaken = this.tapped = null;
    this.tappedAt = 0;
    this.said = [];
    this.screen = null;
    this.beginning = false;
    this.trouble = [];
    this.taps = new Taps((answer) => this.answered(answer));
    this.table = make("div", { className: "table", tabIndex: 0, role: "group", "aria-label": "The players" });
    this.news = make("section", { id: "news", tabIndex: 0, "aria-label": "The last line", "aria-live": "polite" });
    this.pad = make("fieldset", { id: "pad", "aria-label": "Moves" });
    this.undo = button("Undo", () => this.send({ line: "undo" }), { id: "undo" });
    this.missed = button("I missed some of this", () => this.askForTotals(), { id: "missed" });
    this.footer = make("fieldset", { className: "controls", "aria-label": "More moves" }, this.undo, this.missed,
      button("Other…", () => this.choosePlayer()), button("Evening…", () => this.eveningMenu()));
    this.element = make("div", { className: "scorer" }, this.table, this.news, this.pad, this.footer);
    this.taps.resume();
  }

  // A screen of the same version leaves a half-made choice alone.
  show(screen) {
    const isOlder = this.screen && screen.run === this.screen.run && screen.serial < this.screen.serial;
    if (isOlder) return;
    const moved = screen.version !== this.screen?.version;
    const byAnother = moved && this.screen?.hand && screen.last !== this.screen.last && !this.taps.waiting && this.element.isConnected;
    if (moved) this.overtaken = byAnother ? { ...this.screen, until: Date.now() + MILLISECONDS_TO_NOTICE } : null;
    this.screen = screen;
    if (moved) this.trouble = this.said = [];
    this.draw(moved);
  }

  answered(answer) {
    const isTyping = answer?.error && this.pad.querySelector("form input:not([type=checkbox])")?.value && answer.screen?.version === this.screen.version;
    if (answer?.screen) {
      this.beginning &&= Boolean(answer.error);
      this.show(answer.screen);
      this.overtaken = null;
      if (!this.beginning && !isTyping) this.offerMoves();
    }
    if (answer) this.trouble = [!isTyping && answer.error, ...(answer.warnings ?? [])].filter(Boolean);
    if (answer) this.said = answer.said ?? [];
    if (answer?.receipt) location.hash = `#${new URLSearchParams({ evening: answer.screen.evening, receipt: answer.receipt })}`;
    if (this.screen) this.draw(false);
  }

  // Gives the answer, so that a form can show an error beside what was typed.
  send(request, asked = false) {
    const leaves = request.end || /^n(ext)?$/i.test(request.line ?? "");
    if (leaves && this.screen.unpaid && !asked) return this.askAboutThePot(request);
    const isLate = this.tappedAt < this.overtaken?.until && this.overtaken.buttons.some((one) => one.label === this.tapped);
    this.tapped = null;
    return this.taps.send(isLate ? this.overtaken.version : this.screen.version, request);
  }

  async sendLine(line) {
    const answer = await this.send({ line, ask_first: true });
    if (answer?.preview) this.askToAgree(line, answer);
    return answer?.error;
  }

  askToAgree(line, { preview, screen }) {
    const area = make("div");
    this.menu("This changes a finished hand", area);
    const agree = async () => (await this.taps.send(screen.version, { line }))?.error;
    confirm(area, withCards(built(preview)), "Make this change", agree, () => this.offerMoves());
  }

  askForTotals() {
    const forThisHand = () => this.choose(this.screen.totals);
    if (!this.screen.outcome) return forThisHand();
    const forTheNext = async () => {
      const answer = await this.send({ line: "next" });
      if (answer && !answer.error) this.choose(this.screen.totals);
    };
    const choices = [button("The next hand", forTheNext, { className: "main" }), button("This hand, which is paid out", forThisHand)];
    this.menu("Of which hand did you miss some?", make("div", { className: "grid" }, choices));
  }

  askAboutThePot(request) {
    const why = "Nobody has taken this hand's pot, so it would count in no result.";
    const totals = button("Say what each put in, and who won", () => this.choose(this.screen.totals), { className: "main" });
    const anyway = button(request.end ? "End without it" : "Go on without it", () => this.send(request, true));
    this.menu("The pot is not paid out", make("p", {}, why), make("div", { className: "grid" }, totals, anyway));
  }

  draw(moved) {
    const { hand, last_with_suits: last, findings, outcome, purses } = this.screen;
    knowNames(hand?.players.map((player) => player.name) ?? []);
    this.pad.disabled = this.footer.disabled = this.taps.busy;
    this.footer.hidden = !hand;
    fill(this.table, hand && felt(hand, hand.steps, 0));
    fill(
      this.news,
      this.taps.unsent && make("p", { className: "flag error", role: "alert" }, `Not saved yet: ${this.taps.unsent}`),
      sentences(this.trouble, "flag error"),
      sentences(this.said, "question"),
      last && make("p", { id: "last" }, make("span", { className: "clean" }, "Saved: "), last),
      make("div", { className: "found" }, findings.map(flag)),
      outcome && built(outcome),
      purses && make("p", { id: "purses", className: "quiet" }, `Purses: ${purses}.`),
    );
    withCards(this.news);
    if (moved) this.offerMoves();
    const turn = this.table.querySelector(".turn");
    if (turn) this.table.scrollTop = turn.offsetTop + (turn.offsetHeight - this.table.clientHeight) / 2;
  }

  offerMoves() {
    const { hand, advice, buttons, at_once: atOnce, stale_evening: isStale } = this.screen;
    this.element.classList.remove("choosing", "beginning");
    if (!hand || isStale || this.beginning) return this.offerToBegin();
    const picker = make("div");
    this.element.classList.toggle("choosing", Boolean(atOnce));
    fill(this.pad, !atOnce && make("p", { id: "advice" }, advice), this.offers(buttons), picker);
    if (atOnce) askFor(atOnce, picker, (line) => this.sendLine(line));
  }

  offerToBegin() {
    this.element.classList.add("beginning");
    const goOn = () => {
      this.beginning = this.screen.stale_evening = false;
      this.offerMoves();
    };
    const onBegin = (begin) => {
      this.beginning = true; // So that a refusal leaves the form as it was filled in.
      return this.send({ begin });
    };
    const { hand } = this.screen;
    fill(this.pad, this.welcome(), beginForm(this.screen, onBegin), hand && button(`Go on with ${hand.occasion ?? hand.title}`, goOn));
  }

  choose(offer) {
    [this.tapped, this.tappedAt] = [offer.asks.length ? null : offer.label, Date.now()];
    this.element.classList.toggle("choosing", offer.asks.length > 0);
    askFor(offer, this.pad, (line) => this.sendLine(line), () => this.offerMoves());
  }

  offers(offers) {
    return offerButtons(offers, (offer) => this.choose(offer));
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
    this.menu("Whose line?", players, this.offers(tableLines), typed("Or type any line", (line) => this.sendLine(line), LOOSE));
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
      hand.ref > 0 && link("Mend this hand", `#hand=${hand.ref}${this.screen.findings.length ? "" : `&step=${Number.MAX_SAFE_INTEGER}`}`),
      evening && link("Results and earlier hands", `#evening=${evening}`),
      evening && button("End the evening", () => this.send({ end: true })),
      button("Begin another evening", begin),
    ));
  }
}
