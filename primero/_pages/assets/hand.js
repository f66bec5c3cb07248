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
    const seat = `${hand.players.findIndex((player) => player.name === options.viewer) + 1 || options.viewer}`;
    this.viewer = hand.views?.[seat] ? seat : "";
    this.reached = 0; // The steps after it stay covered.
    this.timer = null;
    this.parts = Object.fromEntries(["table", "chart"].map((name) => [name, make("div", { className: name })]));
    this.words = options.words ?? make("section", { id: "words", tabIndex: 0, "aria-label": "This step", "aria-live": "polite", "aria-atomic": "true" });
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

  drawTheReview(trouble) {
    const { review, own } = this.options;
    this.review.hidden = Boolean(this.viewer) || !(this.hand.reviewed || review);
    const heading = make("h2", {}, "The review");
    if (!this.hand.reviewed) return fill(this.review, heading, trouble && make("p", { role: "alert" }, trouble), button("Weigh each choice", () => this.fetchTheReview()));
    const weighed = [...this.steps.keys()].filter((number) => this.steps[number].review && (own?.includes(number) ?? true));
    const costly = weighed.filter((number) => this.steps[number].costly);
    const row = (number) => make("li", {}, button(number > this.reached ? `Step ${number}` : `${number}. ${this.steps[number].text}`, () => { this.jump(number); scrollTo(0, 0); }));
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
    const asSeen = ({ pot, pots, carried, standing, turn, actor, coins, came, left, label, pays_out }, number) => {
      Object.assign(cards, glimpses[number].cards);
      const seats = seatsAt(this.hand.steps, number).map(([, holds, money, folded, paid], place) =>
        [cards[place][0], folded ? holds : cards[place][1], money, folded, paid]);
      const comment = `This is all that ${this.hand.players[this.viewer - 1].name} could see.`;
      const thrown = `${actor}` === this.viewer ? left : left?.replace(/\S/g, "?");
      return { text: glimpses[number].text, comment, pot, pots, carried, standing, turn, actor, coins, came, left: thrown, label, pays_out, seats, unseen: true };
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
    const { first, back, forward, last } = this.buttons;
    const finding = this.hand.steps.some((step) => step.flags) && control("finding", "Next finding", () => this.nextFinding());
    this.controls = make("nav", { className: "controls stepper", "aria-label": "Steps" }, make("div", { className: "track" }, this.viewpoints(), this.slider, this.position), first, back, forward, last, this.play, finding);
    for (const part of [this.parts.table, ...(this.options.words ? [] : [this.words])]) onSwipe(part, stepBy);
    this.uncover = button("Show the steps to come", () => this.uncoverUpTo(this.last), { id: "uncover" });
    this.side = make("details", { id: "side", open: matchMedia("(min-width: 60rem)").matches }, make("summary", {}, "All the steps"), this.list, this.uncover);
    const more = make(
      "div",
      { className: "more" },
      this.options.reviewsAtOnce ? [this.review, this.options.extra] : [this.options.extra, this.review],
      this.hand.verdict && this.result,
      make("details", { id: "key" }, make("summary", {}, "Key: hands, points and words"), withCards(built(this.hand.key))),
      this.parts.chart,
      make("div", { className: "settings" }, this.suitChooser(), this.shareButton()),
      make("p", { className: "quiet wide" }, this.hand.about),
      make("p", { className: "quiet keys wide" }, "Keys: ← → step · Home, End · f finding · a play · n, p hand"),
    );
    return make("div", { className: "replay" }, make("div", { className: "stage" }, this.parts.table, this.words, this.controls), this.side, more);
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
      if (navigator.share) await navigator.share({ title: document.title, url }).catch(() => null);
      else fill(control, icon("share"), copied(url) ? "The link is copied" : url);
    };
    const control = button([icon("share"), "Share this step"], share, { id: "share" });
    return this.options.link && control;
  }

  viewpoints() {
    if (!this.hand.views) return null;
    const names = ["The record", ...this.hand.players.map((player) => `As ${player.short} saw it`)];
    const choices = names.map((name, place) => new Option(name, place || ""));
    this.chooser = make("select", { id: "viewer", "aria-label": "Whose view", onchange: () => this.seeAs(this.chooser.value) }, choices);
    this.chooser.value = this.viewer;
    return this.chooser;
  }

  seeAs(viewer) {
    this.viewer = this.chooser.value = viewer;
    [this.reached, this.result.open] = [this.step, false];
    this.listSteps();
    this.go(this.step);
  }

  get viewersName() {
    return this.hand.players[this.viewer - 1]?.name;
  }

  listSteps() {
    this.chooseSteps();
    const item = (step, number) => {
      const isCovered = number > this.reached;
      const looks = classes(isCovered ? { covered: true } : { [step.flags?.[0].severity]: step.flags, ruled: step.label });
      const control = button(isCovered ? "to come" : step.text, () => { this.jump(number); scrollTo(0, 0); }, { className: looks });
      return make("li", {}, control, !isCovered && step.flags && icon("finding"));
    };
    fill(this.list, this.steps.map(item));
    withCards(this.list, { line: true });
    this.uncover.hidden = this.reached >= this.last;
    this.drawTheReview();
  }

  uncoverUpTo(step) {
    if (step <= this.reached) return;
    const focused = [...this.list.children].findIndex((row) => row.contains(document.activeElement));
    this.reached = step;
    this.listSteps();
    this.list.children[focused]?.firstChild.focus({ preventScroll: true });
  }

  go(wanted) {
    const before = this.step;
    this.step = Math.max(0, Math.min(Math.trunc(wanted) || 0, this.last));
    this.uncoverUpTo(this.step);
    fill(this.parts.table, felt(this.hand, this.steps, this.step, before === this.step - 1));
    fill(this.parts.chart, chancesChart(this.hand, this.steps, this.step, (step) => this.jump(step)));
    fill(this.words, this.said(this.steps[this.step]));
    withCards(this.words);
    this.words.scrollTop = 0;
    this.position.textContent = `${this.step} / ${this.last}`;
    this.slider.value = this.step;
    const idle = { first: !this.step, back: !this.step, forward: this.step === this.last, last: this.step === this.last };
    for (const [name, off] of Object.entries(idle)) this.buttons[name].setAttribute("aria-disabled", off);
    if (this.step === this.last && !this.viewer) this.result.open = true;
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = this.list.children[this.step];
    row.firstChild.setAttribute("aria-current", "step");
    requestAnimationFrame(() => {
      this.list.scrollTop = row.offsetTop - this.list.clientHeight / 2 + row.clientHeight / 2;
    });
    this.options.onMove?.(this.step, this.viewersName);
  }

  // The debts are the whole hand's. So a finding comes with them only if no other has a part in them.
  said(step) {
    const isFault = (one) => one.severity === "error" && one.code !== "objection";
    const faults = this.steps.flatMap((one) => one.flags ?? []).filter(isFault);
    const isAtFault = step.flags?.some(isFault);
    const atTheEnd = !this.viewer && this.step === this.last;
    const isObjection = step.flags?.some((one) => one.code === "objection");
    const tellsMoney = this.hand.money && !isObjection && (atTheEnd || (isAtFault && faults.length === 1));
    const money = tellsMoney && [faults.length > 1 && make("p", { className: "label" }, "For the whole hand"), built(this.hand.money)];
    const tellsResult = atTheEnd || (!this.viewer && this.step === this.hand.resultStep);
    const isLastFinding = step.flags && !this.steps.slice(this.step + 1).some((later) => later.flags);
    const paragraph = (text, properties) => text && make("p", properties, text);
    const [, lead, rest] = step.comment?.match(/^(.*?[^A-Z]\.)( [A-Z].*)$/s) ?? [null, step.comment];
    const hidesAFinding = this.viewer && this.hand.steps[this.step].flags;
    return [
      paragraph(step.label, { className: "label" }),
      withCards(make("h2", { id: "text" }, step.text), { line: true }),
      (step.flags ?? []).filter((one) => one.code !== "objection").map((one) => withCards(flag(one), { line: true })),
      tellsResult && this.hand.result && built(this.hand.result),
      money,
      isAtFault && !money && this.hand.money && paragraph("The last step gives the debts of the whole hand.", { className: "quiet" }),
      lead && withCards(make("p", { id: "comment" }, lead, rest && make("span", { className: "quiet" }, rest)), { line: true }),
      hidesAFinding && button("See the finding, in the whole record", () => this.seeAs("")),
      paragraph(step.hint, { className: "quiet" }),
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
