// Trunk's hook: puts pdf.js in the app's pdfjs/ folder, installing it first if need be.
import { execSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

const here = import.meta.dirname;
const library = join(here, "node_modules/pdfjs-dist");
const manifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

const installed = existsSync(join(library, "package.json")) && manifest(library).version;
if (installed !== manifest(here).dependencies["pdfjs-dist"]) {
  execSync("npm ci --omit=optional --ignore-scripts --no-audit --no-fund --loglevel=error", {
    cwd: here,
    stdio: "inherit",
  });
}

// The legacy build also runs in browsers that are a year or two old.
const scripts = ["legacy/build/pdf.min.mjs", "legacy/build/pdf.worker.min.mjs"];
for (const part of [...scripts, "cmaps", "iccs", "standard_fonts", "wasm", "LICENSE"]) {
  cpSync(join(library, part), join(process.env.TRUNK_STAGING_DIR, "pdfjs", basename(part)), {
    recursive: true,
    // Margin never runs a PDF's scripts.
    filter: (file) => !/quickjs/i.test(basename(file)),
  });
}
