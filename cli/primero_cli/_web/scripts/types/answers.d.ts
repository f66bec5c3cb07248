export function inWords(error: unknown): string;

export class Refusal extends Error {}
