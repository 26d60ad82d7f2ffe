import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { expect, test } from "../support/index.ts";

const folder = join(tmpdir(), `margin-site-${process.pid}`);
const appDir = join(folder, "app");
const script = "app-0123456789abcdef.js";

test.beforeAll(() => {
  mkdirSync(join(appDir, "workers"), { recursive: true });
  writeFileSync(join(appDir, "index.html"), '<base href="/margin/"><script type="module">boot()</script>');
  writeFileSync(join(appDir, script), "plain");
  writeFileSync(join(appDir, `${script}.br`), brotliCompressSync("compressed"));
  writeFileSync(join(appDir, "workers/math.mjs"), "worker");
  writeFileSync(join(appDir, ".hidden.txt"), "private");
  writeFileSync(join(folder, "outside.txt"), "private");
  symlinkSync(join(folder, "outside.txt"), join(appDir, "link.txt"));
});
test.afterAll(() => rmSync(folder, { recursive: true }));
test.use({ ownHost: { plugin: { appDir, takeover: true } } });

test("the plugin serves the app, only the app, and guards its endpoints", async ({ host, gateway }) => {
  const visit = (path: string, init: RequestInit = {}) => fetch(host.origin + path, { redirect: "manual", ...init });

  await test.step("login", async () => {
    await expect.poll(() => host.output).toContain(`Margin: ${host.origin}/margin/?token=${host.token}`);
    const login = await visit(`/margin/s/abc?token=${host.token}&turn=3`);
    expect(login.headers.get("location")).toBe("./abc?turn=3");
    const cookie = login.headers.getSetCookie()[0]?.split(";")[0] ?? "";
    expect((await visit("/margin/", { headers: { cookie } })).status).toBe(200);
    expect((await visit("/margin/?token=wrong")).status).toBe(401);
    expect((await visit("/margin")).headers.get("location")).toBe("./margin/");
  });

  await test.step("takeover", async () => {
    const login = await visit(`/?token=${host.token}`);
    expect(login.headers.get("location")).toBe("./margin/");
    expect(login.headers.getSetCookie()).toHaveLength(1);
    const official = await gateway.fetch("/index.html");
    expect(official.status).toBe(200);
    expect(await official.text()).not.toContain("boot()");
  });

  await test.step("pages and assets", async () => {
    const page = await gateway.fetch("/margin/s/abc");
    expect(await page.text()).toContain('<base href="../">');
    expect(page.headers.get("content-security-policy")).toMatch(/script-src 'self' 'wasm-unsafe-eval' 'sha256-\S+';/);

    const hashed = await visit(`/margin/${script}`, { headers: { "accept-encoding": "gzip, br" } });
    expect(await hashed.text()).toBe("compressed");
    expect(hashed.headers.get("cache-control")).toContain("immutable");
    expect(await (await visit(`/margin/${script}`, { headers: { "accept-encoding": "br;q=0" } })).text()).toBe("plain");

    const worker = await visit("/margin/workers/math.mjs");
    expect(worker.headers.get("content-type")).toContain("text/javascript");
    expect(worker.headers.get("cache-control")).toBe("no-cache");
    const headers = { "if-none-match": worker.headers.get("etag") ?? "" };
    expect((await visit("/margin/workers/math.mjs", { headers })).status).toBe(304);

    for (const path of ["none.js", ".hidden.txt", "link.txt", "..%2Foutside.txt", "..%5Coutside.txt", "%00", "%E0"]) {
      expect((await gateway.fetch(`/margin/${path}`)).status, path).toBe(404);
    }
    expect((await gateway.fetch("/margin/", { method: "POST" })).status).toBe(405);
  });

  await test.step("endpoints", async () => {
    expect(await gateway.call("margin/info")).toEqual({ version: expect.any(String), protocol: 1 });
    for (const name of ["info", "preview", "edit", "branch", "fork"]) {
      const method = `margin/${name}`;
      const body = JSON.stringify({ type: "client-request", rpcId: "1", method, payload: { args: {} } });
      const post = async (headers: object, text = body) => {
        const all = { cookie: host.cookie, "content-type": "application/json", ...headers };
        return (await visit(`/api/${method}`, { method: "POST", headers: all, body: text })).status;
      };
      expect(await post({})).toBe(200);
      expect(await post({ cookie: "" })).toBe(401);
      expect(await post({ origin: "http://elsewhere.test" })).toBe(403);
      expect(await post({ "content-type": "text/plain" })).toBe(415);
      for (const malformed of ["{", "null", "[]", "{}"]) expect(await post({}, malformed)).toBe(400);
    }
  });
});
