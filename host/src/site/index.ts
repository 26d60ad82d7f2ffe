/** Serves the app at `/margin/`. */

import type { IncomingMessage, ServerResponse } from "node:http";
import type { Config } from "../config.ts";
import type { Context, WebRoute } from "../dsh.ts";
import { messageOf } from "../refusal.ts";
import { findAsset, sendAsset } from "./assets.ts";
import { checkLogin, withoutToken } from "./login.ts";
import { sendPage } from "./page.ts";

const ROOT = "/margin";

export function serveApp(ctx: Context, config: Config): void {
  const route = (route: WebRoute) => ctx.effect(() => ctx.webServer.register(route));
  route({
    kind: "prefix",
    path: ROOT,
    handler: (request, response) =>
      answer(ctx, config.appDir, request, response).catch((error) => {
        console.error(`dsh-margin: ${messageOf(error)}`);
        sendText(response, 500, "Margin's files cannot be read. DSH's terminal says why.");
      }),
  });
  if (config.takeover) {
    route({
      kind: "exact",
      path: "/",
      handler: (request, response) => {
        const { status, headers } = checkLogin(ctx.connection, request, addressOf(request));
        redirect(response, `.${ROOT}/`, status === 303 ? headers : {});
      },
    });
  }
}

/** Prints the link that logs in and opens Margin, once the server knows its port. */
export async function printLink(ctx: Context): Promise<void> {
  await ctx.get("loader")?.await();
  const home = ctx.get("webApp")?.getAdvertisedUrl();
  if (home === undefined) return;
  const app = new URL(`.${ROOT}/`, home.endsWith("/") ? home : `${home}/`);
  console.log(`Margin: ${ctx.connection.authenticatedUrl(app.href)}`);
}

async function answer(ctx: Context, appDir: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method !== "GET" && request.method !== "HEAD") {
    response.setHeader("allow", "GET, HEAD");
    return sendText(response, 405, "Method not allowed.");
  }
  const url = addressOf(request);
  if (url.pathname === ROOT) return redirect(response, `.${ROOT}/${url.search}`, {});
  if (!url.pathname.startsWith(`${ROOT}/`)) return sendText(response, 404, "Not found.");

  const path = url.pathname.slice(ROOT.length + 1);
  if (!isPage(path)) {
    const file = await findAsset(appDir, path);
    return file ? sendAsset(file, request, response) : sendText(response, 404, "Not found.");
  }
  const login = checkLogin(ctx.connection, request, url);
  if (login.status === 303) return redirect(response, withoutToken(url), login.headers);
  // A refusal carries the page too: the app then explains how to sign in, in the reader's language.
  return sendPage(appDir, path, login.status, response);
}

function isPage(path: string): boolean {
  return path === "index.html" || /^s\/[^/]*$/.test(path) || !/[.%]/.test(path);
}

function addressOf(request: IncomingMessage): URL {
  return new URL(request.url ?? "/", "http://localhost");
}

function redirect(response: ServerResponse, location: string, headers: object): void {
  response.writeHead(303, { ...headers, "cache-control": "no-store", location }).end();
}

function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(text);
}
