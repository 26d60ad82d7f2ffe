/** A DSH plugin whose `/strange` command logs things that Margin has never heard of. */

import type { Json } from "../support/index.ts";

export const inject = ["commands"];

export function apply(ctx: Json): void {
  ctx.commands.register({
    name: "strange",
    description: "Log unknown events",
    handler({ agent: { session } }: Json) {
      session.append("weather/changed", { sky: ["clear"], note: "\ud83d" });
      const content = [{ type: "text", text: "Context from another plugin" }];
      const message = { id: "strange", role: "user", content, source: { kind: "weather", extra: {} } };
      session.append("user/message", message, { surfaceOp: "append" });
      return { kind: "success", text: "Logged" };
    },
  });
}
