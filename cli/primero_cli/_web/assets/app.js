// What the server's page and the phone's app share: the address says which view is shown.
import { inWords } from "./answers.js";
import { ask, follow } from "./api.js";
import { address, built, byId, fill, make } from "./dom.js";
import { leaveHand, openHand, setBar, takeKeys } from "./frame.js";
import { enliven } from "./lists.js";
import { handTools, notice } from "./mending.js";
import { addPayingButtons } from "./paying.js";

export const MENU = ["Menu", "menu", "#menu"];
const { role, shared } = byId("view").dataset;
const keepsScore = role !== "watcher";
let app;
let journey = 0;
let news = null;

export const view = (...children) => make("div", { className: "view" }, children);
export const link = (label, href, more = {}) => make("a", { className: "button", href, ...more }, label);
export const titled = (title, ...content) => () => (setBar(title, { up: MENU }), view(...content));

// Shows the view again, under what a change did.
export function changed(answer, hash = undefined) {
  news = answer;
  const wanted = answer.ref ? `#hand=${answer.ref}` : hash;
  if (wanted && wanted !== location.hash) location.hash = wanted;
  else route();
}

function tableView() {
  const { hand, evening, stale_evening: isStale } = app.table.screen ?? {};
  const up = keepsScore ? MENU : ["The evening", "menu", evening && `#evening=${evening}`];
  setBar((!isStale && hand?.title) || "Primero", { up, occasion: !isStale && hand?.occasion });
  if (app.table.view) takeKeys(app.table.view);
  return app.table.element;
}

async function eveningView(wanted) {
  const ref = wanted.get("evening");
  const { title, html } = await ask("evening", { ref });
  const receipt = wanted.get("receipt") && make("p", { id: "receipt", className: "panel wide" },
    "The evening is over. Each player may keep this receipt: ", make("strong", {}, wanted.get("receipt")));
  const more = await app.aboutAnEvening?.(ref);
  return () => (setBar(title, { up: keepsScore && MENU, next: ["The table", "table", "#"] }), view(receipt, more, built(html)));
}

async function handView(wanted) {
  const hand = await ask("hand", [["ref", wanted.get("hand")], ["from", wanted.get("from") ?? 0], ...wanted.getAll("try").map((line) => ["try", line])]);
  return () => {
    const onDone = (answer) => changed(answer, answer.gone ? `#evening=${hand.ref}` : undefined);
    const extra = keepsScore && handTools(hand, wanted, () => shown.step, onDone);
    const kept = [...wanted].filter(([name]) => name === "from" || name === "try");
    const shown = openHand(hand, wanted, { extra, link: shared && (() => new URL(shared + location.hash, location.href).href) }, kept);
    return shown.element;
  };
}

const chosenView = () => Object.keys(app.views).find((name) => address().has(name));

// A view is fetched first and drawn after, so that a slow answer cannot cover a later one.
async function route({ inPlace } = {}) {
  const own = ++journey;
  let draw = tableView;
  if (!inPlace) byId("view").setAttribute("aria-busy", "true");
  try {
    if (chosenView()) draw = await app.views[chosenView()](address());
  } catch (error) {
    draw = () => (setBar("Primero", { up: keepsScore && MENU }), view(make("p", { className: "panel error wide", role: "alert" }, inWords(error)), link("The table", "#")));
  }
  if (own !== journey) return;
  leaveHand();
  const drawn = draw();
  if (drawn.matches(".view")) enliven(drawn);
  const kept = inPlace ? byId("view").querySelector(".notice") : news && notice(news, changed);
  fill(byId("view"), kept, drawn);
  byId("view").removeAttribute("aria-busy");
  if (inPlace) return;
  news = null;
  scrollTo(0, 0);
}

// `given` has the `table`, more `views` by name, and perhaps `aboutAnEvening(ref)`.
export function start(given) {
  app = { ...given, views: { ...given.views, hand: handView, evening: eveningView } };
  document.body.classList.add("scripted");
  if (keepsScore) addPayingButtons(byId("view"));
  window.addEventListener("hashchange", () => route());
  follow((screen) => {
    const before = app.table.screen;
    app.table.show(screen);
    const mark = (one) => (keepsScore ? one.revision : one.finished);
    const follows = chosenView() === "evening" || (chosenView() === "hand" && !keepsScore);
    if (!chosenView()) tableView();
    else if (!news && ((chosenView() === "menu" && !before) || (follows && before && mark(before) !== mark(screen)))) route({ inPlace: true });
  });
  route();
}
