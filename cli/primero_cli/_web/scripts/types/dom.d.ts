// This folder declares the routes, and the scripts of the shared page, which have no types.
export type Content = Node | string | number | false | null | undefined | Content[];
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties?: Record<string, unknown>,
  ...children: Content[]
): HTMLElementTagNameMap[Tag];
export function fill(element: Element, ...children: Content[]): void;
export function built(markup: string): DocumentFragment;
export function button(
  label: Content,
  onclick: () => unknown,
  properties?: Record<string, unknown>,
): HTMLButtonElement;
export function byId(id: string): HTMLElement;
export function icon(name: string): SVGElement;
export function classes(flags: Record<string, unknown>): string;
export function address(): URLSearchParams;
export function replaceAddress(parameters: Record<string, string>): void;
export function knowNames(names: string[]): void;
export function copied(text: string): boolean;
export function remembered(name: string, value?: string): string | null;

export function isOpenToOthers(): boolean;
