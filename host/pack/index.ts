/** Writes `out/dsh-margin.tgz` from the plugin's source and the Trunk build named by the first argument. */

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { compress, mergeStylesheets } from "./app.ts";

const root = resolve(import.meta.dirname, "../..");
const out = join(root, "out");
const stage = join(out, "package");
const app = join(stage, "app");

const [dist = ""] = process.argv.slice(2);
if (!existsSync(join(dist, "index.html"))) {
  console.error(`"${dist}" is not a Trunk build: it has no index.html`);
  process.exit(1);
}

rmSync(stage, { recursive: true, force: true });
cpSync(dist, app, { recursive: true });
mergeStylesheets(app);
await compress(app);

// Node runs TypeScript, but not from inside node_modules.
const tsc = join(root, "end2end/node_modules/.bin/tsc");
execFileSync(tsc, ["-p", join(root, "host"), "--outDir", join(stage, "lib")], { stdio: "inherit" });
for (const name of ["package.json", "cordis.patch.yml"]) cpSync(join(root, "host", name), join(stage, name));
cpSync(join(root, "LICENSE"), join(stage, "LICENSE"));

// The variable stops macOS from adding its own files to the archive.
execFileSync("tar", ["-czf", "dsh-margin.tgz", "package"], {
  cwd: out,
  env: { ...process.env, COPYFILE_DISABLE: "1" },
});
