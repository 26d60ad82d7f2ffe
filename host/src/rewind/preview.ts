/** What an edit would do, for the editor to say before it is sent. */

import { isAbsolute, relative, resolve } from "node:path";
import type { Agent, Context, LogEvent } from "../dsh.ts";
import { eventsAfter } from "../log.ts";
import { cutsOf, hides } from "../projection.ts";
import type { Target } from "./request.ts";
import { isArchived, openAgent } from "./sessions.ts";
import { findTarget, locator, type Obstacle } from "./target.ts";

const MOST_FILES = 50;

export interface Preview {
  /** Why the message can only be branched, if so. */
  obstacle: Obstacle | "archived" | null;
  /** Files changed by the turns that would go. */
  files: string[];
  fileCount: number;
}

export async function preview(ctx: Context, request: Target): Promise<Preview> {
  const agent = await openAgent(ctx, request.sessionId);
  const cuts = cutsOf(ctx, agent.session);
  const position = locator(agent.session, cuts)(findTarget(agent.session, request.seq, request.messageId));
  const obstacle = typeof position === "number" ? null : position;

  const files = new Set(
    eventsAfter(agent.session, request.seq)
      .filter(({ type }) => type === "tool/result" || type === "workspace/changes")
      .filter(({ seq }) => !cuts.some((cut) => hides(cut, seq)))
      .flatMap((event) => changedPaths(ctx, agent, event))
      .map((path) => shorten(agent.session.header.cwd ?? ".", path)),
  );
  return {
    obstacle: isArchived(ctx, agent.id) ? "archived" : obstacle,
    files: [...files].slice(0, MOST_FILES),
    fileCount: files.size,
  };
}

/** DSH's summary also covers shell commands, but a restart forgets it. Results of file tools last. */
function changedPaths(ctx: Context, agent: Agent, event: LogEvent): string[] {
  if (event.type === "workspace/changes") {
    const summary = ctx.get("workspaceChanges")?.summary(agent.id, event.seq);
    return summary?.files.map((file) => file.path) ?? [];
  }
  const { meta } = event.data as { meta?: { path?: unknown; diffs?: unknown } };
  return meta?.diffs && typeof meta.path === "string" ? [meta.path] : [];
}

function shorten(workspace: string, path: string): string {
  const absolute = resolve(workspace, path);
  const inside = relative(workspace, absolute);
  return inside.startsWith("..") || isAbsolute(inside) ? absolute : inside;
}
