/** Starts the host for `./dev run` and `./dev serve`, and prints the link that opens Margin. */

import { spawn } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { DshProcess, isNews, wheelFix } from "../support/dsh.ts";
import { data, findProgram, pinnedDsh, root } from "../support/paths.ts";
import { pluginRow } from "../support/plugin.ts";
import { freePort } from "../support/ports.ts";
import { startDemo } from "./demo/index.ts";

/** The ports in Trunk.toml. */
const HOST_PORT = 3080;
const TRUNK_PORT = 8080;

let isStopping = false;

/** Passes on what the host prints, except its own links, and ends this process together with it. */
function supervise(dsh: DshProcess): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      isStopping = true;
      dsh.kill("SIGTERM");
    });
  }
  process.on("exit", () => dsh.kill("SIGTERM"));
  dsh.on("line", (line) => line && isNews(line) && !line.includes("?token=") && console.log(line));
  dsh.exited.then(() => (isStopping ? process.exit(0) : fail("DSH stopped.")));
}

/** A real model: the user's own DSH and home if there is one, else the pinned DSH with a home that lasts. */
async function startReal(ownDsh: string | undefined, port: number): Promise<string> {
  const env: NodeJS.ProcessEnv = { ...process.env, NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} ${wheelFix}` };
  if (!ownDsh) env.DSH_HOME ||= join(data, "dsh");
  console.log(ownDsh ? `Starting your own DSH, ${ownDsh}` : `Starting DSH with its home in ${env.DSH_HOME}`);
  // An installed Margin steps aside for this run.
  const patch = [{ id: "margin", disabled: true }, pluginRow({}, "margin-dev")];
  const dsh = new DshProcess({ program: ownDsh ?? pinnedDsh, patch, port, env });
  supervise(dsh);
  return `/margin/?token=${(await dsh.ready).token}`;
}

async function choosePort(asked: string | undefined, serve: boolean): Promise<number> {
  if (asked !== undefined && serve) fail("`./dev serve` takes its ports from Trunk.toml.");
  let port = Number(asked ?? HOST_PORT);
  if (!Number.isInteger(port) || port < 1 || port > 65535)
    fail(`--port needs a number from 1 to 65535, not "${asked}".`);
  while (!(await freePort(port))) {
    if (serve) fail(`Port ${port} is in use. If DSH is running there, plain \`trunk serve\` works against it.`);
    if (asked !== undefined) fail(`Port ${port} is not available.`);
    port++;
  }
  return port;
}

/** Settles when Trunk has built the app and is listening. */
function startTrunk(): Promise<void> {
  const trunk = spawn("trunk", ["serve"], { cwd: root, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => trunk.kill());
  trunk.on("exit", (code) => isStopping || !code || fail("Trunk stopped."));
  trunk.stdout.pipe(process.stdout);
  return new Promise((resolve) => trunk.stdout.on("data", (text) => /listening at/.test(text) && resolve()));
}

function fail(message: string): never {
  console.error(`dev: ${message}`);
  process.exit(1);
}

async function main(): Promise<void> {
  const options = { demo: { type: "boolean" }, serve: { type: "boolean" }, port: { type: "string" } } as const;
  const { demo, serve = false, port: askedPort } = parseArgs({ options }).values;
  const port = await choosePort(askedPort, serve);
  const ownDsh = findProgram("dsh");
  const isDemo = demo || !(ownDsh || process.env.DEEPSEEK_API_KEY);
  const path = isDemo ? await startDemo(port, supervise) : await startReal(ownDsh, port);
  if (serve) await startTrunk();
  const link = `http://127.0.0.1:${serve ? TRUNK_PORT : port}${path}`;
  console.log(`\nOpen Margin: ${link}\nPress Ctrl+C to stop.`);
}

await main().catch((error) => fail(error.message));
