// The view of one hand: the table, the step's words and the buttons, with the rest below them.
import { suitsInUse, useSuits, withCards } from "./cards.js";
import { chancesChart } from "./chances.js";
import { built, button, classes, copied, fill, icon, knowNames, make } from "./dom.js";
import { felt, seatsAt } from "./felt.js";

const MILLISECONDS_A_STEP = 1800;
const PIXELS_OF_A_SWIPE = 50;

export function flag(finding) {
  return make("p", { className: `flag ${finding.severity}` }, finding.message);
}

function onSwipe(element, action) {
  let start;
  element.addEventListener("touchstart", (event) => (start = event.touches.length === 1 && event.touches[0]), { passive: true });
  element.addEventListener("touchend", ({ changedTouches: [end] }) => {
    const [across, down] = [start.clientX - end.clientX, start.clientY - end.clientY];
    if (Math.abs(across) > Math.max(PIXELS_OF_A_SWIPE, 2 * Math.abs(down))) action(Math.sign(across));
  });
}

// `options` may give `step`, `viewer`, `onMove(step, viewer)`, `link()` to share, `laterFinding` (an address),
// an `extra` element, and the `words` of an earlier view, which a screen reader is already following.
// `review()` fetches the hand with its review, perhaps `reviewsAtOnce` and only of the `own` steps.
// `tryAgain(step)` lets the reader choose anew.
export class HandView {
  constructor(hand, options = {}) {
    knowNames(hand.players.map((player) => player.name));
    this.hand = hand;
    this.options = options;
    this.viewer = hand.views?.[options.viewer] ? options.viewer : "";
    this.timer = null;
    this.parts = Object.fromEntries(["table", "chart"].map((name) => [name, make("div", { className: name })]));
    this.words = options.words ?? make("section", { id: "words", "aria-label": "This step", "aria-live": "polite", "aria-atomic": "true" });
    this.list = make("ol", { id: "steps", start: 0 });
    this.result = make("details", { id: "result" }, make("summary", {}, "The result"), hand.verdict && withCards(built(hand.verdict)));
    this.review = make("section", { id: "review", className: "panel" });
    this.position = make("span", { id: "position" });
    this.step = options.from ?? null;
    this.element = this.build();
    this.listSteps();
    this.go(options.step);
    if (options.reviewsAtOnce) this.fetchTheReview();
  }

  async fetchTheReview() {
    fill(this.review, make("h2", {}, "The review"), make("progress", { "aria-label": "Weighing each choice" }));
    try {
      const { steps } = await this.options.review();
      this.hand = { ...this.hand, steps, reviewed: true };
      this.listSteps();
      const first = steps.findIndex((step, number) => step.costly && this.options.own?.includes(number));
      this.go(first > 0 && this.step === this.last ? first : this.step);
    } catch {
      this.drawTheReview("The review could not be made. Try again.");
    }
  }

  // Lists the costly choices. They tell of the cards, so they wait until they are asked for or reached.
  drawTheReview(trouble) {
    const { review, own } = this.options;
    this.review.hidden = Boolean(this.viewer) || !(this.hand.reviewed || review);
    const heading = make("h2", {}, "The review");
    if (!this.hand.reviewed) return fill(this.review, heading, trouble && make("p", { role: "alert" }, trouble), button("Weigh each choice", () => this.fetchTheReview()));
    const weighed = [...this.steps.keys()].filter((number) => this.steps[number].review && (own?.includes(number) ?? true));
    const costly = weighed.filter((number) => this.steps[number].costly);
    const row = (number) => make("li", {}, button(`${number}. ${this.steps[number].text}`, () => { this.jump(number); scrollTo(0, 0); }));
    const count = weighed.length ? (costly.length ? "These choices cost coins. Tap one to see what was better." : "No choice was costly.") : "No choice can be weighed, since its player's cards are not known.";
    fill(this.review, heading, make("p", {}, count), make("ul", { className: "costly-steps" }, costly.map(row)), make("small", {}, "The rivals in a review are a model of ordinary players. Yours may play otherwise."));
    withCards(this.review);
  }

