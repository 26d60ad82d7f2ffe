/** `./dev bench`. Tables go to standard output and progress to standard error. */

import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { launchOptions } from "../support/browser.ts";
import { ScriptedModel } from "../support/model/server.ts";
import { compare, comparisons } from "./comparison.ts";
import { features, measureFeatures } from "./features.ts";
import { causeOf } from "./report.ts";
import { longConversations } from "./seed.ts";
import { Stage } from "./stage.ts";

const options = {
  only: { type: "string" },
  runs: { type: "string", default: "3" },
  "margin-only": { type: "boolean", default: false },
  list: { type: "boolean" },
} as const;

async function main(): Promise<void> {
  const { values } = parseArgs({ options });
  const measures = [...comparisons, ...features];
  if (values.list) return console.log(measures.map(({ name, label }) => name.padEnd(16) + label).join("\n"));

  const runs = Number(values.runs);
  if (!Number.isInteger(runs) || runs < 1) throw new Error(`--runs needs a whole number above 0, not "${values.runs}"`);
  const only = values.only?.split(",");
  const unknown = only?.find(
    (asked) => !["comparison", "features", ...measures.map(({ name }) => name)].includes(asked),
  );
  if (unknown !== undefined) throw new Error(`No measure is called "${unknown}". --list shows them all.`);
  const choose = <T extends { name: string }>(group: string, all: T[]) =>
    all.filter(({ name }) => !only || only.includes(group) || only.includes(name));

  const seed = await longConversations();
  using model = await ScriptedModel.start();
  await using browser = await chromium.launch(launchOptions);
  await using stage = await new Stage(browser, model, seed).start();
  const machine = `${availableParallelism()} cores of ${cpus()[0].model}`;
  console.log(`Median of ${runs} on ${machine}, Chromium ${browser.version()}.`);

  const compared = choose("comparison", comparisons);
  if (compared.length) console.log(`\n${await compare(stage, compared, runs, values["margin-only"])}`);
  const own = choose("features", features);
  if (own.length) console.log(`\n${await measureFeatures(stage, own, runs)}`);
}

await main().catch((error) => {
  console.error(`bench: ${causeOf(error)}`);
  process.exit(1);
});
