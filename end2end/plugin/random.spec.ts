import type { Gateway } from "../support/gateway.ts";
import { type Chat, expect, GatewayError, gate, type Json, test } from "../support/index.ts";
import type { ScriptedModel } from "../support/model/server.ts";
import { branch, editOf, LONG_REPLY, textOf } from "./edits.ts";

const SEED = Number(process.env.MARGIN_SEED ?? 1);
const ROUNDS = Number(process.env.MARGIN_ROUNDS ?? 2);

/** Every message in this test starts with a tag of its own, such as `u12` or `a13`. */
const tagsIn = (text: string): string[] => text.match(/\b[ua]\d+(?=:)/g) ?? [];

function seededRandom(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** The transcript by the rules in docs/host-endpoints.md, and the part of it shown as in context. */
async function viewOf(chat: Chat): Promise<{ messages: Json[]; context: string[] }> {
  const events = await chat.events();
  const { cuts, contextFrom } = (await chat.projections()).margin;
  const summarised = new Set(
    events.flatMap(({ type, data }) => (type === "compaction/summary" ? data.shadowedSeqs : [])),
  );
  const shown = events.filter(
    ({ seq, type, data }) =>
      (type === "assistant/message" || (type === "user/message" && data.source.kind === "user")) &&
      !cuts.some((cut: Json) => cut.fromSeq <= seq && seq < cut.seq),
  );
  return {
    messages: shown.filter(({ type }) => type === "user/message"),
    context: shown
      .filter(({ seq }) => seq > (contextFrom ?? 0) && !summarised.has(seq))
      .flatMap(({ data }) => tagsIn(textOf((data.message ?? data).content))),
  };
}

class Player {
  chat: Chat;
  readonly random = seededRandom(SEED);
  readonly #gateway: Gateway;
  readonly #model: ScriptedModel;
  #count = 0;

  constructor(chat: Chat, gateway: Gateway, model: ScriptedModel) {
    this.chat = chat;
    this.#gateway = gateway;
    this.#model = model;
    model.defaults.turn = () => this.tagged("a", LONG_REPLY);
  }

  tagged(role: "u" | "a", text = "words"): string {
    return `${role}${++this.#count}: ${text}`;
  }

  /** Starts a reply that stays half written until the returned gate is released. */
  async startTurn() {
    const hold = gate();
    this.#model.reply([this.tagged("a"), hold]);
    await this.chat.prompt(this.tagged("u"));
    await hold.reached;
    return hold;
  }

  /** The last request held what the view now shows as context, but for the reply to it. */
  async expectContext(): Promise<void> {
    await this.chat.idle();
    const { context } = await viewOf(this.chat);
    expect(tagsIn(this.#model.last.everything)).toEqual(context.slice(0, -1));
  }

  async #someMessage(): Promise<Json> {
    const { messages } = await viewOf(this.chat);
    return messages.at(-1 - this.random(Math.min(messages.length, 4)));
  }

  async #branch(fields: object): Promise<void> {
    this.chat = await branch(this.#gateway, this.chat, fields);
    await this.expectContext();
  }

  async #edit(text?: string): Promise<void> {
    const fields = editOf(await this.#someMessage(), text);
    try {
      await this.chat.request("margin/edit", fields);
    } catch (error) {
      if (!(error instanceof GatewayError && /compacted|isolated/.test(error.code))) throw error;
      return this.#branch(fields);
    }
    await this.expectContext();
  }

  readonly moves = {
    send: async () => {
      await this.chat.prompt(this.tagged("u"));
      await this.expectContext();
    },
    steer: async () => {
      const hold = await this.startTurn();
      await this.chat.prompt(this.tagged("u"), "steer");
      hold.release();
      await this.expectContext();
    },
    stop: async () => {
      await this.startTurn();
      await this.chat.request("session/cancel");
      await this.chat.idle();
    },
    edit: () => this.#edit(this.tagged("u")),
    editWhileRunning: async () => {
      await this.startTurn();
      await this.#edit(this.tagged("u"));
    },
    regenerate: () => this.#edit(),
    branch: async () => this.#branch(editOf(await this.#someMessage(), this.tagged("u"))),
    switchMode: () => this.chat.command(this.random(2) ? "/qa fresh" : "/qa follow"),
    compact: () => this.chat.command("/compact"),
  };
}

test.use({ ownHost: {} });

test(`whatever is done, the log opens and the context is what the view says (seed ${SEED})`, async ({
  chat,
  gateway,
  host,
  model,
}) => {
  test.setTimeout(ROUNDS * 60_000);
  const player = new Player(chat, gateway, model);
  const visited = new Set<Chat>();
  await player.moves.send();

  for (let round = 0; round < ROUNDS; round++) {
    const deck = [...Object.entries(player.moves), ...Object.entries(player.moves)];
    while (deck.length > 0) {
      for (const [name, move] of deck.splice(player.random(deck.length), 1)) await test.step(name, move);
      visited.add(player.chat);
    }
    await player.startTurn();

    await host.restart({ plugin: false });
    for (const each of visited) expect((await each.events()).length).toBeGreaterThan(0);
    await player.chat.say(player.tagged("u"));
    // A clean stop, so that the reply is on disk for the comparison.
    await host.kill("SIGTERM");
    await host.start({ plugin: true });
    await player.expectContext();
  }
});
