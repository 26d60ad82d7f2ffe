/** Q&A mode: in a fresh conversation each question reaches the model with no earlier exchange. */

import type { Agent, Context, Message } from "./dsh.ts";
import { FORMAT_VERSION, ISOLATION, replaceTail } from "./log.ts";
import { type Mode, modeOf, parseMode, QA_PRESET } from "./projection.ts";
import { isArchived } from "./rewind/sessions.ts";

const EXPLANATIONS: Record<Mode, string> = {
  fresh: "Q&A mode is fresh: each question reaches the model with no earlier exchange.",
  follow:
    "Q&A mode is follow: context builds up from the last exchange. " + "Exchanges that were left out do not come back.",
};

const PERSONA =
  "You answer questions. Be direct, exact and brief, and reply in the language of the question. " +
  "Search the web for what may have changed or what you are unsure of, and name your sources.";

const PRESET = {
  id: QA_PRESET,
  name: "Q&A",
  description: "Short answers with web search. Each question starts from a clean context.",
  order: 50,
  plugins: [
    {
      id: "persona",
      name: "@deepseek-ai/dsh-persona",
      config: { prefix: PERSONA, complete: true, includeRuntimeContext: false },
    },
    { id: "tool-web", name: "@deepseek-ai/dsh-tool-web", config: { fetch: true } },
    {
      id: "compaction",
      name: "cordis:group",
      group: true,
      isolate: { compaction: true },
      config: [
        { id: "compaction-basic", name: "@deepseek-ai/dsh-compaction-basic" },
        { id: "command-compact", name: "@deepseek-ai/dsh-command-compact" },
      ],
    },
  ],
};

export function registerQaMode(ctx: Context): void {
  ctx.effect(() => ctx.agentPresets.register(PRESET));
  ctx.commands.register({
    name: "qa",
    description: "Ask each question from a clean context (fresh), or keep the context (follow)",
    input: { hint: "fresh | follow" },
    // DSH has logged the command by now, and the projection has read the mode from that event.
    async handler({ agent, rawInput }) {
      if (rawInput.trim() !== "" && !parseMode(rawInput)) {
        return { kind: "error", text: "Use /qa fresh, /qa follow, or /qa to see the mode." };
      }
      await ctx.sessions.flush(agent.session);
      return { kind: "success", text: EXPLANATIONS[modeOf(ctx, agent.session)] };
    },
  });
}

/** Empties the context if `batch`, which opens a turn, asks a question in fresh mode. */
export function isolateQuestion(ctx: Context, agent: Agent, batch: Message[]): boolean {
  const { session } = agent;
  const question = batch.find((message) => message.source.kind === "user");
  const applies =
    question !== undefined &&
    modeOf(ctx, session) === "fresh" &&
    session.surface.nodes.length > 1 &&
    session.header.origin !== "subagent" &&
    !isArchived(ctx, agent.id);
  if (!applies) return false;
  replaceTail(session, 1, {
    id: crypto.randomUUID(),
    role: "user",
    // Blanked before the request. It has text because some providers refuse an empty message.
    content: [{ type: "text", text: "(A new question follows.)" }],
    source: { kind: ISOLATION, v: FORMAT_VERSION, messageId: question.id },
  });
  return true;
}
