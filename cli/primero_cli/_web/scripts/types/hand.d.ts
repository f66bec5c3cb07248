import type { Content } from "./dom.js";
import type { Flag, HandScreen } from "./routes.js";

export function flag(finding: Flag): HTMLElement;

export interface HandOptions {
  step?: number;
  from?: number;
  words?: HTMLElement;
  extra?: Content;
  link?: () => string;
  onMove?: (step: number) => void;
}

export class HandView {
  constructor(hand: HandScreen, options: HandOptions);
  hand: HandScreen;
  step: number;
  words: HTMLElement;
  element: HTMLElement;
}
