// The exported page. The season and the evenings are in its markup, and the hands in its data.
import { address, byId, fill } from "./dom.js";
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

function toNextFinding(hands, from) {
  const later = [...hands.slice(from + 1), ...hands.slice(0, from)].find((hand) => hand.steps.some((step) => step.flags));
  if (later) location.hash = `#hand=${later.ref}&step=${later.steps.findIndex((step) => step.flags)}`;
  return Boolean(later);
}

async function showHand(wanted) {
  const hands = await allHands;
  const place = Math.max(0, Math.min((Math.trunc(wanted.get("hand")) || 1) - 1, hands.length - 1));
  const hand = { ...hands[place], key: contents.keys[hands[place].key] };
  fill(byId("hand"), openHand(hand, wanted, { onNoMoreFindings: () => toNextFinding(hands, place) }).element);
  return byId("hand");
}

function showSection(wanted) {
  const section = byId(`evening=${wanted.get("evening")}`) ?? byId("the-season") ?? byId("evening=1");
  const up = section.id !== "the-season" && byId("the-season") ? ["The season", "☰", "#season"] : undefined;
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
