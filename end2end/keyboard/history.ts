import type { Page } from "@playwright/test";
import { edit } from "../plugin/edits.ts";
import { type Chat, expect, gate, reasoning, tool } from "../support/index.ts";
import type { ScriptedModel } from "../support/model/server.ts";

export const TURNS = 20;
export const STEER = "Also check the logs";

export const answer = (turn: number): string =>
  [
    `Answer ${turn} opens here.`,
    `Retries in part ${turn} are **unbounded**.`,
    ...["a", "b", "c", "d", "e", "f"].map((letter) => `Filler ${letter} makes the reply tall.`),
  ].join("\n\n");

/** Every message of the person that `seed` leaves visible. */
export const MESSAGES = Array.from({ length: TURNS }, (_, index) => `Question ${index + 1}.`).toSpliced(4, 0, STEER);

/**
 * More turns than the page loads at first. Turn 2 has folded steps, turn 4 a steer, and turn 6 was edited, which
 * removed a turn after it. "plum" occurs four times in what is visible, and twice in what the edit removed.
 */
export async function seed(chat: Chat, model: ScriptedModel): Promise<void> {
  for (let turn = 1; turn <= TURNS; turn++) {
    const question = `Question ${turn}.`;
    if (turn === 2) {
      const command = "seq 200; printf 'pl%s\\n' um; seq 200";
      model.reply([reasoning("Perhaps a Plum."), tool("bash", { command, description: "List fruit" })]);
      model.reply(`${answer(turn)}\n\n请先备份配置文件再升级。`);
      await chat.say(question);
    } else if (turn === 4) {
      const hold = gate();
      model.reply([answer(turn), hold], answer(turn));
      await chat.turn(async () => {
        await chat.prompt(question);
        await hold.reached;
        await chat.prompt(STEER, "steer");
        hold.release();
      });
    } else if (turn === 6) {
      model.reply("A removed plum.", "Removed too.", answer(turn));
      await chat.say("First try.");
      await chat.say("Another removed plum.");
      await edit(chat, "First try.", question);
    } else {
      model.reply(turn === 18 ? `${answer(turn)}\n\nOne pl**um**, two PLUMS.` : answer(turn));
      await chat.say(question);
    }
  }
}

/** Keeps pages of history from arriving until the returned function is called. */
export async function holdHistory(page: Page): Promise<() => void> {
  const hold = gate();
  await page.route("**/api/session/page", async (route) => {
    await hold.pass();
    await route.continue();
  });
  return () => hold.release();
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** The message that reads `text` has a visible focus, and is in view. */
export async function expectCurrent(page: Page, text: string): Promise<void> {
  const current = page.locator("article:focus-visible");
  await expect(current).toContainText(text);
  await expect(current).toBeInViewport();
}

export async function runCommand(page: Page, typed: string): Promise<void> {
  await press(page, "ControlOrMeta+k");
  await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
  await page.keyboard.type(typed);
  await press(page, "Enter");
}
