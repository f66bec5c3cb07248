// What any way of reaching Primero has in common, be it over the network or on this phone.
import { byId, fill } from "./dom.js";

export class Refusal extends Error {
  constructor(answer) {
    super(answer.error);
    this.answer = answer;
  }
}

export const inWords = (error) => (error instanceof Refusal ? error.message : "The server cannot be reached.");

export function setBanner(text) {
  fill(byId("banner"), text);
  byId("banner").hidden = !text;
}
