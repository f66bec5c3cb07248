// The app on a phone: how it starts, stays up to date, and looks after its only copy.
import { ask, inWords, useCarrier } from "./api.js";
import { button, byId, fill, make, remembered } from "./dom.js";
import { action } from "./forms.js";
import { setBar } from "./frame.js";
import { Handset, fileOf, offer } from "./handset.js";
import { grid, panel, sentences, setBanner, trouble, view } from "./parts.js";
import { keepScore } from "./places.js";
import { cloth } from "./seats.js";
import { sendABackup, sending } from "./sending.js";
import { closeSheet, openSheet } from "./sheet.js";
import { ownName, rescued } from "./storage.js";

/** @import { Content } from "./dom.js" */

const { serviceWorker: service, storage, locks } = navigator;
const isAnIphone = "standalone" in navigator;
const isInstalled =
  matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone");
const LAST_TABLE = `last table ${location.pathname}`;
const reload = () => location.reload();
const handset = new Handset((hasStopped) =>
  setBanner(
    hasStopped && [
      "This phone cannot save just now.",
      grid(button("Reload", reload), action("Send a backup", sendABackup)),
    ],
  ),
);
/** @type {(Event & { prompt: () => unknown }) | null} */
let installing = null;
let isPersistent = false;
let isKept = false; // Whether the app itself is on the phone.
let hasUpdate = false;

/** @type {(title: string, ...content: Content[]) => void} */
function say(title, ...content) {
  closeSheet();
  setBar("Primero");
  byId("places").hidden = true;
  fill(byId("view"), view(panel(title, content)));
}

function explainInstalling() {
  const words = isAnIphone
    ? [
        "Safari erases a site's hands after a week without a visit. It leaves an app on the home screen alone.",
        "Tap Share, and then Add to Home Screen.",
        "The app there begins empty. If you have hands here already, send a backup, and take it in there.",
      ]
    : [
        "A browser may clear a site's hands when the phone is short of space. An app on the home screen is safer.",
        "In the browser's menu, choose Add to Home screen, or Install app. Your hands will be there too.",
      ];
  openSheet("Add it to your home screen", sentences(words));
}

/** Gives the worst risk to the hands on this phone, with its remedy. */
function risk() {
  /** @type {(words: string, remedy: string, onTap: () => unknown) => HTMLElement} */
  const line = (words, remedy, onTap) =>
    make(
      "p",
      { className: "risk wide" },
      make("span", {}, words),
      button(remedy, onTap, { className: "bare" }),
    );
  if (hasUpdate) return line("A newer Primero is ready.", "Update", () => update(true));
  if (!isKept) return line("This will not open without a network.", "Try again", reload);
  if (!isInstalled)
    return line("Hands are safer in the installed app.", "Install", () =>
      installing ? installing.prompt() : explainInstalling(),
    );
  return (
    !isPersistent &&
    line("A full phone may clear these hands.", "Back up", () => (location.hash = "#more"))
  );
}

/** @param {boolean} apply Whether to change to a newer version, if there is one. */
async function update(apply) {
  const { port1, port2 } = new MessageChannel();
  service.controller?.postMessage(apply, [port2]);
  hasUpdate =
    Boolean(service.controller) &&
    (await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data))));
  if (hasUpdate && apply) reload();
}

/**
 * On the first visit the service worker fetches everything, and tells how far it has got.
 * @param {HTMLProgressElement} bar
 */
async function keepTheApp(bar) {
  const registering = service?.register("service.js").catch(() => null);
  if (service?.controller) return true;
  const registration = await registering;
  const worker = registration?.installing ?? registration?.waiting ?? registration?.active;
  if (!registration || !worker) return false;
  new BroadcastChannel(`primero ${registration.scope}`).onmessage = ({ data }) =>
    (bar.value = data);
  while (!["activated", "redundant"].includes(worker.state))
    await new Promise((resolve) => (worker.onstatechange = resolve));
  return worker.state === "activated";
}

/** @param {string} why */
function cannotStart(why) {
  const save = async () =>
    void (await offer(fileOf({ name: "primero-rescued.txt", text: await rescued() })));
  setBanner("");
  say(
    "Primero cannot start",
    trouble(why),
    button("Reload", reload, { className: "main" }),
    action("Save a backup of the hands", () =>
      save().catch(() => "The phone's storage does not answer."),
    ),
    isKept && button("Look for an update", () => update(true)),
  );
}

/** Draws the table as it was left, with nothing to tap, while Python starts. */
function showTheLastTable() {
  try {
    const table = JSON.parse(remembered(LAST_TABLE) ?? "null");
    if (table)
      byId("view").firstElementChild?.append(
        make("div", { id: "cloth", className: "last" }, cloth(table)),
      );
  } catch {
    // Another version may have left it. It is only a picture.
  }
}

async function begin() {
  const bar = make("progress", { "aria-label": "Getting ready" });
  say("Getting ready", bar);
  showTheLastTable();
  isKept = await keepTheApp(bar);
  bar.removeAttribute("value");
  storage?.persist?.().then((granted) => (isPersistent = granted));
  try {
    const screen = await ask("live");
    if (isKept) await update(screen.evening_is !== "on");
    if (hasUpdate && screen.evening_is !== "on") return; // The newer version is being loaded.
  } catch (error) {
    return cannotStart(inWords(error).replace("Not saved. ", ""));
  }
  service?.addEventListener("controllerchange", () => update(false));
  keepScore({
    files: "a text file",
    sending,
    onScreen: (screen) =>
      remembered(LAST_TABLE, JSON.stringify(screen.evening_is === "on" ? screen.hand : null)),
    risk,
    more: async () => [
      sending((await ask("evenings")).only_here),
      panel(
        "This app",
        risk(),
        make("p", {}, "If a screen seems stuck, reload. No saved line is lost by that."),
        button("Reload the app", reload),
      ),
    ],
  });
}

/** Waits for the other window to close, unless the user takes over from it. */
function waitForTheOtherWindow() {
  const waiting = new AbortController();
  const takeOver = () => {
    waiting.abort();
    hold({ steal: true });
  };
  say(
    "Primero is open in another window",
    make("p", {}, "Only one can keep score at a time. Every saved line is here too."),
    button("Use it here", takeOver, { className: "main" }),
  );
  hold({ signal: waiting.signal });
}

/**
 * Runs the app while this window holds the lock, since two would each go on from the same line.
 * @param {LockOptions} how
 */
async function hold(how) {
  const name = await ownName().catch(() => cannotStart("The phone's storage does not answer."));
  if (!name) return;
  let isHeld = false;
  const run = async (/** @type {Lock | null} */ lock) => {
    if (!lock) return waitForTheOtherWindow();
    isHeld = true;
    await begin();
    await new Promise(() => {});
  };
  locks.request(name, how, run).catch((error) => {
    if (error.name !== "AbortError") throw error;
    if (!isHeld) return;
    handset.close(); // Another window has taken over, so this one begins afresh as the second.
    reload();
  });
}

useCarrier(handset);
document.body.classList.add("app");
window.addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installing = /** @type {typeof installing} */ (event);
});
if (locks) hold({ ifAvailable: true });
else
  say(
    "Primero cannot start",
    "It needs an address that begins with https, and a browser of 2023 or later.",
  );