  tryAgainButton() {
    const { tryAgain, own } = this.options;
    const again = () => tryAgain(this.step).catch((error) => control.replaceWith(make("p", { role: "alert" }, error.message)));
    const control = button("Try again", again, { id: "try-again" });
    return tryAgain && (own?.includes(this.step) ?? true) && control;
  }

  // A viewer's steps keep only the money and the turn from the record's own.
  chooseSteps() {
    const glimpses = this.hand.views?.[this.viewer];
    const cards = {};
    const asSeen = ({ pot, pots, carried, standing, turn, actor, coins, came, left, label }, number) => {
      Object.assign(cards, glimpses[number].cards);
      const seats = seatsAt(this.hand.steps, number).map(([, holds, money, folded, paid], place) =>
        [cards[place][0], folded ? holds : cards[place][1], money, folded, paid]);
      const comment = `This is all that ${this.hand.players[this.viewer - 1].name} could see.`;
      const thrown = `${actor}` === this.viewer ? left : left?.replace(/\S/g, "?");
      return { text: glimpses[number].text, comment, pot, pots, carried, standing, turn, actor, coins, came, left: thrown, label, seats, unseen: true };
    };
    this.steps = glimpses ? this.hand.steps.map(asSeen) : this.hand.steps;
  }

  get last() {
    return this.steps.length - 1;
  }

  build() {
    const control = (id, label, action) => button(icon(id), action, { id, title: label, "aria-label": label });
    const stepBy = (change) => this.jump(this.step + change);
    this.buttons = {
      first: control("first", "First step", () => this.jump(0)),
      back: control("back", "Step back", () => stepBy(-1)),
      forward: control("forward", "Next step", () => stepBy(1)),
      last: control("last", "Last step", () => this.jump(this.last)),
    };
    this.play = control("play", "Play", () => this.togglePlay());
    this.slider = make("input", { type: "range", id: "slider", max: this.hand.steps.length - 1, "aria-label": "Step", oninput: () => this.jump(this.slider.value) });
    this.readOn = button("Read on ↓", () => this.words.scrollIntoView({ block: "start" }), { id: "read-on", hidden: true });
    const { first, back, forward, last } = this.buttons;
    const finding = this.hand.steps.some((step) => step.flags) && control("finding", "Next finding", () => this.nextFinding());
    this.controls = make("nav", { className: "controls stepper", "aria-label": "Steps" }, this.readOn, this.slider, first, back, this.position, forward, last, this.play, finding);
    for (const part of [this.parts.table, ...(this.options.words ? [] : [this.words])]) onSwipe(part, stepBy);
    this.side = make("details", { id: "side", open: matchMedia("(min-width: 60rem)").matches }, make("summary", {}, "All the steps"), this.list);
    const more = make(
      "div",
      { className: "more" },
      this.options.reviewsAtOnce ? [this.review, this.options.extra] : [this.options.extra, this.review],
      this.hand.verdict && this.result,
      make("details", { id: "key" }, make("summary", {}, "Key: hands, points and words"), withCards(built(this.hand.key))),
      this.parts.chart,
      make("div", { className: "settings" }, this.viewpoints(), this.suitChooser(), this.shareButton()),
      make("p", { className: "quiet wide" }, this.hand.about),
      make("p", { className: "quiet keys wide" }, "Keys: ← → step · Home, End · f finding · a play · n, p hand"),
    );
    return make("div", { className: "replay" }, make("div", { className: "stage" }, this.parts.table, this.words, this.controls, this.side), more);
  }

  suitChooser() {
    const onchange = () => {
      useSuits(select.value);
      this.go(this.step);
    };
    const select = make("select", { id: "suits", onchange }, new Option("French", "french"), new Option("Latin", "latin"));
    select.value = suitsInUse();
    return make("label", { className: "field" }, "Suits", select);
  }

  shareButton() {
    const share = async () => {
      const url = this.options.link();
      if (navigator.share && url.startsWith("http")) await navigator.share({ title: document.title, url }).catch(() => null);
      else fill(control, icon("share"), copied(url) ? "The link is copied" : url);
    };
    const control = button([icon("share"), "Share this step"], share, { id: "share" });
    return this.options.link && control;
  }

