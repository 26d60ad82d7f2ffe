/** The parts of DSH this plugin touches. DSH publishes no types that a plugin can import. */

import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";

export interface LoginRequest {
  method: string | undefined;
  headers: IncomingHttpHeaders;
  url: string;
}

export interface LoginResponse {
  writeHead(status: number, headers?: Record<string, string>): void;
  end(): void;
}

export interface Connection {
  /** False when it has answered the request itself: with a login redirect or a refusal. */
  authorizeIndex(request: LoginRequest, response: LoginResponse): boolean;
  authenticatedUrl(url: string): string;
  fetch: {
    register(route: {
      path: string;
      methods: string[];
      requestBody: "buffered";
      fetch(request: Request): Promise<Response>;
    }): unknown;
  };
}

export interface WebRoute {
  kind: "prefix" | "exact";
  path: string;
  handler(request: IncomingMessage, response: ServerResponse): void | Promise<void>;
}

export interface Context {
  connection: Connection;
  webServer: { register(route: WebRoute): () => void };
  effect(start: () => () => void): void;
  get(name: "loader"): { await(): Promise<void> } | undefined;
  get(name: "webApp"): { getAdvertisedUrl(): string } | undefined;
}
