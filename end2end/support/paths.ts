import { existsSync, mkdtempSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");
export const tarball = join(root, "out/dsh-margin.tgz");
export const wheelFix = join(import.meta.dirname, "wheel-fix.cjs");

/** Where `./dev` keeps the tools it installs. */
export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "margin");
export const pinnedDsh = join(cache, "dsh/bin/dsh");

export function scratchDirectory(name: string): string {
  return realpathSync(mkdtempSync(join(tmpdir(), `margin-${name}-`)));
}

export function findProgram(...names: string[]): string | undefined {
  const directories = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
}
