import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Gateway } from "./gateway.ts";
import { pinnedDsh, scratchDirectory, wheelFix } from "./paths.ts";
import { pluginRow } from "./plugin.ts";

export interface HostOptions {
  /** `false` starts stock DSH; an object is the plugin's config. */
  plugin?: boolean | object;
  /** `false` leaves the wheel without its workspace endpoints. */
  workaround?: boolean;
  /** More patch rows, such as `{ id: "session-log-deepseek", config: { enabled: false } }`. */
  patch?: object[];
  /** More arguments for `dsh web`. */
  args?: string[];
  /** More environment; `undefined` removes a variable, such as `DEEPSEEK_API_KEY`. */
  env?: Record<string, string | undefined>;
  /** A home that outlasts the host. By default it gets a scratch one. */
  home?: string;
  port?: number;
}

/** The pinned DSH, running for real against a scripted model. */
export class Host {
  readonly home: string;
  readonly gateway = new Gateway(this);
  port: number;
  token = "";
  /** The login cookie as `name=value`. It survives restarts. */
  cookie = "";
  /** Everything the host has printed since it last started. */
  output = "";
  #options: HostOptions;
  #process?: ChildProcess;
  readonly #modelUrl: string;

  constructor(modelUrl: string, options: HostOptions = {}) {
    this.#modelUrl = modelUrl;
    this.#options = options;
    this.home = options.home ?? scratchDirectory("home");
    this.port = options.port ?? 0;
  }

  get origin(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** The environment of every `dsh` command. It is bare, so that the machine's own settings stay out. */
  get env(): NodeJS.ProcessEnv {
    return {
      PATH: process.env.PATH,
      LANG: "C.UTF-8",
      HOME: this.home,
      DSH_HOME: join(this.home, ".dsh"),
      DSH_TELEMETRY_MODE: "DISABLED",
      DEEPSEEK_API_KEY: "scripted",
      DEEPSEEK_BASE_URL: this.#modelUrl,
      DEEPSEEK_SEARCH_BASE_URL: this.#modelUrl,
      NODE_OPTIONS: this.#options.workaround === false ? undefined : `--require ${JSON.stringify(wheelFix)}`,
      ...this.#options.env,
    };
  }

  /** Starts on the same port and home as before. Changed options stay in force. */
  async start(changes: HostOptions = {}): Promise<this> {
    this.#options = { ...this.#options, ...changes };
    const args = ["web", "--patch", this.#writePatch(), "--no-open", "--port", String(this.port)];
    const child = spawn(pinnedDsh, [...args, ...(this.#options.args ?? [])], { cwd: this.home, env: this.env });
    this.#process = child;
    this.token = await this.#awaitLink(child);
    const login = await fetch(`${this.origin}/?token=${this.token}`, { redirect: "manual" });
    this.cookie = login.headers.getSetCookie()[0]?.split(";")[0] ?? "";
    return this;
  }

  /** A crash by default; `SIGTERM` is a clean shutdown. */
  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    const child = this.#process;
    if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, "exit");
  }

  async restart(changes: HostOptions = {}): Promise<this> {
    await this.kill();
    return this.start(changes);
  }

  async dispose(): Promise<void> {
    await this.kill();
    if (!this.#options.home) rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
  }

  #writePatch(): string {
    const { plugin = true, patch = [] } = this.#options;
    const rows = plugin ? [pluginRow(plugin === true ? {} : plugin), ...patch] : patch;
    const file = join(this.home, "patch.yml");
    mkdirSync(this.home, { recursive: true });
    writeFileSync(file, JSON.stringify(rows));
    return file;
  }

  #awaitLink(child: ChildProcess): Promise<string> {
    this.output = "";
    return new Promise((resolve, reject) => {
      const read = (data: Buffer) => {
        this.output += data;
        const [, port, token] = /^dsh web: \S*?(?::(\d+))?\/[^\s:]*\?token=(\S+)\s/m.exec(this.output) ?? [];
        if (!token) return;
        this.port ||= Number(port);
        resolve(token);
      };
      child.stdout?.on("data", read);
      child.stderr?.on("data", read);
      child.on("error", reject);
      child.on("exit", () => reject(new Error(`DSH stopped before it was ready:\n${this.output}`)));
    });
  }
}
