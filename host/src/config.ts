import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export interface Config {
  /** The folder the app is served from. */
  appDir: string;
  /** Whether DSH's own link opens Margin. The official UI stays at `/index.html`. */
  takeover: boolean;
  /** Whether agents get the `edit_sent_message` tool. */
  editTool: boolean;
}

const DEFAULTS: Config = {
  appDir: fileURLToPath(new URL("../app", import.meta.url)),
  takeover: false,
  editTool: false,
};

export function readConfig(given: Record<string, unknown> | null | undefined): Config {
  for (const [key, value] of Object.entries(given ?? {})) {
    if (!Object.hasOwn(DEFAULTS, key)) {
      const known = Object.keys(DEFAULTS).join(", ");
      throw new Error(`dsh-margin: unknown option "${key}"; the options are ${known}`);
    }
    const expected = typeof DEFAULTS[key as keyof Config];
    if (typeof value !== expected) {
      throw new Error(`dsh-margin: option "${key}" must be a ${expected}`);
    }
  }
  const config = { ...DEFAULTS, ...given };
  return { ...config, appDir: resolve(config.appDir) };
}
