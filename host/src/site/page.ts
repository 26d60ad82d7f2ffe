import { readFile } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { securityHeaders } from "./policy.ts";

/** Sends the app's page for `path`, an address below `/margin/`. */
export async function sendPage(appDir: string, path: string, status: number, response: ServerResponse): Promise<void> {
  const source = await readFile(join(appDir, "index.html"), "utf8");
  // A relative base finds the app's folder whatever prefix a proxy puts before it.
  const base = "../".repeat(path.split("/").length - 1) || "./";
  const html = source.replace(/<base\b[^>]*>/, `<base href="${base}">`);
  response.writeHead(status, {
    ...securityHeaders(inlineScripts(html)),
    "content-type": "text/html; charset=utf-8",
    "cache-control": "no-store",
  });
  response.end(html);
}

function inlineScripts(html: string): string[] {
  const scripts = html.replaceAll("\r\n", "\n").matchAll(/<script\b[^>]*>(.*?)<\/script>/gs);
  return Array.from(scripts, (script) => script[1] ?? "").filter((text) => text !== "");
}
