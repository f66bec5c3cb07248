// Sends each tap until it has been answered. Its id and version keep it from counting twice.
import { Refusal, ask } from "./api.js";
import { keptInTheTab } from "./parts.js";

/** @import { Tap, TapAnswer } from "./routes.js" */

/** @typedef {Omit<Tap, "id" | "version">} Request */
/** @typedef {Partial<TapAnswer>} Answer A refusal may have nothing but its error. */

const SLOWEST_DOUBLE_TAP = 350;
const MILLISECONDS_BEFORE_A_WARNING = 1200;
const PAUSE_BETWEEN_TRIES = 1000;
/** @type {ReturnType<typeof keptInTheTab<Tap>>} */
const underWay = keptInTheTab("unsent");
/** @type {ReturnType<typeof keptInTheTab<string>>} */
const ownName = keptInTheTab("scorer");

/** @type {(milliseconds: number) => Promise<void>} */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const randomId = () => [...crypto.getRandomValues(new Uint32Array(3))].join("-");

export class Taps {
  /** @param {(answer?: Answer, tap?: Tap) => void} onChange Called whenever a field here changes. */
  constructor(onChange) {
    this.onChange = onChange;
    this.scorer = ownName.read() ?? randomId();
    ownName.write(this.scorer);
    this.waiting = false;
    /** Whether a tap is waiting for its answer, or has only just been made. */
    this.busy = false;
    /** @type {Tap | null} A tap whose answer is overdue. */
    this.overdue = null;
  }

  /** Sends again a tap that a reload has cut short. */
  resume() {
    const tap = underWay.read();
    if (tap) this.deliver(tap);
  }

  /** @type {(version: string, request: Request) => Promise<Answer | undefined>} */
  async send(version, request) {
    if (!this.waiting)
      return this.deliver({ ...request, id: randomId(), version, scorer: this.scorer });
  }

  /** @param {Tap} tap */
  async deliver(tap) {
    const calm = sleep(SLOWEST_DOUBLE_TAP);
    const warn = () => {
      this.overdue = tap;
      this.onChange();
    };
    const timer = setTimeout(warn, MILLISECONDS_BEFORE_A_WARNING);
    this.busy = this.waiting = true;
    underWay.write(tap);
    this.onChange();
    /** @type {Answer | undefined} */
    let answer;
    while (!answer) {
      try {
        answer = await ask("tap", {}, tap);
      } catch (error) {
        if (error instanceof Refusal) answer = error.answer;
        else await Promise.all([warn(), sleep(PAUSE_BETWEEN_TRIES)]);
      }
    }
    clearTimeout(timer);
    underWay.write(null);
    [this.overdue, this.waiting] = [null, false];
    this.onChange(answer, tap);
    calm.then(() => {
      this.busy = this.waiting;
      this.onChange();
    });
    return answer;
  }
}
