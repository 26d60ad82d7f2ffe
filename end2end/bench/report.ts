export type Unit = "ms" | "bytes" | "count" | "times";

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);

const rounded = (value: number) => value.toLocaleString("en-US", { maximumFractionDigits: value < 10 ? 1 : 0 });

export function format(value: number, unit: Unit): string {
  if (!Number.isFinite(value)) return "";
  if (unit === "ms") return value < 1000 ? `${rounded(value)} ms` : `${rounded(value / 1000)} s`;
  if (unit === "bytes") return value < 1e7 ? `${rounded(value / 1e3)} KB` : `${rounded(value / 1e6)} MB`;
  return unit === "times" ? `${rounded(value)}x` : rounded(value);
}

/** A Markdown table with its figures aligned right. */
export function table([heading, ...rows]: string[][]): string {
  const rule = heading.map((_, column) => (column ? "--:" : "---"));
  return [heading, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Runs a measure and reports its progress. A failure leaves a gap in the table instead of losing the rest. */
export async function attempt<T>(name: string, measure: () => Promise<T>): Promise<T[]> {
  const began = performance.now();
  try {
    const result = await measure();
    console.error(`${name}: done in ${format(performance.now() - began, "ms")}`);
    return [result];
  } catch (error) {
    console.error(`${name}: FAILED: ${causeOf(error)}`);
    process.exitCode = 1;
    return [];
  }
}

/** The first error, where cleaning up after it raised another. */
export function causeOf(error: unknown): string {
  return error instanceof SuppressedError ? causeOf(error.suppressed) : (error as Error).message;
}
