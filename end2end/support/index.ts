export { expect } from "@playwright/test";
export { logIn, plainHttpName } from "./browser.ts";
export { Chat, Workspace } from "./chat.ts";
export { test } from "./fixtures.ts";
export { GatewayError, type Json } from "./gateway.ts";
export { disconnect, failure, gate, reasoning, streamed, tool } from "./model/script.ts";
export { expectAccessible, partsOf, selectText } from "./page.ts";
