// A watcher's page. Its table follows the hand, unless the watcher has stepped back.
import { follow } from "./api.js";
import { route, start, viewName } from "./app.js";
import { button, fill, make } from "./dom.js";
import { setBar, takeKeys } from "./frame.js";
import { HandView } from "./hand.js";
import { eveningView, handView } from "./hands.js";
import { panel, titled } from "./parts.js";

/** @import { View } from "./parts.js" */
/** @import { HandScreen } from "./routes.js" */

/** @typedef {{ hand?: HandScreen, evening?: number, finished?: string }} WatcherScreen */

class Watcher {
  /** @type {WatcherScreen} */
  screen = {};
  /** @type {HandView | undefined} */
  shown;
  isLive = true;
  stage = make("div", { className: "view" }, panel("", "No hand has been played yet."));
  toLive = button("Back to live", () => this.draw(true), {
    id: "live",
    className: "main",
    hidden: true,
  });
  element = make("div", {}, this.stage, this.toLive);

  /** @param {WatcherScreen} screen */
  show(screen) {
    this.screen = screen;
    if (this.isLive || screen.hand?.id === this.shown?.hand.id) this.draw(this.isLive);
  }

  /** @param {boolean} isLive */
  draw(isLive) {
    const { hand } = this.screen;
    if (!hand) return;
    /** @param {number} step */
    const onMove = (step) => {
      this.toLive.hidden = this.isLive =
        hand === this.screen.hand && step === hand.steps.length - 1;
    };
    const focused = this.stage.contains(document.activeElement) && document.activeElement?.id;
    const [from, words] = [this.shown?.step, this.shown?.words];
    this.shown = new HandView(hand, {
      step: isLive ? hand.steps.length : from,
      onMove,
      from,
      words,
    });
    this.stage.className = "";
    fill(this.stage, this.shown.element);
    if (this.element.isConnected) this.view();
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  view() {
    const { hand } = this.screen;
    setBar(hand?.title ?? "Primero", { occasion: hand?.occasion });
    if (this.shown) takeKeys(this.shown);
    return this.element;
  }
}

export function watch() {
  const watcher = new Watcher();
  /** @type {View} */
  const tonight = async (wanted) => {
    const evening = wanted.get("evening") || watcher.screen.evening;
    if (!evening) return titled("The evening", {}, panel("", "No hand is over yet."));
    return eveningView(new URLSearchParams({ evening: `${evening}` }));
  };
  follow((/** @type {WatcherScreen} */ screen) => {
    const hasChanged = screen.finished !== watcher.screen.finished;
    watcher.show(screen);
    if (hasChanged && viewName()) route({ inPlace: true });
  });
  start([
    {
      label: "Table",
      icon: "table",
      address: "#",
      views: { "": async () => () => watcher.view() },
    },
    {
      label: "The evening",
      icon: "hands",
      address: "#evening",
      views: { evening: tonight, hand: handView },
    },
  ]);
}
