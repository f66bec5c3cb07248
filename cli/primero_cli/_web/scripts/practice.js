// Practice against the computer, at the scorer's table. The browser keeps it, and no log does.
import { ask, inWords } from "./api.js";
import { goTo } from "./app.js";
import { card, cardName } from "./cards.js";
import { built, button, classes, fill, make, remembered } from "./dom.js";
import { setBar } from "./frame.js";
import { showGuide } from "./learn.js";
import { link, tool, trouble, under } from "./parts.js";
import { askFor, offerButtons, useShortNames } from "./pickers.js";
import { cloth, drawCardsIn, movesPanel, newsPanel } from "./seats.js";
import { closeSheet, sheetIsOpen } from "./sheet.js";

/** @import { Changing, PracticeScreen, PracticeWanted } from "./routes.js" */

const [LEISURELY_TURN, BRISK_TURN] = [1500, 900]; // In milliseconds.

export const keptSitting = () => remembered("practice") || null;
const taught = () => (remembered("taught") ?? "").split(",");

/**
 * Asks for the next moment of the practice, and remembers it.
 * @param {Partial<PracticeWanted> & Pick<PracticeWanted, "do">} wanted
 */
export async function practise(wanted) {
  const isGuided = remembered("guided") !== "no";
  const screen = await ask("practise", {}, { sitting: keptSitting(), taught: taught(), ...wanted });
  remembered("practice", screen.sitting);
  return isGuided ? screen : { ...screen, lessons: {} };
}

/** @type {(wanted: Partial<PracticeWanted>) => Promise<void>} */
export async function tryAgain(wanted) {
  await practise({ do: "try again", ...wanted });
  goTo("#practice");
}

export class PracticeTable {
  cloth = make("div", { id: "cloth" });
  news = newsPanel();
  pad = movesPanel();
  footer = make("div", { id: "always" });
  element = make(
    "div",
    { className: "scorer practice" },
    this.cloth,
    this.news,
    this.pad,
    this.footer,
  );
  /** @type {Set<string>} The cards that have been tapped, to be changed. */
  picked = new Set();
  timer = 0;
  error = "";

  /** @param {PracticeScreen} screen */
  constructor(screen) {
    this.screen = screen;
    useShortNames([]);
    this.draw();
  }

  /** @type {(wanted: Parameters<typeof practise>[0]) => Promise<void>} */
  async send(wanted) {
    if (this.pad.disabled) return;
    this.pad.disabled = true;
    try {
      this.screen = await practise({ sitting: this.screen.sitting, ...wanted });
      [this.picked, this.error] = [new Set(this.screen.picked), ""];
    } catch (error) {
      this.error = inWords(error);
    } finally {
      this.pad.disabled = false;
    }
    if (!this.element.isConnected) return;
    if (wanted.do === "line") closeSheet();
    this.draw();
  }

  draw() {
    const { table, waits_for: waitsFor, score, comment, hint, result, lessons } = this.screen;
    const [lesson] = Object.entries(lessons);
    const tools = tool("help", "How to play", () => showGuide(table.rules));
    setBar("Practice", { ...under("Learn", "#learn"), occasion: score, tools });
    fill(this.cloth, cloth(table));
    const lines = table.lines.map((line) => make("li", {}, line));
    fill(
      this.news,
      result ? built(result) : make("ol", { className: "lines" }, lines),
      !hint && comment && make("p", { className: "comment" }, comment),
      hint && make("p", { className: "question" }, hint),
      this.error && trouble(this.error),
    );
    drawCardsIn(this.news);
    fill(
      this.pad,
      waitsFor !== "nobody" && this.ownCards(!lesson),
      lesson ? this.teach(lesson) : this.moves(),
    );
    fill(
      this.footer,
      button("Hint", () => this.send({ do: "hint" }), { disabled: waitsFor !== "you" }),
      button("New practice…", () => goTo("#practice=new")),
    );
    requestAnimationFrame(() => (this.news.scrollTop = result ? 0 : this.news.scrollHeight));
    clearTimeout(this.timer);
    if (waitsFor === "computer" && !lesson && !this.error) this.letTheComputerPlay();
  }

  letTheComputerPlay() {
    const play = () =>
      this.element.isConnected &&
      (sheetIsOpen() ? this.letTheComputerPlay() : this.send({ do: "computer" }));
    this.timer = setTimeout(play, this.screen.table.seats.length > 4 ? BRISK_TURN : LEISURELY_TURN);
  }

  /** @param {[string, string]} lesson */
  teach([topic, words]) {
    const goOn = () => {
      remembered("taught", [...taught(), topic].join(","));
      delete this.screen.lessons[topic];
      this.draw();
    };
    return make(
      "div",
      { className: "stack lesson" },
      make("p", { role: "status" }, words),
      button("Go on", goOn, { className: "main" }),
    );
  }

  /** @param {boolean} mayPick */
  ownCards(mayPick) {
    const { cards, holds, changing } = this.screen;
    /** @param {string} one */
    const toggle = (one) => {
      if (!this.picked.delete(one)) this.picked.add(one);
      this.draw();
      /** @type {HTMLElement | null} */ (this.pad.querySelector(`[value="${one}"]`))?.focus();
    };
    const each = cards.map((one) =>
      button(card(one), () => toggle(one), {
        value: one,
        disabled: !(changing && mayPick),
        "aria-label": cardName(one),
        "aria-pressed": `${this.picked.has(one)}`,
      }),
    );
    return make("div", { className: "own" }, each, holds && make("strong", {}, holds));
  }

  /** @param {Changing} changing */
  changeButton({ line, least, most, hint }) {
    const count = this.picked.size;
    const fits = least <= count && count <= most;
    const range = least === most ? least : `${least} ${most - least > 1 ? "to" : "or"} ${most}`;
    const label = fits
      ? `Change ${count} card${count > 1 ? "s" : ""}`
      : `Tap ${range} cards to change`;
    return button(
      [make("span", {}, label), " ", make("small", {}, hint)],
      () => this.send({ do: "line", line: `${line} ${[...this.picked].join(" ")}` }),
      { disabled: !fits, className: classes({ main: fits }) },
    );
  }

  moves() {
    const { waits_for: waitsFor, buttons, changing, may_let_go: mayLetGo, table } = this.screen;
    if (waitsFor === "nobody")
      return make(
        "div",
        { className: "grid" },
        button("Next hand", () => this.send({ do: "next hand" })),
        link("Replay and review", "#practice=replay", "main"),
      );
    if (waitsFor === "computer") {
      if (this.error) return button("Go on", () => this.send({ do: "computer" }));
      return make(
        "p",
        { id: "advice" },
        `${table.seats.find((seat) => seat.to_act)?.short} is thinking…`,
      );
    }
    const offers = offerButtons(buttons, (offer) =>
      askFor(offer, (line) => this.send({ do: "line", line })),
    );
    if (changing) offers.prepend(this.changeButton(changing));
    if (mayLetGo) offers.append(button("Go on without", () => this.send({ do: "let go" })));
    return offers;
  }
}
