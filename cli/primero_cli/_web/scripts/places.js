// The scorer's four places, which the server's page and the phone both have.
import { follow } from "./api.js";
import { route, start, viewName } from "./app.js";
import { beginView, rulesView } from "./begin.js";
import { moreView, receiptView, renameView } from "./chores.js";
import { CLUB } from "./club.js";
import { byId } from "./dom.js";
import { eveningView, eveningsView, handView, sampleView, searchView } from "./hands.js";
import { homeView } from "./home.js";
import { importView } from "./importing.js";
import { learnView } from "./learn.js";
import { mergeView } from "./merging.js";
import { addPayingButtons } from "./paying.js";
import { practiceView } from "./practice_views.js";
import { Scorer } from "./table.js";

/** @import { Content } from "./dom.js" */
/** @import { View } from "./parts.js" */
/** @import { ScorerScreen } from "./routes.js" */

/**
 * What differs between a server and a phone.
 * @typedef {object} Device
 * @property {string} files The kinds of file that it can read hands from.
 * @property {() => Promise<[first: Content, last: Content]>} more Its part of the club's chores.
 * @property {Record<string, View>} [views] Further views, among those chores.
 * @property {(what: string) => HTMLElement} [sending] Offers to send what has no other copy.
 * @property {(screen: ScorerScreen) => unknown} [onScreen] Told of each new screen.
 * @property {() => Content} [risk] One line on any risk to what it stores.
 */

/** @type {WakeLockSentinel | null} */
let wakeLock = null;

/** @param {boolean} isWanted */
async function keepAwake(isWanted) {
  if (isWanted && wakeLock?.released === false) return;
  const earlier = wakeLock;
  // A browser may refuse, as on a low battery or a page that is not secure.
  wakeLock = isWanted ? await navigator.wakeLock?.request("screen").catch(() => null) : null;
  await earlier?.release();
}

/** @type {(scorer: Scorer, device: Device) => void} */
function startWith(scorer, device) {
  /** @type {(view: View) => View} */
  const atTheTable = (view) => (wanted) =>
    scorer.screen.evening_is === "on" ? view(wanted) : homeView(scorer, device);
  start([
    {
      label: "Table",
      icon: "table",
      address: "#",
      views: {
        "": atTheTable(async () => () => scorer.view()),
        begin: () => beginView(scorer),
        rules: atTheTable(() => rulesView(scorer)),
      },
    },
    {
      label: "Hands",
      icon: "hands",
      address: "#evenings",
      views: {
        evenings: eveningsView,
        hands: searchView,
        evening: (wanted) => eveningView(wanted, device),
        hand: (wanted) => handView(wanted, scorer.screen),
        import: () => importView(device.files),
      },
    },
    {
      label: "Club",
      icon: "club",
      address: "#season",
      views: {
        ...CLUB,
        more: () => moreView(device),
        merge: mergeView,
        rename: renameView,
        verify: receiptView,
        ...device.views,
      },
    },
    {
      label: "Learn",
      icon: "learn",
      address: "#learn",
      views: { learn: learnView, sample: sampleView, practice: practiceView },
    },
  ]);
}

/**
 * Says whether a new screen of the table calls for the present view to be drawn again.
 * @type {(before: ScorerScreen, now: ScorerScreen) => boolean}
 */
function isOutOfDate(before, now) {
  const isAnotherDay = before.usual.date !== now.usual.date;
  if (viewName() === "") return before.version !== now.version || isAnotherDay;
  /** @param {ScorerScreen} screen */
  const rulesOf = ({ hand, unpaid, evening_is: eveningIs }) =>
    `${hand?.rules} ${hand?.title} ${unpaid} ${eveningIs}`;
  if (viewName() === "rules") return rulesOf(before) !== rulesOf(now);
  return viewName() === "begin"
    ? JSON.stringify(before.usual) !== JSON.stringify(now.usual)
    : viewName() === "evening" && before.revision !== now.revision;
}

/** @param {Device} device */
export function keepScore(device) {
  /** @type {Scorer | undefined} */
  let scorer;
  const seeToTheScreen = () =>
    keepAwake(!document.hidden && viewName() === "" && scorer?.screen.evening_is === "on");
  addPayingButtons(byId("view"));
  document.addEventListener("visibilitychange", seeToTheScreen);
  window.addEventListener("hashchange", seeToTheScreen);
  follow((/** @type {ScorerScreen} */ screen) => {
    if (scorer) return scorer.show(screen);
    const first = new Scorer(screen, (before) => {
      device.onScreen?.(first.screen);
      if (isOutOfDate(before, first.screen)) route({ inPlace: true });
      seeToTheScreen();
    });
    device.onScreen?.(screen);
    startWith((scorer = first), device);
    seeToTheScreen();
  });
}
