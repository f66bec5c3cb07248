// The scorer's table: the hand as it stands, what the last tap did, and the moves on offer.
import { built, button, classes, fill, icon, knowNames, make } from "./dom.js";
import { setBar } from "./frame.js";
import { flag } from "./hand.js";
import { showGuide } from "./learn.js";
import { link, sentences, tool, trouble } from "./parts.js";
import { askFor, offerButtons, useShortNames, withShortNames } from "./pickers.js";
import { cloth, drawCardsIn, movesPanel, newsPanel } from "./seats.js";
import { closeSheet, confirm, openSheet, sheetIsOpen } from "./sheet.js";
import { askAboutThePot, askForTotals, eveningMenu, otherLines } from "./table_menus.js";
import { Taps } from "./taps.js";

/** @import { Button, ScorerScreen, Tap } from "./routes.js" */
/** @import { Answer, Request } from "./taps.js" */

const MOST_MOVES = 6;

export class Scorer {
  /** @type {ScorerScreen} */
  screen;
  /** @type {string[]} */
  warnings = [];
  /** @type {string[]} */
  said = [];
  drawnNews = ""; // What the news last showed, so that it is not drawn again under a finger.
  taps = new Taps((answer, tap) => this.answered(answer, tap));
  cloth = make("div", { id: "cloth" });
  news = newsPanel();
  pad = movesPanel();
  undo = button([icon("undo"), "Undo"], () => this.sendLine("undo"), { id: "undo" });
  menu = tool("menu", "The evening", () => eveningMenu(this));
  footer = make(
    "fieldset",
    { id: "always", "aria-label": "More moves" },
    this.undo,
    button("I missed some", () => askForTotals(this)),
    button("Other…", () => otherLines(this)),
  );
  element = make("div", { className: "scorer" }, this.cloth, this.news, this.pad, this.footer);

  /**
   * @param {ScorerScreen} screen
   * @param {(before: ScorerScreen) => void} onScreen Called after each new screen.
   */
  constructor(screen, onScreen) {
    this.screen = screen;
    this.onScreen = onScreen;
    this.draw();
    this.taps.resume();
  }

  /**
   * Shows a new screen. If the table has not moved on, a sheet that is open stays so.
   * @param {ScorerScreen} screen
   */
  show(screen) {
    const before = this.screen;
    if (screen.run === before.run && Number(screen.serial) < Number(before.serial)) return;
    this.screen = screen;
    if (screen.version !== before.version) {
      this.warnings = this.said = [];
      if (this.element.isConnected && !this.taps.waiting) closeSheet();
    }
    if (JSON.stringify({ ...screen, serial: 0 }) !== JSON.stringify({ ...before, serial: 0 }))
      this.draw();
    this.onScreen(before);
  }

  /** @type {(answer?: Answer, tap?: Tap) => void} */
  answered(answer, tap) {
    if (answer?.screen) this.show(answer.screen);
    if (answer && tap) {
      // An error in what was typed is shown beside it, by its form.
      const staysInItsForm =
        answer.error && !answer.held && (tap.line === undefined || this.isTyping(tap));
      this.warnings = [
        ...(answer.error && !staysInItsForm ? [answer.error] : []),
        ...(answer.warnings ?? []),
      ];
      this.said = answer.said ?? [];
      if (!staysInItsForm && this.element.isConnected) closeSheet();
    }
    this.drawNews();
  }

  /** @param {Tap} tap */
  isTyping(tap) {
    const typed = [...document.querySelectorAll("dialog form.inline input")];
    const hasText = typed.some((input) => /** @type {HTMLInputElement} */ (input).value);
    return sheetIsOpen() && hasText && tap.version === this.screen.version;
  }

  /**
   * Sends a tap. If it is held, asks whether it was meant.
   * @param {Request} request
   * @returns {Promise<Answer | undefined>}
   */
  async send(request, version = this.screen.version) {
    const answer = await this.taps.send(version, request);
    if (!answer?.held || !request.line) return answer;
    const [last, now] = [this.screen.hand?.lines.at(-1), this.screen.version];
    const words = [
      `Another scorer changed the table just as you tapped.${last ? ` Its last line is now “${last}”.` : ""}`,
      `Your tap would ${request.line === "undo" ? "undo a line" : `add “${request.line}”`}.`,
    ];
    this.warnings = [];
    this.drawNews();
    confirm(
      sentences(words),
      "Do it anyway",
      () => this.sendLine(request.line ?? "", { meant: true }, now),
      "Did you mean that?",
    );
    return { ...answer, error: null };
  }

