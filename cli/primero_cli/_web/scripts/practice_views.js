// The screens round the practice table: beginning, and the replay with its review.
import { ask } from "./api.js";
import { make, remembered } from "./dom.js";
import { action, field, form, submit } from "./forms.js";
import { setBar, takeKeys } from "./frame.js";
import { HandView } from "./hand.js";
import { fileOf, offer } from "./handset.js";
import { HouseRules, RULES_ARE_WRONG } from "./house_rules.js";
import { grid, panel, titled, under } from "./parts.js";
import { PracticeTable, keptSitting, practise, tryAgain } from "./practice.js";

/** @import { Values } from "./forms.js" */
/** @import { Drawing, View } from "./parts.js" */

/** @returns {Promise<Drawing>} */
async function beginning() {
  const rules = new HouseRules(await ask("practice-rules"));
  /** @param {Values} values */
  const begin = async ({ rivals, strength, guided }) => {
    const text = await rules.text();
    if (!text) return RULES_ARE_WRONG;
    const seed = Math.floor(Math.random() * 2 ** 30);
    const level = strength === "best" ? "best" : "beginner";
    await practise({
      do: "begin",
      begin: { rivals: Number(rivals), rules: text, strength: level, seed },
    });
    remembered("guided", guided ? "yes" : "no");
    location.replace("#practice=table");
  };
  const guided = make("input", {
    type: "checkbox",
    name: "guided",
    checked: true,
  });
  const element = form(
    "begin wide",
    begin,
    panel(
      "Play against the computer",
      field("Rivals", "rivals", { value: "2" }, [..."1234567"]),
      field("They play as", "strength", {}, [
        ["beginner", "Beginners"],
        ["best", "The computer's best"],
      ]),
      make("label", { className: "check" }, guided, "Explain what is new to me"),
      make("small", {}, "Practice never counts in the club's hands, league or accounts."),
    ),
    panel("Which rules?", rules.element),
    make("div", { className: "afloat" }, submit("Deal")),
  );
  return titled("Practise", under("Learn", "#learn"), element);
}

/** @type {(sitting: string) => Promise<Drawing>} */
async function replay(sitting) {
  const { hand, text, own } = await ask("practice-replay", {}, { sitting });
  const nextHand = async () => {
    await practise({ do: "next hand", sitting });
    location.replace("#practice=table");
  };
  const save = async () => void (await offer(fileOf({ name: "practice.txt", text })));
  return () => {
    const shown = new HandView(hand, {
      step: hand.steps.length,
      extra: grid(action("Next hand", nextHand, "main"), action("Save it as text", save)),
      review: async () => (await ask("practice-replay", {}, { sitting, review: true })).hand,
      reviewsAtOnce: true,
      own,
      tryAgain: (step) => tryAgain({ sitting, step }),
    });
    setBar("The replay", under("The table", "#practice=table"));
    takeKeys(shown);
    return shown.element;
  };
}

/** @type {View} */
export async function practiceView(wanted) {
  const [part, sitting] = [wanted.get("practice"), keptSitting()];
  const screen = sitting && part !== "new" && (await practise({ do: "show" }).catch(() => null));
  if (!screen) return beginning();
  if (part === "replay" && screen.waits_for === "nobody") return replay(screen.sitting);
  return () => new PracticeTable(screen).element;
}
