import { type ChildProcess, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { scratchDirectory } from "./paths.ts";

/** The value of NODE_OPTIONS that gives the wheel its workspace endpoints. */
export const wheelFix = `--require ${JSON.stringify(join(import.meta.dirname, "wheel-fix.cjs"))}`;

export interface Launch {
  program: string;
  patch: object[];
  port: number;
  args?: string[];
  env: NodeJS.ProcessEnv;
  cwd?: string;
}

/** A running `dsh web`. It emits each `line` that it prints. */
export class DshProcess extends EventEmitter<{ line: [string] }> {
  output = "";
  /** Settles once DSH has printed its login link. */
  readonly ready: Promise<{ port: number; token: string }>;
  readonly exited: Promise<unknown>;
  readonly #child: ChildProcess;

  constructor({ program, patch, port, args = [], env, cwd }: Launch) {
    super();
    const patchFile = join(scratchDirectory("patch"), "patch.yml");
    writeFileSync(patchFile, JSON.stringify(patch));
    const child = spawn(program, ["web", "--patch", patchFile, "--no-open", "--port", String(port), ...args], {
      env,
      cwd,
    });
    this.#child = child;
    this.exited = once(child, "exit").catch((error) => this.emit("line", error.message));
    for (const input of [child.stdout, child.stderr])
      createInterface({ input }).on("line", (line) => this.emit("line", line));

    this.ready = new Promise((resolve, reject) => {
      this.on("line", (line) => {
        this.output += `${line}\n`;
        const link = URL.parse(/^dsh web: (\S+)/.exec(line)?.[1] ?? "");
        const token = link?.searchParams.get("token");
        if (token) resolve({ port: port || Number(link?.port), token });
      });
      this.exited.then(() => reject(new Error(`DSH stopped before it was ready:\n${this.output}`)));
    });
  }

  async kill(signal: NodeJS.Signals): Promise<void> {
    this.#child.kill(signal);
    await this.exited;
  }
}

/** Whether a line is more than a stack frame or the wheel's complaint about an Office converter it lacks. */
export function isNews(line: string): boolean {
  return !/^\s+at |^office-to-pdf |^dsh: warning: 1 entry did not activate/.test(line);
}
