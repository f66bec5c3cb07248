// The exported page. The season and the evenings are in its markup, and the hands in its data.
import { address, byId, fill, isOpenToOthers, make } from "./dom.js";
import { leaveHand, openHand, setBar } from "./frame.js";
import { enliven } from "./lists.js";

const contents = JSON.parse(byId("data").textContent);
const scrolled = new Map();
let current = null;

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const allHands = contents.packed ? unpacked(contents.packed) : Promise.resolve(contents.hands);

function laterFinding(hands, from) {
  const later = hands.slice(from + 1).find((hand) => hand.steps.some((step) => step.flags));
  return later && `#hand=${later.ref}&step=${later.steps.findIndex((step) => step.flags)}`;
}

function showMissing(what) {
  setBar("Not on this page");
  const back = make("a", { className: "button", href: "#" }, "Go to the start");
  fill(byId("hand"), make("div", { className: "view" }, make("p", { className: "panel wide", role: "alert" }, `This page has no ${what}.`), back));
  return byId("hand");
}

async function showHand(wanted) {
  const hands = await allHands;
  const place = Number(wanted.get("hand") ?? 1) - 1;
  if (!hands[place]) return showMissing(`hand ${wanted.get("hand")}: it holds ${hands.length}`);
  const hand = { ...hands[place], key: contents.keys[hands[place].key] };
  fill(byId("hand"), openHand(hand, wanted, { laterFinding: laterFinding(hands, place), link: isOpenToOthers() && (() => location.href) }).element);
  return byId("hand");
}

function showSection(wanted) {
  const kind = ["evening", "who"].find((name) => wanted.has(name));
  const views = [...document.querySelectorAll("main > .view")];
  const section = kind ? views.find((one) => new URLSearchParams(one.id).get(kind) === wanted.get(kind)) : views[0];
  if (!section) return showMissing(kind === "who" ? "such player" : "such evening");
  const up = section.id !== "the-season" && byId("the-season") ? ["The season", "back", "#season"] : undefined;
  setBar(section.dataset.title, { up });
  enliven(section);
  return section;
}

async function route() {
  const wanted = address();
  if (current) scrolled.set(current, scrollY);
  leaveHand();
  const isHand = wanted.has("hand") || wanted.has("step") || !byId("evening=1");
  const view = isHand ? await showHand(wanted) : showSection(wanted);
  for (const other of document.querySelectorAll("main > *")) other.hidden = other !== view;
  if (current) byId("title").focus({ preventScroll: true });
  current = view;
  scrollTo(0, isHand ? 0 : (scrolled.get(view) ?? 0));
}

history.scrollRestoration = "manual";
document.body.classList.add("scripted");
window.addEventListener("hashchange", route);
route();