  /**
   * @param {string} line
   * @param {Request} more
   * @returns {Promise<string | null | undefined>} Why it was not taken.
   */
  async sendLine(line, more = {}, version = this.screen.version) {
    const answer = await this.send({ line, ask_first: true, ...more }, version);
    const { at_once: sequel, version: now } = this.screen;
    if (answer?.preview) {
      const agree = () => this.sendLine(line, { ask_first: false, meant: true }, now);
      confirm(built(answer.preview), "Make this change", agree, "This changes a finished hand");
    } else if (sequel && answer && !answer.error && !answer.held && line !== "undo")
      this.choose(sequel);
    return answer?.error;
  }

  /** @param {Button} offer */
  choose(offer) {
    if (offer.line === "next" && this.screen.unpaid)
      return askAboutThePot(this, "Go on without it", () => this.sendLine("next"));
    return askFor(offer, (line) => this.sendLine(line));
  }

  /** @param {Button[]} offers */
  offers(offers) {
    return offerButtons(offers, (offer) => this.choose(offer));
  }

  /**
   * Gives two rows of buttons. Any further offers go behind "More…".
   * @param {Button[]} offers
   */
  moves(offers) {
    if (offers.length <= MOST_MOVES) return this.offers(offers);
    const shown = this.offers(offers.slice(0, MOST_MOVES - 1));
    shown.append(
      button("More…", () => openSheet("More moves", this.offers(offers.slice(MOST_MOVES - 1)))),
    );
    return shown;
  }

  /** Puts the table's title and tools into the bar at the top, and gives the table. */
  view() {
    const { hand } = this.screen;
    const tools = [
      tool("help", "How to play", () => showGuide(this.screen.hand?.rules)),
      this.menu,
    ];
    setBar(hand?.title ?? "Primero", { occasion: hand?.occasion, tools });
    requestAnimationFrame(() => this.drawNews());
    return this.element;
  }

  draw() {
    const { hand, advice, buttons, outcome } = this.screen;
    if (!hand) return;
    knowNames(hand.seats.map((seat) => seat.name));
    useShortNames(hand.seats);
    this.element.className = classes({ scorer: true, over: outcome });
    const rules = link(hand.rules_in_words, "#rules", "rules");
    fill(this.cloth, cloth(hand), rules);
    fill(
      this.pad,
      !outcome && make("p", { id: "advice" }, withShortNames(advice)),
      this.moves(buttons),
    );
    fill(this.news);
    this.drawnNews = "";
    this.drawNews();
  }

  drawNews() {
    const { hand, findings, outcome, can_undo: canUndo } = this.screen;
    const { busy, overdue } = this.taps;
    this.pad.disabled = this.footer.disabled = this.menu.disabled = busy;
    this.undo.disabled = !canUndo;
    const news = JSON.stringify([overdue, this.warnings, this.said, this.element.isConnected]);
    if (!hand || news === this.drawnNews) return;
    this.drawnNews = news;
    const lines = hand.lines
      .map(withShortNames)
      .map((line, place) =>
        place + 1 < hand.lines.length
          ? make("li", {}, line)
          : make(
              "li",
              { id: "saved" },
              make("span", {}, line),
              make("small", { className: "clean" }, "Saved"),
            ),
      );
    const latest = [
      sentences(this.said, "question"),
      sentences(this.warnings, "flag error"),
      overdue && trouble(`Not saved yet: ${overdue.line ?? "the evening"}`),
    ];
    if (outcome) fill(this.news, latest, built(outcome), findings.map(flag));
    else fill(this.news, make("ol", { className: "lines" }, lines), findings.map(flag), latest);
    drawCardsIn(this.news);
    this.news.scrollTop = outcome ? 0 : this.news.scrollHeight;
  }
}
