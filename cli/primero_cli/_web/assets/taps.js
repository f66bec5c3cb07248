// Sends each tap until the server has answered it. Its id and version keep it from counting twice.
import { Refusal } from "./answers.js";
import { ask } from "./api.js";

const STORE = `unsent ${location.pathname}`;
const SLOWEST_DOUBLE_TAP = 350;
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const randomId = () => [...crypto.getRandomValues(new Uint32Array(3))].join("-");

function keep(tap) {
  try {
    if (tap) sessionStorage.setItem(STORE, JSON.stringify(tap));
    else sessionStorage.removeItem(STORE);
  } catch {
    // With no storage, only a reload in the middle of a tap is not covered.
  }
}

function kept() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE));
  } catch {
    return null;
  }
}

export class Taps {
  // `onChange` is called with any answer, whenever `busy` or `unsent` has changed.
  constructor(onChange) {
    this.onChange = onChange;
    this.busy = this.waiting = false;
    this.unsent = null;
  }

  resume() {
    if (kept()) this.deliver(kept());
  }

  send(version, request) {
    if (!this.busy) return this.deliver({ id: randomId(), version, ...request });
  }

  async deliver(tap) {
    const calm = sleep(SLOWEST_DOUBLE_TAP);
    this.busy = this.waiting = true;
    keep(tap);
    this.onChange();
    let answer;
    while (!answer) {
      try {
        answer = await ask("tap", {}, tap);
      } catch (error) {
        answer = error instanceof Refusal && error.answer;
        this.unsent = tap.line ?? "the evening";
        if (!answer) await Promise.all([this.onChange(), sleep(1000)]);
      }
    }
    keep(null);
    this.unsent = null;
    this.onChange(answer);
    this.waiting = false;
    calm.then(() => {
      this.busy = false;
      this.onChange();
    });
    return answer;
  }
}
