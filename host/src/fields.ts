import { Refusal } from "./refusal.ts";

const MAX_ID_LENGTH = 200;
const MAX_TEXT_LENGTH = 4_000_000;

/** Reads an object that came from outside. A field of the wrong kind is refused by name. */
export class Fields {
  readonly #values: Record<string, unknown>;

  constructor(value: unknown, name: string) {
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      throw invalid(name, "an object");
    }
    this.#values = value as Record<string, unknown>;
  }

  has(name: string): boolean {
    return this.#values[name] !== undefined;
  }

  string(name: string): string {
    const value = this.#values[name];
    if (typeof value !== "string") throw invalid(name, "a string");
    return value;
  }

  id(name: string): string {
    const value = this.string(name);
    if (value === "" || value.length > MAX_ID_LENGTH || !value.isWellFormed()) {
      throw invalid(name, `1 to ${MAX_ID_LENGTH} characters long`);
    }
    return value;
  }

  /** Providers refuse lone surrogates, and one in the log would fail every later request. */
  text(name: string): string {
    const value = this.string(name);
    if (value.length > MAX_TEXT_LENGTH) {
      throw invalid(name, `at most ${MAX_TEXT_LENGTH} characters long`);
    }
    return value.toWellFormed();
  }

  index(name: string): number {
    return readIndex(this.#values[name], name);
  }

  list<Item>(name: string, limit: number, read: (item: unknown, name: string) => Item): Item[] {
    const value = this.#values[name];
    if (!Array.isArray(value) || value.length > limit) {
      throw invalid(name, `a list of at most ${limit} items`);
    }
    return value.map((item, index) => read(item, `${name}[${index}]`));
  }
}

export function readIndex(value: unknown, name: string): number {
  if (typeof value !== "number" || !Number.isSafeInteger(value) || value < 0) {
    throw invalid(name, "a whole number, 0 or more");
  }
  return value;
}

export function invalid(name: string, expected: string): Refusal {
  return new Refusal("bad-request", `"${name}" must be ${expected}.`, { field: name });
}
