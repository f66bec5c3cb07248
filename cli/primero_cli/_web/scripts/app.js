// The frame of the app: the address says which view is shown, and a bar leads to the places.
import { ask, inWords } from "./api.js";
import { withCards } from "./cards.js";
import { address, byId, fill, icon, make } from "./dom.js";
import { action } from "./forms.js";
import { leaveHand } from "./frame.js";
import { enliven } from "./lists.js";
import { link, panel, titled, told, tool, trouble } from "./parts.js";
import { closeSheet, confirm } from "./sheet.js";

/** @import { Drawing, View } from "./parts.js" */
/** @import { Offer } from "./routes.js" */

/**
 * What a change did, with the ways to undo it or to follow it up.
 * @typedef {object} News
 * @property {string | string[]} said
 * @property {string | null} [html]
 * @property {string[]} [payments]
 * @property {Array<Offer | { label: string, act: () => Promise<News> }>} [offers]
 * @property {number | null} [ref] The hand to show.
 */

/**
 * One of the bar's places. It has the `views` that are named so in an address.
 * @typedef {{ label: string, icon: string, address: string, views: Record<string, View> }} Place
 */

/** @type {Place[]} */
let places = [];
/** @type {News | null} */
let news = null;
let journey = 0;

/** @type {(place: Place, name: string) => boolean} */
const has = (place, name) => Object.keys(place.views).includes(name);

/** Gives the name of the view that is shown. That of the first place's first view is empty. */
export const viewName = () =>
  [...address().keys()].reverse().find((name) => places.some((place) => has(place, name))) ?? "";

/** @param {string} hash */
export function goTo(hash) {
  if (hash === (location.hash || "#")) route();
  else location.hash = hash;
}

/**
 * Shows a view again, under what a change did.
 * @param {News} answer
 */
export function changed(answer, hash = location.hash || "#") {
  news = answer;
  goTo(answer.ref ? `#hand=${answer.ref}` : hash);
}

/**
 * Shows what a correction would change, and then makes it.
 * @param {{ ref: number, revision: number, change: string }} request
 * @returns {Promise<string | undefined>} Why there is nothing to change, if that is so.
 */
export async function correct({ ref, revision, change }) {
  const planned = await ask("correct", {}, { ref, revision, change, preview: true });
  if (!planned.html) return planned.said;
  confirm(told(planned), "Make this change", async () => {
    const done = await ask("correct", {}, { ref, revision, change });
    changed(done, done.gone ? `#evening=${ref}` : undefined);
  });
}

/** @param {News} answer */
function notice(answer) {
  const { payments: ids, offers = [] } = answer;
  const takingBack = ids?.length
    ? [{ label: "Undo", act: () => ask("take-back", {}, { ids }) }]
    : [];
  const buttons = [...takingBack, ...offers].map((offer) =>
    action(offer.label, async () => {
      if ("act" in offer) return changed(await offer.act());
      if (offer.preview) return correct(offer);
      const { ref, revision, change } = offer;
      changed({ ...(await ask("correct", {}, { ref, revision, change })), offers: [] });
    }),
  );
  const close = tool("close", "Dismiss", () => element.remove());
  const words = make("div", { className: "stack" }, told(answer), buttons);
  const element = make("div", { className: "notice", role: "status" }, words, close);
  return withCards(element);
}

/** @param {Place} current */
function markPlace(current) {
  const links = places.map((place) => {
    const properties = {
      href: place.address,
      ...(place === current && { "aria-current": "true" }),
    };
    return make("a", properties, icon(place.icon), place.label);
  });
  fill(byId("places"), links);
  byId("places").hidden = false;
}

/**
 * Shows the view of the address. It is fetched first and drawn after, so that a slow answer cannot
 * cover a later one. One that is drawn `inPlace` keeps its notice, its sheet and its scrolling.
 */
export async function route({ inPlace = false } = {}) {
  const isLoading = byId("view").hasAttribute("aria-busy");
  const [own, name, isNew] = [++journey, viewName(), !inPlace || isLoading];
  const place = places.find((one) => has(one, name)) ?? places[0];
  if (isNew) {
    closeSheet();
    markPlace(place);
    byId("view").setAttribute("aria-busy", "true");
  }
  /** @type {Drawing} */
  let draw;
  try {
    draw = await place.views[name](address());
  } catch (error) {
    const back = link(`Go to ${place.label}`, place.address);
    draw = titled("Primero", {}, panel("", trouble(inWords(error)), back));
  }
  if (own !== journey) return;
  leaveHand();
  const drawn = draw();
  if (drawn.matches(".view")) enliven(drawn);
  const kept = isNew ? news && notice(news) : byId("view").querySelector(".notice");
  if (isNew || !drawn.isConnected) fill(byId("view"), kept, drawn);
  byId("view").removeAttribute("aria-busy");
  if (!isNew) return;
  news = null;
  scrollTo(0, 0);
}

/** @param {Place[]} given */
export function start(given) {
  places = given;
  document.body.classList.add("scripted", "app");
  window.addEventListener("hashchange", () => route());
  route();
}
