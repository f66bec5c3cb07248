// Asks Primero, whether that is on a server or on this phone. A carrier knows which.

/** @import { Address, PageWanted, Replies, Requests, ScorerScreen } from "./routes.js" */

/**
 * @typedef {object} Carrier
 * @property {(path: string, query: URLSearchParams, body: Blob | string | undefined) => Promise<any>} ask
 * @property {(onScreen: (screen: any) => void) => void} follow
 * @property {(path: string, query: URLSearchParams) => Promise<void>} handOver Gives the user a file.
 */

/** Primero has said no. Any other error means that it has said nothing. */
export class Refusal extends Error {
  /** @param {{ error: string }} answer */
  constructor(answer) {
    super(answer.error);
    this.answer = answer;
  }
}

/** @type {Carrier} */
let carrier;

/** @param {Carrier} chosen */
export function useCarrier(chosen) {
  carrier = chosen;
}

/** @type {(parameters: unknown) => URLSearchParams} */
const queryOf = (parameters) => new URLSearchParams(/** @type {string[][]} */ (parameters));

/** @type {<Path extends keyof Replies>(path: Path, ...request: Requests[Path]) => Promise<Replies[Path]>} */
export const ask = (path, ...[parameters, body]) =>
  carrier.ask(path, queryOf(parameters), body instanceof Blob ? body : JSON.stringify(body));

/** @type {<Screen = ScorerScreen>(onScreen: (screen: Screen) => void) => void} */
export const follow = (onScreen) => carrier.follow(onScreen);

/** @type {(path: "page" | "backup", parameters?: Address<PageWanted>) => Promise<void>} */
export const handOver = (path, parameters) => carrier.handOver(path, queryOf(parameters));

/** @type {(error: unknown) => string} */
export const inWords = (error) =>
  error instanceof Refusal ? error.message : "The server cannot be reached.";
