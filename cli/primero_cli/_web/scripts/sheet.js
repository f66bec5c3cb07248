// The sheet that rises over a screen to ask one thing. Escape or Back closes it.
import { withCards } from "./cards.js";
import { button, fill, make } from "./dom.js";
import { form, submit } from "./forms.js";
import { grid, tool } from "./parts.js";

/** @import { Content } from "./dom.js" */

// What a sheet shows slides under the finger, so the second tap of a double tap must not count.
const MILLISECONDS_ASLEEP = 250;
const sheet = make("dialog", { id: "sheet", "aria-labelledby": "sheet-title" });
let shownAt = 0;

// So that Back can close a sheet, the view gets a second entry in the history. Closing the sheet
// otherwise leaves that entry there, since going back is slow and could undo the user's next tap.
const FIRST_OF_TWO = "under a sheet";
let hasTwoEntries = false;
let addressUnderneath = "";

function catchBack() {
  addressUnderneath = location.href;
  if (hasTwoEntries) return;
  history.scrollRestoration = "manual";
  history.replaceState(FIRST_OF_TWO, "");
  history.pushState(null, "");
  hasTwoEntries = true;
}

window.addEventListener("hashchange", () => (hasTwoEntries = false));
window.addEventListener("popstate", ({ state }) => {
  hasTwoEntries = false;
  if (state !== FIRST_OF_TWO) return;
  if (sheet.open) {
    history.replaceState(null, "", addressUnderneath);
    closeSheet();
  } else {
    history.replaceState(null, "");
    history.back(); // There was no sheet to close, so Back was meant to leave the view.
  }
});

document.body.append(sheet);
sheet.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.timeStamp - shownAt < MILLISECONDS_ASLEEP) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target === sheet) closeSheet(); // That is the dimmed screen behind it.
  },
  { capture: true },
);

/** @type {(title: string, ...content: Content[]) => void} */
export function openSheet(title, ...content) {
  const heading = make("h2", { id: "sheet-title", tabIndex: -1 }, title);
  const close = tool("close", "Close", closeSheet);
  const body = make(
    "div",
    { className: "stack", tabIndex: 0, role: "group", "aria-label": title },
    content,
  );
  fill(sheet, make("header", {}, withCards(heading), close), body);
  if (!sheet.open) {
    catchBack();
    sheet.showModal();
  }
  heading.focus();
  shownAt = performance.now();
}

export function closeSheet() {
  sheet.close();
  fill(sheet);
}

/**
 * Takes no further tap on what the sheet now shows, until this work is done.
 * @param {unknown} work
 */
export async function whileWaitingFor(work) {
  const shown = sheet.lastElementChild;
  shown?.setAttribute("aria-busy", "true");
  try {
    return await work;
  } finally {
    shown?.removeAttribute("aria-busy");
  }
}

export const sheetIsOpen = () => sheet.open;

/**
 * Shows what a change would do, and makes it only on a second tap.
 * @param {Content} preview
 * @param {string} label
 * @param {() => unknown} onYes It may give an error's words.
 */
export function confirm(preview, label, onYes, title = "Nothing is changed yet") {
  const answers = grid(button("Leave it", closeSheet), submit(label));
  answers.classList.add("answers");
  openSheet(title, withCards(form("stack", onYes, preview, answers)));
}
