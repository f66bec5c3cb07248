export function enliven(view: HTMLElement): void;
