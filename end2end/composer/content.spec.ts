import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "../support/index.ts";
import { attach, csv, delay, paste, png } from "./parts.ts";

test("picked, pasted and dropped files survive a reload and reach the model once", async ({
  page,
  ui,
  model,
  chat,
}) => {
  await page.goto(chat.url);
  const upload = await delay(page, "session/uploadFileBinary*");
  await attach(page, csv, { ...csv, name: "unwanted.csv" });
  await expect(page.getByRole("progressbar", { name: `Uploading ${csv.name}` })).toBeVisible();
  await ui.button("Remove unwanted.csv").click();
  await expect(ui.composer).toBeFocused();
  upload.release();
  await ui.composer.evaluate(
    (box, image) => {
      const holding = (file: File) => {
        const data = new DataTransfer();
        data.items.add(file);
        return data;
      };
      const picture = new File([new Uint8Array(image)], "misnamed.jpg", { type: "image/jpeg" });
      box.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData: holding(picture), bubbles: true, cancelable: true }),
      );
      const huge = new File([new Uint8Array(21 << 20)], "huge.png", { type: "image/png" });
      for (const file of [new File(["dropped"], "drop.txt"), huge])
        document.body.dispatchEvent(
          new DragEvent("drop", { dataTransfer: holding(file), bubbles: true, cancelable: true }),
        );
    },
    [...png.buffer],
  );
  await expect(page.getByRole("alert")).toContainText("huge.png was not attached: it is larger than 20 MB");
  await ui.composer.fill("compare these");
  await expect(page.locator(".file-chip small")).toHaveCount(3);

  await page.reload();
  await expect(page.locator(".file-chip img")).toBeVisible();
  await expectAccessible(page);
  await chat.turn(() => ui.composer.press("Enter"));
  expect(model.last.images).toHaveLength(1);
  const [message] = await chat.userMessages();
  expect(message.data.content).toMatchObject([
    { text: "compare these" },
    { type: "file", attachment: { name: csv.name, bytes: 8 } },
    { type: "image", attachment: { mediaType: "image/png" } },
    { type: "file", attachment: { name: "drop.txt", bytes: 7 } },
  ]);
  await expect(ui.button(`Remove ${csv.name}`)).toBeHidden();
});

test("an attachment that the browser has lost says so, and holds the message back", async ({
  page,
  ui,
  model,
  chat,
  host,
}) => {
  await page.goto(chat.url);
  await attach(page, png);
  await expect(page.locator(".file-chip img")).toBeVisible();
  await page.goto("about:blank");
  const storage = await page.context().newCDPSession(page);
  await storage.send("Storage.clearDataForOrigin", { origin: host.origin, storageTypes: "indexeddb" });
  await page.goto(chat.url);
  await expect(page.getByRole("alert")).toContainText("Attach it again");
  await ui.send("see the picture");
  await expect(page.getByRole("alert").filter({ hasText: "Not sent" })).toContainText("dot.png cannot be read");
  await expect(ui.composer).toHaveValue("see the picture");
  expect(model.requests).toEqual([]);
});

test("a long paste folds but is sent whole, and a 1 MB paste becomes a file", async ({ page, ui, model, chat }) => {
  await page.goto(chat.url);
  const log = Array.from({ length: 400 }, (_, line) => `第 ${line} 行`).join("\n");
  await ui.composer.fill("Read ");
  await paste(ui.composer, log);
  await expect(ui.composer).toHaveValue("Read [Paste 1: 400 lines]");
  await ui.composer.press("Backspace");
  await expect(ui.composer).toHaveValue("Read ");
  await ui.composer.press("ControlOrMeta+z");
  await expect(ui.composer).toHaveValue("Read [Paste 1: 400 lines]");
  await page.reload();
  await chat.turn(() => ui.composer.press("Enter"));
  expect(model.last.lastUserText).toBe(`Read ${log}`);

  const megabyte = "0123456789abcde\n".repeat(65_536);
  await paste(ui.composer, megabyte);
  await expect(ui.button("Remove pasted.txt")).toBeVisible();
  await chat.turn(() => ui.composer.press("Enter"));
  const path = /\/[^\s"\\]+\/pasted\.txt/.exec(model.last.everything)?.[0] ?? "no path reached the model";
  expect(readFileSync(path, "utf8") === megabyte).toBe(true);
});

test("@ mentions files and conversations, and recall keeps them", async ({ page, ui, model, chat, workspace }) => {
  workspace.write("my docs/说明.md", "");
  model.reply("The code word is plum.");
  await (await workspace.newChat("Fruit [v2]")).say("remember");
  await page.goto(chat.url);
  await ui.composer.pressSequentially("看@my");
  await expect(page.getByRole("option", { selected: true })).toHaveText("my docs");
  await expectAccessible(page);
  await page.keyboard.press("Tab");
  await page.getByRole("option", { name: "说明.md" }).click();
  await page.keyboard.type("and @Fru");
  await page.keyboard.press("Enter");
  const shown = '看 @"my docs/说明.md" and @[Fruit (v2)] ';
  await expect(ui.composer).toHaveValue(shown);
  await expect(page.locator(".composer mark")).toHaveCount(2);
  await chat.turn(() => page.keyboard.press("Enter"));
  expect(model.last.userTexts[0]).toBe('看 @"my docs/说明.md" and @Fruit [v2] ');
  expect(model.last.everything).toContain("plum");

  await page.reload();
  await expect(ui.replies).toHaveCount(1);
  await ui.composer.press("ArrowUp");
  await expect(ui.composer).toHaveValue(shown);
  await chat.turn(() => page.keyboard.press("Enter"));
  expect((await chat.events("user/message")).filter(({ data }) => data.source.references)).toHaveLength(2);
});
