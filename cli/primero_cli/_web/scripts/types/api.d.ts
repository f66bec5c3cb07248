import type { Address, PageWanted, Replies, Requests } from "./routes.js";

export function ask<Path extends keyof Replies>(
  path: Path,
  ...request: Requests[Path]
): Promise<Replies[Path]>;
export function download(label: string, path: "page", parameters: Address<PageWanted>): HTMLElement;
