// The controls for a table's rules. Primero says what they are, and what each change leads to.
import { ask, inWords } from "./api.js";
import { fill, make } from "./dom.js";
import { NUMERIC, field, pair } from "./forms.js";
import { row, rows, trouble } from "./parts.js";
import { closeSheet, openSheet } from "./sheet.js";

/** @import { Control, RulesForm } from "./routes.js" */

export const RULES_ARE_WRONG = "Put the rules right first.";

export class HouseRules {
  set = make("div");
  numbers = make("div");
  others = make("div", { className: "stack" });
  trouble = make("div");
  element = make(
    "div",
    { className: "stack" },
    this.set,
    this.numbers,
    this.trouble,
    make("details", {}, make("summary", {}, "Pack, ranking and other house rules"), this.others),
  );
  changing = Promise.resolve();
  /** @type {Map<string | undefined, string>} By rule, why the value in its field was refused. */
  refused = new Map();

  /** @param {RulesForm} rules */
  constructor(rules) {
    this.rules = rules;
    this.draw();
  }

  /** @param {string} text */
  static async of(text) {
    return new HouseRules(await ask("rules", { rules: text }));
  }

  /** Gives the rules to log, once every change has been answered; or null if one was refused. */
  async text() {
    await this.changing;
    return this.refused.size ? null : this.rules.rules;
  }

  /** @param {{ set?: string, rule?: string, value?: string }} wanted */
  change(wanted) {
    this.changing = this.changing.then(async () => {
      try {
        this.rules = await ask("rules", { rules: this.rules.rules, ...wanted });
        this.refused.delete(wanted.rule);
        this.draw(wanted.rule);
        this.element.dispatchEvent(new Event("input", { bubbles: true }));
      } catch (error) {
        this.refused.set(wanted.rule, inWords(error));
      }
      fill(
        this.trouble,
        [...this.refused.values()].map((why) => trouble(why)),
      );
    });
  }

  chooseASet() {
    const sets = this.rules.sets.map(({ name, title, sentence }) =>
      row(title, sentence, () => {
        closeSheet();
        this.change({ set: name });
      }),
    );
    openSheet("Which game do you play?", rows(sets));
  }

  /** @param {string | null} [changed] The rule that was changed. Its field keeps what is typed. */
  draw(changed) {
    const { set, controls } = this.rules;
    fill(this.set, rows(row(set.title, set.sentence, () => this.chooseASet())));
    const numbers = controls.filter((control) => control.kind === "number");
    if (changed === "values" || numbers.some((control) => control.rule === changed)) return;
    for (const rule of this.refused.keys())
      if (!changed || !numbers.some((control) => control.rule === rule)) this.refused.delete(rule);
    if (!changed) fill(this.numbers, pair(numbers.map((control) => this.control(control))));
    fill(
      this.others,
      controls.filter((one) => one.kind !== "number").map((one) => this.control(one)),
    );
    if (changed)
      /** @type {HTMLElement | null} */ (this.others.querySelector(`[name="${changed}"]`))?.focus({
        preventScroll: true,
      });
  }

  /** @param {Control} control */
  control({ rule, label, kind, value, options, meaning }) {
    /** @param {Event} event */
    const onchange = (event) =>
      this.change({ rule, value: /** @type {HTMLInputElement} */ (event.target).value });
    if (kind === "number")
      return field(label, rule, { ...NUMERIC, value, onchange, placeholder: "none" });
    if (kind === "choice") {
      const entry = field(label, rule, { value, onchange }, options);
      return make("div", {}, entry, make("small", {}, meaning));
    }
    const changePoints = () => {
      const inputs = [...points.querySelectorAll("input")];
      this.change({
        rule,
        value: inputs.map((input, place) => `${options[place][0]}:${input.value}`).join("/"),
      });
    };
    const ranks = options.map(([rank, worth]) =>
      field(rank.replace("T", "10"), `points-${rank}`, {
        ...NUMERIC,
        value: worth,
        onchange: changePoints,
      }),
    );
    const points = make("fieldset", { className: "ranks" }, make("legend", {}, label), ranks);
    return points;
  }
}
