/**
 * Commits a package to a branch of the repository in the current directory, so that it installs from a git URL
 * with nothing to build. Arguments: the tarball and the branch. The work tree and index are left alone.
 */

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [tarball, branch] = process.argv.slice(2);
const ref = `refs/heads/${branch}`;
const exists = (object: string) => spawnSync("git", ["cat-file", "-e", object]).status === 0;

if (exists(ref) && !exists(`${ref}:cordis.patch.yml`)) {
  console.error(`The branch "${branch}" holds something other than Margin's package. Choose another name.`);
  process.exit(1);
}

const scratch = mkdtempSync(join(tmpdir(), "margin-branch-"));
const env = { ...process.env, GIT_INDEX_FILE: join(scratch, "index") };
const git = (...args: string[]) => execFileSync("git", args, { env, encoding: "utf8" }).trim();
try {
  execFileSync("tar", ["-xzf", tarball, "-C", scratch]);
  const files = join(scratch, "package");
  const { version } = JSON.parse(readFileSync(join(files, "package.json"), "utf8"));
  git("--work-tree", files, "add", "--all", "--force");
  const parent = exists(ref) ? ["-p", ref] : [];
  git("update-ref", ref, git("commit-tree", git("write-tree"), ...parent, "-m", `Build Margin ${version}`));
  console.log(`Committed the package to the branch "${branch}"`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
