// What surrounds every view: the bar at the top, and the keys.
import { byId, fill, icon, make, replaceAddress } from "./dom.js";
import { HandView } from "./hand.js";

let shownHand = null;
let neighbours = {};

// Each link is [label, icon, address], and may have no address. `tools` are further controls.
export function setBar(title, { up, previous, next, occasion, tools } = {}) {
  const link = (parts) => parts?.[2] && make("a", { href: parts[2], title: parts[0], "aria-label": parts[0] }, icon(parts[1]));
  const heading = make("h1", { id: "title", tabIndex: -1 }, make("bdi", {}, title), occasion && [" ", make("small", {}, occasion)]);
  fill(byId("bar"), link(up), heading, link(previous), link(next), tools);
  document.title = occasion ? `${occasion}, ${title}` : title;
  neighbours = { p: previous?.[2], n: next?.[2] };
}

export function leaveHand() {
  shownHand?.pause();
  shownHand = null;
}

export function takeKeys(view) {
  leaveHand();
  shownHand = view;
}

// `wanted` is the address, which the view then keeps in step with itself. `kept` stays in it.
export function openHand(hand, wanted, options = {}, kept = []) {
  let linkedAs = null;
  const showBar = (viewer) => {
    const link = (ref) => ref && `#${new URLSearchParams({ hand: ref, ...(viewer && { as: viewer }) })}`;
    setBar(hand.title, {
      occasion: hand.occasion,
      up: ["The evening", "back", hand.evening && `#evening=${hand.evening}`],
      previous: ["Previous hand", "previous", link(hand.previous)],
      next: ["Next hand", "next", link(hand.next)],
      ...options.bar,
    });
  };
  const onMove = (step, viewer) => {
    if (viewer !== linkedAs) showBar((linkedAs = viewer));
    replaceAddress([["hand", hand.ref], ["step", step], ...(viewer ? [["as", viewer]] : []), ...kept]);
  };
  takeKeys(new HandView(hand, { step: Number(wanted.get("step") ?? (wanted.has("as") ? 0 : hand.dispute)), viewer: wanted.get("as"), onMove, ...options }));
  return shownHand;
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest?.("input:not(#slider), textarea, select, .scroll, dialog");
  if (typing || event.altKey || event.ctrlKey || event.metaKey || !shownHand) return;
  if (shownHand.press(event.key)) event.preventDefault();
  else if (["p", "n"].includes(event.key) && neighbours[event.key]) location.hash = neighbours[event.key];
});

// A link to where one already is changes no address, so it would seem to do nothing.
document.addEventListener("click", (event) => {
  if (event.target.closest?.("a[href^='#']")?.hash === location.hash) window.dispatchEvent(new Event("hashchange"));
});
