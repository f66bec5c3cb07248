export const SUITS: Record<string, string[]>;
export function card(written: string): SVGElement;
export function cardName(card: string): string;
export function smallCard(card: string): HTMLElement;
export function withCards<Holder extends Node>(element: Holder, how?: { line: boolean }): Holder;
