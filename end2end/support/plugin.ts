import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, scratchDirectory, tarball } from "./paths.ts";

let unpacked: string | undefined;

/** A folder holding the contents of `out/dsh-margin.tgz`, for as long as this process lives. */
export function unpackedPackage(): string {
  if (unpacked) return unpacked;
  if (!existsSync(tarball)) throw new Error("No package: run `./dev package`, or set MARGIN_DIST to a Trunk build");
  const directory = scratchDirectory("package");
  execFileSync("tar", ["-xzf", tarball, "-C", directory, "--strip-components=1"]);
  unpacked = directory;
  return directory;
}

/** The patch row that loads Margin: its source with the build in MARGIN_DIST if set, else the package. */
export function pluginRow(config: object = {}, id = "margin"): object {
  const dist = process.env.MARGIN_DIST;
  if (dist) {
    const name = join(root, "host/src/index.ts");
    return { insert: [{ id, name, config: { appDir: resolve(root, dist), ...config } }] };
  }
  const directory = unpackedPackage();
  const { main } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
  return { insert: [{ id, name: join(directory, main), config }] };
}
