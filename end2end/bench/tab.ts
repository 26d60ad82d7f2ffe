import { setTimeout as delay } from "node:timers/promises";
import type { Browser, CDPSession, Page } from "@playwright/test";
import { logIn } from "../support/browser.ts";
import type { Host } from "../support/host.ts";
import { memoryOf } from "./memory.ts";
import { installProbe, type Recording, type Sight } from "./probe.ts";
import { percentile } from "./report.ts";

/** Longer than the slowest measure, so that only a page that is stuck reaches it. */
const PATIENCE = 90_000;

/** A page in a browser profile of its own, with the instruments attached. */
export class Tab implements AsyncDisposable {
  readonly page: Page;
  readonly #devtools: CDPSession;

  constructor(page: Page, devtools: CDPSession) {
    this.page = page;
    this.#devtools = devtools;
  }

  static async open(browser: Browser, host: Host): Promise<Tab> {
    const context = await browser.newContext({
      baseURL: host.origin,
      locale: "en-US",
      viewport: { width: 1400, height: 900 },
    });
    context.setDefaultTimeout(PATIENCE);
    await logIn(context, host);
    await context.addInitScript(installProbe);
    const page = await context.newPage();
    const devtools = await context.newCDPSession(page);
    await devtools.send("Performance.enable");
    return new Tab(page, devtools);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.page.context().close();
  }

  /** Waits until something is painted in the viewport. */
  async see(sight: Sight): Promise<void> {
    await patiently(
      this.page.evaluate((sight) => window.probe.painted(sight), sight),
      sight,
    );
  }

  /** Milliseconds from the start of a navigation until something is painted. */
  async timeLoad(navigate: () => Promise<unknown>, sight: Sight): Promise<number> {
    const source = `window.pending = probe.painted(${JSON.stringify(sight)})`;
    await using _watching = await this.page.context().addInitScript(source);
    await navigate();
    return await this.#pending(sight);
  }

  /** Milliseconds from the first key or mouse press of an action until something is painted. */
  async time(action: () => Promise<unknown>, sight: Sight): Promise<number> {
    await this.page.evaluate((sight) => {
      const times = Promise.all([window.probe.nextInput(), window.probe.painted(sight)]);
      window.pending = times.then(([input, paint]) => paint - input);
    }, sight);
    await action();
    const elapsed = await this.#pending(sight);
    if (elapsed < 0) throw new Error(`${JSON.stringify(sight)} was on screen before the action`);
    return elapsed;
  }

  /** Frames, key presses and the main thread's CPU milliseconds during an action. */
  async record(action: () => Promise<unknown>): Promise<Recording & { cpu: number }> {
    await this.page.evaluate(() => window.probe.startRecording());
    const before = await this.#metric("ThreadTime");
    await action();
    const cpu = ((await this.#metric("ThreadTime")) - before) * 1000;
    return { ...(await this.page.evaluate(() => window.probe.stopRecording())), cpu };
  }

  /** Turns the wheel once a frame, for eight seconds at most. Gives the 95th percentile of the frame times. */
  async scroll(pixels: number, steps: number): Promise<number> {
    const { mouse } = this.page;
    await mouse.move(800, 400);
    const { frames } = await this.record(async () => {
      const deadline = performance.now() + 8000;
      for (let step = 0; step < steps && performance.now() < deadline; step++) {
        await Promise.all([mouse.wheel(0, pixels), delay(16)]);
      }
    });
    return percentile(frames, 0.95);
  }

  /** Waits until the main thread is nearly idle, so that one measure does not pay for the last. */
  async settle(): Promise<void> {
    for (let tries = 0; tries < 40; tries++) {
      const before = await this.#metric("ThreadTime");
      await delay(250);
      if ((await this.#metric("ThreadTime")) - before < 0.025) return;
    }
  }

  memory(): Promise<number> {
    return memoryOf(this.#devtools);
  }

  /** Live DOM nodes, attached or not. */
  async nodes(): Promise<number> {
    await this.#devtools.send("HeapProfiler.collectGarbage");
    return this.#metric("Nodes");
  }

  #pending(sight: Sight): Promise<number> {
    return patiently(
      this.page.evaluate(() => window.pending),
      sight,
    );
  }

  async #metric(name: string): Promise<number> {
    const { metrics } = await this.#devtools.send("Performance.getMetrics");
    return metrics.find((metric) => metric.name === name)?.value ?? Number.NaN;
  }
}

async function patiently<T>(work: Promise<T>, sight: Sight): Promise<T> {
  const { promise, reject } = Promise.withResolvers<never>();
  using _timer = setTimeout(() => reject(new Error(`${JSON.stringify(sight)} never came into view`)), PATIENCE);
  return await Promise.race([work, promise]);
}
