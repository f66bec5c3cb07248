// Getting the only copy off the phone. It counts as sent only once the scorer says that it arrived.
import { ask } from "./api.js";
import { changed, route } from "./app.js";
import { button, make, remembered } from "./dom.js";
import { action } from "./forms.js";
import { fileOf, offer } from "./handset.js";
import { panel, sentences } from "./parts.js";
import { closeSheet, openSheet } from "./sheet.js";

// How many events the last backup had, while nobody has yet said that it arrived.
const UNDER_WAY = `backup under way ${new URL("..", import.meta.url).pathname}`;

async function hasArrived() {
  await ask("sent", { from: remembered(UNDER_WAY) || 0 });
  remembered(UNDER_WAY, "");
  changed({ said: "Good. That backup is marked as sent." });
}

export async function sendABackup() {
  const backup = await ask("backup");
  const file = fileOf(backup);
  const how = await offer(file);
  if (how === "cancelled") return "It was not sent.";
  remembered(UNDER_WAY, `${backup.events}`);
  const words = {
    shared: "Ask whoever you sent it to whether it came. A phone cannot tell.",
    saved: `${file.name} should now be among this phone's downloads. Send it on from there, by a chat or a mail.`,
  };
  // An installed app on an iPhone may drop a download that was not begun by a tap on a link.
  const again = make(
    "a",
    { className: "button bare", href: URL.createObjectURL(file), download: file.name },
    "No file? Save it again",
  );
  const notYet = () => {
    closeSheet();
    route({ inPlace: true });
  };
  openSheet(
    "Has it arrived?",
    sentences([words[how], "It is safe only once it is somewhere other than this phone."]),
    button("Not yet", notYet, { className: "main" }),
    action("Yes, it has arrived", hasArrived),
    again,
  );
}

/** @param {string | null} what What has no other copy, if anything. */
export function sending(what) {
  const isUnderWay = what && remembered(UNDER_WAY);
  const element = panel(
    what ? "Not sent yet" : "A backup",
    make(
      "p",
      {},
      what
        ? `${what}: this phone has the only copy.`
        : "One file holds every hand and payment. Nothing here is waiting to be sent.",
    ),
    action(
      isUnderWay ? "Send a backup again" : "Send a backup",
      sendABackup,
      what && !isUnderWay ? "main" : "",
    ),
    isUnderWay && action("The last one has arrived", hasArrived),
  );
  element.classList.toggle("urgent", Boolean(what));
  return element;
}
