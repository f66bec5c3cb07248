import type { Content } from "./dom.js";
import type { HandOptions, HandView } from "./hand.js";
import type { HandScreen } from "./routes.js";

export type BarLink = [label: string, icon: string, address: string | null | undefined];
export interface Bar {
  up?: BarLink;
  next?: BarLink;
  occasion?: string | null;
  tools?: Content;
}

export function setBar(title: string, bar?: Bar): void;
export function leaveHand(): void;
export function takeKeys(view: HandView): void;
export function openHand(
  hand: HandScreen,
  wanted: URLSearchParams,
  options: HandOptions,
  kept: string[][],
): HandView;
