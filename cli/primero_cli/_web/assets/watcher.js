// The watcher's table. It follows the hand, unless the watcher has stepped back.
import { button, fill, make } from "./dom.js";
import { takeKeys } from "./frame.js";
import { HandView } from "./hand.js";

export class Watcher {
  constructor() {
    this.screen = this.view = null;
    this.live = true;
    this.stage = make("div", {}, make("p", { className: "panel" }, "No hand has been played yet."));
    this.toLive = button("Back to live", () => this.draw(true), { id: "live", className: "main", hidden: true });
    this.element = make("div", {}, this.stage, this.toLive);
  }

  show(screen) {
    this.screen = screen;
    if (screen.hand && (this.live || screen.hand.id === this.view.hand.id)) this.draw(this.live);
  }

  draw(live) {
    const { hand } = this.screen;
    const onMove = (step) => {
      this.live = hand === this.screen.hand && step === hand.steps.length - 1;
      this.toLive.hidden = this.live;
    };
    const focused = this.stage.contains(document.activeElement) && document.activeElement.id;
    const step = live ? hand.steps.length : this.view.step;
    this.view = new HandView(hand, { step, onMove, from: this.view?.step, words: this.view?.words });
    fill(this.stage, this.view.element);
    if (this.element.isConnected) takeKeys(this.view);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}
