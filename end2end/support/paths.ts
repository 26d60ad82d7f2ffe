import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");
export const tarball = join(root, "out/dsh-margin.tgz");

/** Where `./dev` keeps the tools it installs. */
export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "margin");
/** Where `./dev run` keeps conversations. */
export const data = join(process.env.XDG_DATA_HOME || join(homedir(), ".local/share"), "margin");
export const pinnedDsh = join(cache, "dsh/bin/dsh");

let scratch: string | undefined;
process.on("exit", () => scratch && rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

/** A new folder that is removed when this process ends. */
export function scratchDirectory(name: string): string {
  scratch ??= realpathSync(mkdtempSync(join(tmpdir(), "margin-")));
  return mkdtempSync(join(scratch, `${name}-`));
}

export function findProgram(...names: string[]): string | undefined {
  const directories = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
}
