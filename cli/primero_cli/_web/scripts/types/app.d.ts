import type { Content } from "./dom.js";
import type { Offer } from "./routes.js";

export interface News {
  said: string | string[];
  html?: string | null;
  payments?: string[];
  offers?: Array<Offer | { label: string; act: () => Promise<News> }>;
}
export function changed(news: News, hash?: string): void;
export function link(label: Content, href: string): HTMLAnchorElement;
export function titled(title: string, ...content: Content[]): () => HTMLElement;
