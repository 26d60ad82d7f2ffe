import { dismissNotice, margin, official } from "./clients.ts";
import { attempt, format, median, table, type Unit } from "./report.ts";
import { type Figures, fence, load, long, type Scenario, stream, typing } from "./scenarios.ts";
import type { Stage } from "./stage.ts";

export interface Comparison {
  name: string;
  label: string;
  unit: Unit;
  scenario: Scenario;
  /** The least ratio of the official figure to Margin's, or the most that Margin's may be. */
  goal?: { ratio: number } | { atMost: number };
}

const row = (name: string, label: string, unit: Unit, scenario: Scenario, goal?: Comparison["goal"]): Comparison => ({
  name,
  label,
  unit,
  scenario,
  goal,
});

export const comparisons = [
  row("cold", "Cold load to the last reply, 20 turns", "ms", load, { ratio: 5 }),
  row("bytes", "Static bytes for that load", "bytes", load, { ratio: 8 }),
  row("all-bytes", "The same, with what loads afterwards", "bytes", load),
  row("warm", "Warm reload", "ms", load, { ratio: 6 }),
  row("switch", "Switch to the 1,000-turn conversation", "ms", long, { ratio: 4 }),
  row("first-turn", "From there to its first turn", "ms", long, { ratio: 20 }),
  row("memory", "Then JS heap plus wasm memory", "bytes", long, { ratio: 8 }),
  row("nodes", "Then DOM nodes", "count", long, { ratio: 20 }),
  row("scroll", "Scrolling it, frame p95", "ms", long, { ratio: 50 }),
  row("stream", "Streaming 40 KB of markdown, CPU at 20 turns", "ms", stream, { ratio: 3 }),
  row("stream-frames", "The same, frame p95", "ms", stream, { ratio: 5 }),
  row("long-tasks", "The same, long tasks", "count", stream, { atMost: 0 }),
  row("stream-long", "The same, CPU at 1,000 turns", "ms", long, { ratio: 9 }),
  row("fence", "Streaming a 200 KB code fence, CPU per frame near its end", "ms", fence, { ratio: 30 }),
  row("fence-growth", "The same, against its start", "times", fence, { atMost: 1.5 }),
  row("typing", "Key to paint while streaming, p95", "ms", typing, { ratio: 4 }),
];

export async function compare(stage: Stage, chosen: Comparison[], runs: number, marginOnly: boolean): Promise<string> {
  const clients = marginOnly ? [margin] : [official, margin];
  if (!marginOnly) {
    await using tab = await stage.blankTab();
    await dismissNotice(tab.page);
  }
  const wants = (measure: string) => chosen.some(({ name }) => name === measure);
  const results = { Official: [] as Figures[], Margin: [] as Figures[] };
  for (let run = 1; run <= runs; run++) {
    for (const scenario of new Set(chosen.map((comparison) => comparison.scenario))) {
      // Taking turns to go first spreads any advantage of a warmer host.
      for (const client of run % 2 ? clients : clients.toReversed()) {
        const name = `Run ${run} of ${runs}, ${scenario.name}, ${client.name}`;
        results[client.name].push(...(await attempt(name, () => scenario(stage, client, wants))));
      }
    }
  }

  const rows = chosen.map(({ name, label, unit, goal }) => {
    const [theirs, ours] = [results.Official, results.Margin].map((all) =>
      median(all.flatMap((figures) => figures[name] ?? [])),
    );
    const ratio = goal && "atMost" in goal ? Number.NaN : theirs / ours;
    return [label, format(theirs, unit), format(ours, unit), format(ratio, "times"), verdict(goal, ours, ratio, unit)];
  });
  return table([["Measure", "Official", "Margin", "Ratio", "Goal"], ...rows]);
}

function verdict(goal: Comparison["goal"], ours: number, ratio: number, unit: Unit): string {
  if (!goal) return "";
  const [aim, isMissed] =
    "ratio" in goal ? [`${goal.ratio}x`, ratio < goal.ratio] : [`≤ ${format(goal.atMost, unit)}`, ours > goal.atMost];
  return isMissed ? `${aim}, missed` : aim;
}
