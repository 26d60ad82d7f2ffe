import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/paths.ts";

/** The manual's examples in one language. Tests run these, so that the manual cannot drift. */
export function examples(language: string): string[] {
  const manual = readFileSync(join(root, "docs/install.md"), "utf8");
  return Array.from(manual.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), ([, code]) => code);
}
