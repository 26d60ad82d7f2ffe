/** A request turned down for a reason its sender can act on. */
export class Refusal extends Error {
  readonly code: string;
  readonly details: object;

  constructor(reason: string, message: string, details: object = {}) {
    super(message);
    this.code = `margin/${reason}`;
    this.details = details;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
