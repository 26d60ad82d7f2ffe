import {
  conversations,
  diff,
  editing,
  file,
  find,
  type Interaction,
  notes,
  pdf,
  recall,
  type Sample,
  switching,
} from "./interactions.ts";
import { attempt, format, median, table } from "./report.ts";
import type { Stage } from "./stage.ts";

export interface Feature {
  name: string;
  label: string;
  /** The usual size. Each feature is also measured at ten times this. */
  size: number;
  of: string;
  interaction: Interaction;
}

export const features: Feature[] = [
  { name: "find", label: "Find in the whole history", size: 100, of: "turns", interaction: find },
  { name: "recall", label: "Recall earlier prompts", size: 100, of: "turns", interaction: recall },
  { name: "edit", label: "Edit an early message", size: 100, of: "turns", interaction: editing },
  { name: "notes", label: "Many pending notes", size: 20, of: "notes", interaction: notes },
  { name: "file", label: "A long source file", size: 2000, of: "lines", interaction: file },
  { name: "diff", label: "A large diff", size: 2000, of: "lines", interaction: diff },
  { name: "pdf", label: "A long PDF", size: 20, of: "pages", interaction: pdf },
  { name: "sidebar", label: "Many conversations", size: 100, of: "conversations", interaction: conversations },
  { name: "switches", label: "Memory after switching", size: 10, of: "switches", interaction: switching },
];

export async function measureFeatures(stage: Stage, chosen: Feature[], runs: number): Promise<string> {
  const rows = [["Interaction", "Usual size", "Usual", "At 10x", "Growth", "Longest frame at 10x"]];
  for (const { name, size, of, interaction } of chosen) {
    const usual: Sample[][] = [];
    const large: Sample[][] = [];
    for (let run = 1; run <= runs; run++) {
      const at = (size: number) =>
        attempt(`Run ${run} of ${runs}, ${name}, ${size} ${of}`, () => interaction(stage, size));
      usual.push(...(await at(size)));
      large.push(...(await at(size * 10)));
    }
    for (const [index, { label, unit }] of (usual[0] ?? large[0] ?? []).entries()) {
      const [small, big] = [usual, large].map((all) => median(all.map((samples) => samples[index].value)));
      const longestFrame = median(large.flatMap((samples) => samples[index].longestFrame ?? []));
      const figures = [
        format(small, unit),
        format(big, unit),
        format(big / small, "times"),
        format(longestFrame, "ms"),
      ];
      rows.push([label, `${format(size, "count")} ${of}`, ...figures]);
    }
  }
  return table(rows);
}
