export function inWords(error: unknown): string;
