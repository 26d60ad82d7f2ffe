/** Turns a Trunk build into what is served. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";

const STYLESHEET = /<link rel="stylesheet" href="([^"]+)"[^>]*>\s*/g;
const COMPRESSIBLE = /\.(css|m?js|json|svg|wasm|bin|ttf)$/;
/** Only a debug build has a file this large, and the best compression would take minutes on it. */
const DEBUG_SIZE = 8 * 1024 * 1024;

/** Joins the page's sheets in their order, so that first paint waits for one request. */
export function mergeStylesheets(app: string): void {
  const page = join(app, "index.html");
  const html = readFileSync(page, "utf8");
  const sheets = Array.from(html.matchAll(STYLESHEET), ([, href]) => join(app, href));
  const css = sheets.map((sheet) => readFileSync(sheet, "utf8")).join("\n");
  const name = `margin-${createHash("sha256").update(css).digest("hex").slice(0, 16)}.css`;
  for (const sheet of sheets) rmSync(sheet);
  writeFileSync(join(app, name), css);

  const links = [`<link rel="stylesheet" href="./${name}"/>\n`];
  writeFileSync(
    page,
    html.replace(STYLESHEET, () => links.pop() ?? ""),
  );
}

/** Writes `.br` and `.gz` copies. Browsers ask for Brotli only in a secure context. */
export async function compress(app: string): Promise<void> {
  const names = readdirSync(app, { recursive: true, encoding: "utf8" }).filter((name) => COMPRESSIBLE.test(name));
  await Promise.all(
    names.map(async (name) => {
      const file = join(app, name);
      const bytes = readFileSync(file);
      const params = { [constants.BROTLI_PARAM_QUALITY]: bytes.length < DEBUG_SIZE ? 11 : 4 };
      writeFileSync(`${file}.br`, await promisify(brotliCompress)(bytes, { params }));
      writeFileSync(`${file}.gz`, await promisify(gzip)(bytes, { level: 9 }));
    }),
  );
}
