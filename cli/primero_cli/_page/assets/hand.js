// The view of one hand: the table, the step's words and the buttons, with the rest below them.
import { chancesChart } from "./chances.js";
import { built, button, fill, make } from "./dom.js";
import { felt, seatsAt } from "./felt.js";

const MILLISECONDS_A_STEP = 1800;
const FEW_PLAYERS = 5; // They leave room to see that more follows the buttons.

export function flag(finding) {
  return make("p", { className: `flag ${finding.severity}` }, make("strong", {}, `${finding.code}: `), finding.message);
}

// `options` may give `step`, `viewer`, `onMove(step, viewer)`, `onNoMoreFindings()`, an `extra` element,
// and the `words` of an earlier view, which a screen reader is already following.
export class HandView {
  constructor(hand, options = {}) {
    this.hand = hand;
    this.options = options;
    this.viewer = hand.views?.[options.viewer] ? options.viewer : "";
    this.timer = null;
    this.parts = Object.fromEntries(["table", "chart"].map((name) => [name, make("div", { className: name })]));
    this.words = options.words ?? make("section", { id: "words", tabIndex: 0, "aria-label": "This step", "aria-live": "polite", "aria-atomic": "true" });
    this.list = make("ol", { id: "steps", start: 0 });
    this.result = make("details", { id: "result" }, make("summary", {}, "The result"), built(hand.verdict));
    this.position = make("span", { id: "position" });
    this.step = 0;
    this.element = this.build();
    this.listSteps();
    this.go(options.step);
  }

  // A viewer's steps keep only the money and the turn from the record's own.
  chooseSteps() {
    const glimpses = this.hand.views?.[this.viewer];
    const cards = {};
    const asSeen = ({ pot, standing, turn }, number) => {
      Object.assign(cards, glimpses[number].cards);
      const seats = seatsAt(this.hand.steps, number).map(([, holds, money, folded], place) =>
        [cards[place][0], folded ? holds : cards[place][1], money, folded]);
      const comment = `This is all that ${this.hand.players[this.viewer - 1].name} could see.`;
      return { text: glimpses[number].text, comment, pot, standing, turn, seats };
    };
    this.steps = glimpses ? this.hand.steps.map(asSeen) : this.hand.steps;
  }

  get last() {
    return this.steps.length - 1;
  }

  build() {
    const control = (id, face, label, action) => button(face, action, { id, title: label, "aria-label": label });
    const stepBy = (change) => () => this.jump(this.step + change);
    this.buttons = {
      first: control("first", "«", "First step", () => this.jump(0)),
      back: control("back", "‹", "Step back", stepBy(-1)),
      forward: control("forward", "›", "Next step", stepBy(1)),
      last: control("last", "»", "Last step", () => this.jump(this.last)),
    };
    this.play = button("Play", () => this.togglePlay(), { id: "play" });
    const { first, back, forward, last } = this.buttons;
    const hasFindings = this.hand.steps.some((step) => step.flags);
    const finding = hasFindings && control("finding", "⚑", "Next finding", () => this.nextFinding());
    const controls = make("nav", { className: "controls", "aria-label": "Steps" }, first, back, this.position, forward, last, this.play, finding);
    const more = make(
      "div",
      { className: "more" },
      this.options.extra,
      make("details", { id: "key" }, make("summary", {}, "Key: types, points and percentages"), built(this.hand.key)),
      this.hand.verdict && this.result,
      this.viewpoints(),
      make("details", {}, make("summary", {}, "All the steps"), this.list),
      this.parts.chart,
      make("p", { className: "quiet" }, this.hand.about),
      make("p", { className: "quiet keys" }, "Keys: ← → step · Home, End · f finding · a play · n, p hand"),
    );
    const size = this.hand.players.length <= FEW_PLAYERS ? "few" : "";
    return make("div", {}, make("div", { className: `stage ${size}` }, this.parts.table, this.words, controls), more);
  }

  viewpoints() {
    if (!this.hand.views) return null;
    const names = ["the record has it", ...this.hand.players.map((player) => `${player.name} saw it`)];
    const choices = names.map((name, place) => new Option(name, place || ""));
    const select = make("select", { id: "viewer", onchange: () => this.seeAs(select.value) }, choices);
    select.value = this.viewer;
    return make("label", { className: "field" }, "See it as", select);
  }

  seeAs(viewer) {
    this.viewer = viewer;
    this.listSteps();
    this.go(this.step);
  }

  listSteps() {
    this.chooseSteps();
    const item = (step, number) =>
      button(step.text, () => { this.jump(number); scrollTo(0, 0); }, { className: step.flags?.[0].severity ?? "" });
    fill(this.list, this.steps.map((step, number) => make("li", {}, item(step, number))));
  }

  go(wanted) {
    this.step = Math.max(0, Math.min(Math.trunc(wanted) || 0, this.last));
    fill(this.parts.table, felt(this.hand, this.steps, this.step));
    fill(this.parts.chart, chancesChart(this.hand, this.steps, this.step));
    fill(this.words, this.said(this.steps[this.step]));
    this.words.scrollTop = 0;
    this.position.textContent = `${this.step} / ${this.last}`;
    const idle = { first: !this.step, back: !this.step, forward: this.step === this.last, last: this.step === this.last };
    for (const [name, off] of Object.entries(idle)) this.buttons[name].setAttribute("aria-disabled", off);
    if (this.step === this.last) this.result.open = true;
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.list.children[this.step].firstChild.setAttribute("aria-current", "step");
    this.options.onMove?.(this.step, this.viewer);
  }

  // A finding comes with who pays whom, and with any slip that would explain it.
  said(step) {
    const money = !this.viewer && (step.flags || this.step === this.last) && this.hand.money;
    const paragraph = (text, properties) => text && make("p", properties, text);
    return [
      make("h2", { id: "text" }, step.text),
      (step.flags ?? []).map(flag),
      step.flags && money && built(money),
      paragraph(step.comment, { id: "comment" }),
      paragraph(step.hint, { className: "quiet" }),
      paragraph(step.result, { className: "result" }),
      !step.flags && money && built(money),
      paragraph(step.review, { className: step.costly ? "costly" : "quiet" }),
      paragraph(step.draw, { className: "quiet" }),
    ];
  }

  jump(step) {
    this.pause();
    this.go(step);
  }

  nextFinding() {
    const marked = this.hand.steps.flatMap((step, number) => (step.flags ? [number] : []));
    const later = marked.find((number) => number > this.step);
    this.pause();
    if (later === undefined && this.options.onNoMoreFindings?.()) return;
    if (marked.length && this.viewer) this.seeAs((this.element.querySelector("#viewer").value = ""));
    if (marked.length) this.go(later ?? marked[0]);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.play.textContent = "Play";
  }

  togglePlay() {
    if (this.timer) return this.pause();
    this.go(this.step < this.last ? this.step + 1 : 0);
    this.timer = setInterval(() => (this.step < this.last ? this.go(this.step + 1) : this.pause()), MILLISECONDS_A_STEP);
    this.play.textContent = "Pause";
  }

  // Whether the key was one of this view's.
  press(key) {
    const actions = {
      Home: () => this.jump(0),
      ArrowLeft: () => this.jump(this.step - 1),
      ArrowRight: () => this.jump(this.step + 1),
      End: () => this.jump(this.last),
      a: () => this.togglePlay(),
      f: () => this.nextFinding(),
    };
    return Object.hasOwn(actions, key) && (actions[key](), true);
  }
}
