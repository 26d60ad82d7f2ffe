import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DshProcess, wheelFix } from "./dsh.ts";
import { Gateway } from "./gateway.ts";
import { pinnedDsh, scratchDirectory } from "./paths.ts";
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

/** The wheel unpacks 80 MB of native code as it starts. The hosts of one process share a copy. */
const nativeCache = scratchDirectory("native");

/** The pinned DSH, running for real against a scripted model. */
export class Host {
  readonly home: string;
  readonly gateway = new Gateway(this);
  port: number;
  token = "";
  /** The login cookie as `name=value`. It survives restarts. */
  cookie = "";
  process?: DshProcess;
  #options: HostOptions;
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

  /** Everything the host has printed since it last started. */
  get output(): string {
    return this.process?.output ?? "";
  }

  /** The environment of every `dsh` command. It is bare, so that the machine's own settings stay out. */
  get env(): NodeJS.ProcessEnv {
    return {
      PATH: process.env.PATH,
      LANG: "C.UTF-8",
      HOME: this.home,
      DSH_HOME: join(this.home, ".dsh"),
      PKG_NATIVE_CACHE_PATH: nativeCache,
      DSH_TELEMETRY_MODE: "DISABLED",
      DEEPSEEK_API_KEY: "scripted",
      DEEPSEEK_BASE_URL: this.#modelUrl,
      DEEPSEEK_SEARCH_BASE_URL: this.#modelUrl,
      NODE_OPTIONS: this.#options.workaround === false ? undefined : wheelFix,
      ...this.#options.env,
    };
  }

  /** Starts on the same port and home as before. Changed options stay in force. */
  async start(changes: HostOptions = {}): Promise<this> {
    this.#options = { ...this.#options, ...changes };
    const { plugin = true, patch = [], args } = this.#options;
    const rows = plugin ? [pluginRow(plugin === true ? {} : plugin), ...patch] : patch;
    mkdirSync(this.home, { recursive: true });
    this.process = new DshProcess({
      program: pinnedDsh,
      patch: rows,
      port: this.port,
      args,
      env: this.env,
      cwd: this.home,
    });
    ({ port: this.port, token: this.token } = await this.process.ready);
    const login = await fetch(`${this.origin}/?token=${this.token}`, { redirect: "manual" });
    this.cookie = login.headers.getSetCookie()[0]?.split(";")[0] ?? "";
    return this;
  }

  /** A crash by default; `SIGTERM` is a clean shutdown. */
  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    await this.process?.kill(signal);
  }

  async restart(changes: HostOptions = {}): Promise<this> {
    await this.kill();
    return this.start(changes);
  }
}
