// This folder declares the scripts that have no types of their own, and the routes.
export type Content = Node | string | number | false | null | undefined | Content[];
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties?: Record<string, unknown>,
  ...children: Content[]
): HTMLElementTagNameMap[Tag];
export function fill(element: Element, ...children: Content[]): void;
export function built(markup: string): DocumentFragment;