  // On a phone the buttons lie over the page, and may hide the end of the words.
  showIfThereIsMore() {
    const hidden = this.words.getBoundingClientRect().bottom - this.controls.getBoundingClientRect().top;
    this.readOn.hidden = getComputedStyle(this.controls).position !== "fixed" || hidden < 12;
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
      button(step.text, () => { this.jump(number); scrollTo(0, 0); }, { className: classes({ [step.flags?.[0].severity]: step.flags, ruled: step.label }) });
    fill(this.list, this.steps.map((step, number) => make("li", {}, item(step, number), step.flags && icon("finding"))));
    withCards(this.list);
    this.drawTheReview();
  }

  go(wanted) {
    const before = this.step;
    this.step = Math.max(0, Math.min(Math.trunc(wanted) || 0, this.last));
    fill(this.parts.table, felt(this.hand, this.steps, this.step, before === this.step - 1));
    fill(this.parts.chart, chancesChart(this.hand, this.steps, this.step, (step) => this.jump(step)));
    fill(this.words, this.said(this.steps[this.step]));
    withCards(this.words);
    this.position.textContent = `${this.step} / ${this.last}`;
    this.slider.value = this.step;
    const idle = { first: !this.step, back: !this.step, forward: this.step === this.last, last: this.step === this.last };
    for (const [name, off] of Object.entries(idle)) this.buttons[name].setAttribute("aria-disabled", off);
    if (this.step === this.last) this.result.open = true;
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = this.list.children[this.step];
    row.firstChild.setAttribute("aria-current", "step");
    requestAnimationFrame(() => {
      this.list.scrollTop = row.offsetTop - this.list.clientHeight / 2 + row.clientHeight / 2;
      this.showIfThereIsMore();
    });
    this.options.onMove?.(this.step, this.viewer);
  }

  // A finding comes with who pays whom, and with any slip that would explain it.
  said(step) {
    const atTheEnd = !this.viewer && this.step === this.last;
    const money = ((!this.viewer && step.flags) || atTheEnd) && this.hand.money;
    const tellsResult = atTheEnd || (!this.viewer && this.step === this.hand.resultStep);
    const isLastFinding = step.flags && !this.steps.slice(this.step + 1).some((later) => later.flags);
    const paragraph = (text, properties) => text && make("p", properties, text);
    return [
      paragraph(step.label, { className: "label" }),
      make("h2", { id: "text" }, step.text),
      (step.flags ?? []).filter((one) => one.code !== "objection").map(flag),
      step.flags && money && built(money),
      tellsResult && this.hand.result && built(this.hand.result),
      paragraph(step.comment, { id: "comment" }),
      paragraph(step.hint, { className: "quiet" }),
      !step.flags && money && built(money),
      paragraph(step.review, { className: step.costly ? "costly" : "quiet" }),
      step.costly && this.tryAgainButton(),
      paragraph(step.draw, { className: "quiet" }),
      isLastFinding && this.options.laterFinding && make("a", { className: "button", href: this.options.laterFinding }, "The next hand with a finding"),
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
    if (marked.length && this.viewer) this.seeAs((this.element.querySelector("#viewer").value = ""));
    if (marked.length) this.go(later ?? marked[0]);
    else this.words.prepend(make("p", { className: "question" }, "This hand has no finding."));
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.showPlaying(false);
  }

  togglePlay() {
    if (this.timer) return this.pause();
    this.go(this.step < this.last ? this.step + 1 : 0);
    this.timer = setInterval(() => (this.step < this.last ? this.go(this.step + 1) : this.pause()), MILLISECONDS_A_STEP);
    this.showPlaying(true);
  }

  showPlaying(playing) {
    fill(this.play, icon(playing ? "pause" : "play"));
    this.play.setAttribute("aria-label", (this.play.title = playing ? "Pause" : "Play"));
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
    return Object.keys(actions).includes(key) && (actions[key](), true);
  }
}
