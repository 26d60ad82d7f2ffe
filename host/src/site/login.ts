import type { IncomingMessage } from "node:http";
import type { Connection } from "../dsh.ts";

export interface Login {
  /** 200 with a valid cookie, 303 when the query held a token to trade for one, else a refusal. */
  status: number;
  headers: Record<string, string>;
}

/** DSH takes a token only at `/`, so it is asked as if the request had gone there. */
export function checkLogin(connection: Connection, request: IncomingMessage, url: URL): Login {
  const login: Login = { status: 200, headers: {} };
  connection.authorizeIndex(
    { method: "GET", headers: request.headers, url: `/${url.search}` },
    {
      writeHead: (status, headers = {}) => Object.assign(login, { status, headers }),
      end: () => {},
    },
  );
  return login;
}

/** The address of `url` without its token, relative so that it holds behind a proxy's prefix. */
export function withoutToken(url: URL): string {
  const clean = new URL(url);
  clean.searchParams.delete("token");
  return `./${clean.pathname.split("/").at(-1)}${clean.search}`;
}
