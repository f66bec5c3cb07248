import type { Content } from "./dom.js";
import type { Bar } from "./frame.js";
import type { Flag, HandData } from "./routes.js";

export function flag(finding: Flag): HTMLElement;

export interface HandOptions {
  step?: number;
  from?: number;
  words?: HTMLElement;
  extra?: Content;
  link?: () => string;
  bar?: Bar;
  review?: () => Promise<HandData>;
  reviewsAtOnce?: boolean;
  own?: number[];
  tryAgain?: (step: number) => Promise<void>;
  onMove?: (step: number) => void;
}

export class HandView {
  constructor(hand: HandData, options: HandOptions);
  hand: HandData;
  step: number;
  words: HTMLElement;
  element: HTMLElement;
}
