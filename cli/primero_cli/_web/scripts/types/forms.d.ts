import type { News } from "./app.js";
import type { Content } from "./dom.js";

export type Values = Record<string, string>;
export type Choice = string | [value: string, words: string];
export const LOOSE: Record<string, unknown>;
export const NUMERIC: Record<string, unknown>;
export function field(
  label: string,
  name: string,
  properties?: Record<string, unknown>,
  choices?: Choice[],
): HTMLLabelElement;
export function form(
  className: string,
  onDone: (values: Values) => unknown,
  ...children: Content[]
): HTMLFormElement;
export function submit(label: string): HTMLButtonElement;
export function sentences(list: string[], className?: string): HTMLElement[];
export function told(news: News): Content;
export function confirm(
  area: HTMLElement,
  preview: Content,
  label: string,
  onYes: () => unknown,
): void;
