// The app on a phone: what it has that the server's page has not, and how it starts.
import { inWords } from "./answers.js";
import { ask, download, handOver } from "./api.js";
import { MENU, changed, link, start, titled } from "./app.js";
import { mergeView, panel } from "./club.js";
import { button, byId, fill, make } from "./dom.js";
import { form, submit } from "./forms.js";
import { openHand, setBar } from "./frame.js";
import { importView } from "./importing.js";
import { CLUB_VIEWS, clubMenu, logMenu } from "./places.js";
import { Scorer } from "./scorer.js";
import { rescued } from "./storage.js";

const { serviceWorker: service, storage } = navigator;
const table = new Scorer(welcome);
const say = (...children) => fill(byId("view"), make("div", { className: "view" }, children));
let installing = null;
let isPersistent = false;
let isKept = false; // Whether the app itself is on the phone.
let hasUpdate = false;

function sending() {
  const send = async () => {
    const backup = await ask("backup");
    if (!(await handOver(backup, "text/plain"))) return "It was not sent.";
    await ask("sent", { from: backup.events });
    changed({ said: `${backup.name} has all of this phone's evenings. See that it reaches whoever keeps the club's log.` });
  };
  return form("form", send, submit("Send to the club"));
}

function risks() {
  const isInstalled = matchMedia("(display-mode: standalone)").matches || navigator.standalone;
  const install = installing && button("Put it on the home screen", () => installing.prompt(), { className: "main" });
  const warn = (words) => make("p", { className: "question" }, words);
  return [
    !isInstalled && [warn("Put this on your home screen before the first evening: in the browser's menu or Share, choose Add to Home Screen. " +
      "Otherwise an iPhone erases its hands after seven idle days. Hands kept in the browser do not move with it."), install],
    !isPersistent && warn("The phone has not promised to keep these hands if it runs short of space. Send each evening to the club."),
    !isKept && warn("This copy could not be kept on the phone, and will not open without a network."),
  ];
}

function welcome() {
  return [
    table.screen.known.length === 0 && panel("Primero", make("p", {}, "New to the game? Step through a hand first."), link("The Alberto–Domenico hand", "#sample")),
    hasUpdate && !table.screen.in_evening && button("Update Primero", () => update(true)),
    make("div", {}, risks()),
  ];
}

async function menuView() {
  const { evenings } = await ask("evenings");
  const row = ({ title, ref, unsent }) => link([title, unsent && make("strong", { className: "note" }, "\u00a0· not sent")], `#evening=${ref}`);
  return titled(
    "Primero",
    panel("On this phone", link("The table", "#"), link("The Alberto–Domenico hand", "#sample")),
    evenings.length > 0 && panel("The evenings", sending(), evenings.map(row)),
    clubMenu(),
    logMenu(),
    panel("Good to know", make("p", {}, "SQL and links for watchers need a computer."), risks()),
  );
}

async function aboutAnEvening(ref) {
  const { evenings } = await ask("evenings");
  const { unsent } = evenings.find((one) => one.refs.includes(Number(ref)));
  const results = () => navigator.share({ text: document.querySelector(".for-chat").textContent }).catch(() => null);
  return panel(
    unsent ? "Not sent: this phone has the only copy" : "Sent, and not changed since",
    sending(),
    navigator.share && button("Share the results", results),
    download("Share the evening's page", "page", { evening: ref }),
  );
}

async function sampleView(wanted) {
  const hand = await ask("sample");
  return () => {
    const shown = openHand({ ...hand, ref: "", evening: null }, wanted, {}, [["sample", ""]]);
    setBar("Alberto–Domenico", { up: MENU, next: ["The table", "table", "#"] });
    return shown.element;
  };
}

async function update(apply) {
  const { port1, port2 } = new MessageChannel();
  service.controller?.postMessage(apply, [port2]);
  hasUpdate = Boolean(service.controller) && (await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data))));
  if (hasUpdate && apply) location.reload();
}

// On the first visit the service worker fetches everything, and tells how far it has got.
async function keepTheApp(bar) {
  const registering = service?.register("service.js").catch(() => null);
  if (service?.controller) return true;
  const registration = await registering;
  const worker = registration?.installing ?? registration?.waiting ?? registration?.active;
  if (!worker) return false;
  new BroadcastChannel(`primero ${registration.scope}`).onmessage = ({ data }) => (bar.value = data);
  while (!["activated", "redundant"].includes(worker.state)) await new Promise((resolve) => (worker.onstatechange = resolve));
  return worker.state === "activated";
}

async function begin() {
  const bar = make("progress", { "aria-label": "Getting ready" });
  say(panel("Getting ready", bar));
  isKept = await keepTheApp(bar);
  bar.removeAttribute("value");
  storage?.persist?.().then((granted) => (isPersistent = granted));
  try {
    const screen = await ask("live");
    if (isKept) update(!screen.in_evening);
  } catch (error) {
    const save = async () => handOver({ name: "primero-rescued.txt", text: await rescued() }, "text/plain");
    return say(panel("Primero cannot start", make("p", { className: "error", role: "alert" }, inWords(error)), button("Save a backup of the hands", save), isKept && button("Look for an update", () => update(true))));
  }
  service?.addEventListener("controllerchange", () => update(false));
  const paste = () => titled("Import", importView("Paste hands here, or choose a text file or a backup.", mergeView));
  start({ table, aboutAnEvening, views: { sample: sampleView, menu: menuView, ...CLUB_VIEWS, import: paste } });
}

window.addEventListener("beforeinstallprompt", (event) => (installing = event));

// Two windows would each go on from the same line, so the second waits for the first to close.
const forEver = () => begin().then(() => new Promise(() => {}));
if (!navigator.locks) say(panel("Primero cannot start", "It needs an address that begins with https, and a browser of 2023 or later."));
else navigator.locks.request("primero", { ifAvailable: true }, (lock) => {
  if (lock) return forEver();
  say(panel("Primero is open in another window", "Use that one, or close it. This one will then start by itself."));
  navigator.locks.request("primero", forEver);
});
