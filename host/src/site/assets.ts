/** The app's files. They hold no user data, so they need no login. */

import { readFile, realpath, stat } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { basename, extname, join, sep } from "node:path";
import { securityHeaders } from "./policy.ts";

const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".ico": "image/x-icon",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".mjs": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
};

const ENCODINGS = [
  { name: "br", suffix: ".br" },
  { name: "gzip", suffix: ".gz" },
];

/** Trunk's content hash, as in `base-8f3a61c0d2b7e954.css` and `app-8f3a61c0d2b7e954_bg.wasm`. */
const HASHED_NAME = /-[0-9a-f]{12,16}(_bg)?\.\w+$/;

/** The file that `path` names inside `appDir`. Hidden files and links that lead out do not count. */
export async function findAsset(appDir: string, path: string): Promise<string | undefined> {
  try {
    const segments = decodeURIComponent(path).split(/[/\\]/);
    if (segments.some((segment) => segment.startsWith("."))) return undefined;
    const root = await realpath(appDir);
    const file = await realpath(join(root, ...segments));
    return file.startsWith(root + sep) && (await stat(file)).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}

export async function sendAsset(file: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { path, encoding } = await smallestCopy(file, request.headers["accept-encoding"] ?? "");
  const body = await readFile(path);
  const headers = {
    ...securityHeaders([]),
    "content-type": CONTENT_TYPES[extname(file)] ?? "application/octet-stream",
    "cache-control": HASHED_NAME.test(basename(file)) ? "public, max-age=31536000, immutable" : "no-cache",
    etag: `W/"${body.length}-${(await stat(path)).mtimeMs}"`,
    vary: "accept-encoding",
    ...(encoding && { "content-encoding": encoding }),
  };
  if (request.headers["if-none-match"] === headers.etag) {
    response.writeHead(304, headers).end();
    return;
  }
  response.writeHead(200, { ...headers, "content-length": body.length }).end(body);
}

async function smallestCopy(file: string, acceptEncoding: string): Promise<{ path: string; encoding?: string }> {
  const accepted = acceptEncoding
    .split(",")
    .filter((entry) => !/;\s*q=0(\.0*)?\s*$/.test(entry))
    .map((entry) => entry.split(";")[0]?.trim());
  for (const { name, suffix } of ENCODINGS) {
    if (accepted.includes(name) && (await stat(file + suffix).catch(() => undefined))) {
      return { path: file + suffix, encoding: name };
    }
  }
  return { path: file };
}
