import type { Context, Message, Session } from "./dsh.ts";
import { eventAt, FORMAT_VERSION, kindOf } from "./log.ts";

/** A kind of our own: DSH's would restart its timer. */
const TIME = "margin-time";
const DSH_REFRESH_MS = 10 * 60 * 1000;

/**
 * DSH tells the model the time every ten minutes, and does not notice when a cut removes that.
 * This gives the message that fills the gap, if there is one.
 */
export function missingTimeContext(ctx: Context, session: Session, batch: Message[]): Message[] {
  const clock = ctx.sessionProjections.stateOf(session, "timeContext") as
    | { lastInjectionTime: number | null }
    | undefined;
  const lastTold = clock?.lastInjectionTime ?? undefined;
  if (lastTold === undefined || Date.now() - lastTold >= DSH_REFRESH_MS) return [];

  const known =
    batch.some((message) => tellsTime(message.source.kind)) ||
    session.surface.nodes.some((seq) => tellsTime(kindOf(eventAt(session, seq))));
  if (known) return [];

  const zone = batch.map((message) => message.source.clientTimeZone).find(Boolean);
  return [
    {
      id: crypto.randomUUID(),
      role: "user",
      content: [{ type: "text", text: describeNow(zone as string | undefined) }],
      source: { kind: TIME, v: FORMAT_VERSION },
    },
  ];
}

function tellsTime(kind: string | undefined): boolean {
  return kind === "time-context" || kind === TIME;
}

function describeNow(timeZone: string | undefined): string {
  const format = new Intl.DateTimeFormat("en-GB", {
    dateStyle: "full",
    timeStyle: "long",
    timeZone,
  });
  return `Current time: ${format.format()} (${format.resolvedOptions().timeZone}).`;
}
