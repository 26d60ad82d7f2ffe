import { expect, expectAccessible, selectText, test, tool } from "../support/index.ts";
import { numbered, paneOf, pdfOf, topOf } from "./pane.ts";

const bash = (command: string) => [tool("bash", { command, description: "Change files" })];

test("the tree and tabs work by keyboard, follow the disk and survive a reload", async ({
  page,
  model,
  chat,
  workspace,
}) => {
  workspace.write("src/lib.rs", "fn main() {}\n");
  workspace.write("todo.txt", "milk\n");
  await page.goto(chat.url);
  const pane = paneOf(page);
  await pane.toggle.press("Enter");
  await expect(pane.tree).toBeFocused();
  await expect(pane.tree.getByRole("treeitem")).toHaveText(["src", "todo.txt"]);
  await page.keyboard.press("ArrowRight");
  await expect(pane.entry("lib.rs")).toBeVisible();

  model.reply(bash("echo new > src/added.txt && rm todo.txt"), "Done.");
  await chat.say("tidy up");
  await expect(pane.tree.getByRole("treeitem")).toHaveText(["src", "added.txt", "lib.rs"]);
  await expectAccessible(page);

  await page.keyboard.press("l");
  await page.keyboard.press("Enter");
  await expect(pane.row(1).locator(".syntax-keyword")).toHaveText("fn");
  await expect(pane.body).toBeFocused();

  const before = await pane.root.boundingBox();
  await pane.root.getByRole("separator").press("ArrowLeft");
  await expect.poll(async () => (await pane.root.boundingBox())?.width).toBeGreaterThan(before?.width ?? 0);
  const resized = await pane.root.boundingBox();
  await page.reload();
  await expect(pane.row(1)).toHaveText("fn main() {}");
  expect(await pane.root.boundingBox()).toEqual(resized);

  await pane.tab("lib.rs").press("Delete");
  await expect(pane.tab("Files")).toBeFocused();
  await expect(pane.root.getByRole("tab")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(pane.root).toBeHidden();
  await expect(pane.toggle).toBeFocused();
});

test("files preview alike however they were saved, and one that cannot says why", async ({ page, chat, workspace }) => {
  const markdown = "# 安装\n\nRun **it**.\n\n```sh\nmake\n```\n\n- one\n- two\n";
  workspace.write("clean.md", markdown);
  workspace.write("说 明 #1&.md", `\ufeff${markdown.replaceAll("\n", "\r\n")}`);
  workspace.write("图 1.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>');
  const refused = [
    ["archive.zip", Buffer.from([0x50, 0x4b, 3, 4, 0]), "not UTF-8 text"],
    ["empty.txt", "", "This file is empty."],
    ["huge.log", Buffer.alloc(6 << 20, "a"), "larger than 5 MB"],
    ["broken.png", "not a picture", "not an image"],
    ["broken.pdf", "not a document", "This PDF cannot be shown"],
  ] as const;
  for (const [name, content] of refused) workspace.write(name, content);
  await page.goto(chat.url);
  const pane = paneOf(page);

  for (const name of ["clean.md", "说 明 #1&.md"]) {
    await pane.open(name);
    await expect(pane.body.locator("[data-passage]")).toHaveAttribute("data-passage", `file:${name}`);
    await expect(pane.body.getByRole("heading")).toHaveText("安装");
    await expect(pane.body.locator('li[data-line="10"]')).toHaveText("two");
    await pane.button("Source").click();
    await expect(pane.row(10)).toHaveText("- two");
    expect(await pane.body.locator("[data-passage]").textContent()).toBe(markdown);
  }

  await pane.open("图 1.svg");
  await expect(pane.body).toContainText("40 × 30");
  workspace.write("图 1.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="60"/>');
  await expect(pane.body).toContainText("80 × 60");

  for (const [name, , reason] of refused) {
    await pane.open(name);
    await expect(pane.body).toContainText(reason);
  }
});

test("a link opens a long file at its line, and the reader stays put while it changes", async ({
  page,
  ui,
  model,
  chat,
  workspace,
}) => {
  workspace.write(
    "src/big.rs",
    numbered(20_000, (line) => `let value_${line} = ${line};`),
  );
  workspace.write(
    "guide.md",
    numbered(400, (number) => `Paragraph ${number}. ${"It goes on for a while. ".repeat(number % 9)}\n`),
  );
  model.reply("See `src/big.rs:15000` and `./guide.md:201`.");
  await chat.say("where?");
  await page.goto(chat.url);
  const pane = paneOf(page);

  await ui.transcript.getByText("guide.md:201").click();
  const paragraph = pane.body.getByText("Paragraph 101.");
  await expect(paragraph).toBeInViewport();
  await ui.transcript.getByText("src/big.rs:15000").click();
  await expect(pane.row(15_000)).toBeInViewport();
  await expect(pane.row(15_000)).toHaveText("let value_15000 = 15000;");
  expect(await pane.body.locator("[data-change]").count()).toBeLessThan(500);
  const rowTop = await topOf(pane.row(15_000));

  model.reply(bash("sed -i '1i // one\\n// two\\n// three' src/big.rs"), "Done.");
  await chat.say("add a header");
  await expect(pane.row(15_003)).toHaveText("let value_15000 = 15000;");
  await expect.poll(() => topOf(pane.row(15_003))).toBe(rowTop);

  await pane.tab("guide.md").click();
  await expect(paragraph).toBeInViewport();
  const paragraphTop = await topOf(paragraph);
  model.reply(bash("sed -i '1i # Title\\n\\nAn opening.\\n' guide.md"), "Done.");
  await chat.say("add a title");
  await expect(pane.body.getByRole("heading")).toHaveText("Title");
  // Blocks have fractional heights, and scrolling goes by whole pixels.
  await expect.poll(async () => Math.abs((await topOf(paragraph)) - paragraphTop)).toBeLessThanOrEqual(1);

  model.reply(bash("rm guide.md"), "Done.");
  await chat.say("remove it");
  await expect(pane.body).toContainText("This file does not exist.");
  workspace.write("guide.md", "Back again.");
  await expect(pane.body).toHaveText("Back again.");
});

test("a file outside the workspace is read only on a click", async ({ page, ui, model, chat, workspace }) => {
  workspace.write("../private.txt", "kept apart\n");
  workspace.write("index.md", "![photo](docs/../../private.png) [private](docs/../../private.txt)\n");
  model.reply("Read `./index.md`, or [the other](../private.txt).");
  await chat.say("what now?");
  let reads = 0;
  page.on("request", (request) => {
    if (/private\.(txt|png)/.test(request.url() + request.postData())) reads += 1;
  });
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      if (payload.includes("private.txt")) reads += 1;
    }),
  );
  await page.goto(chat.url);
  const pane = paneOf(page);
  await ui.transcript.getByText("index.md").click();
  const link = pane.body.getByText("private", { exact: true });
  await link.hover();
  expect(reads).toBe(0);

  await link.press("Enter");
  await expect(pane.row(1)).toHaveText("kept apart");
  await expect(pane.root).toContainText("Outside the workspace");

  await page.goto("about:blank");
  reads = 0;
  await page.goto(chat.url);
  await expect(pane.entry("index.md")).toBeVisible();
  await expect(pane.root.getByRole("tab")).toHaveText(["Files", "index.md"]);
  expect(reads).toBe(0);
});

test("a long PDF paints only nearby pages, with selectable English and Chinese", async ({ page, chat, workspace }) => {
  workspace.write("合 同.pdf", pdfOf(200, "Clause"));
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(chat.url);
  const pane = paneOf(page);
  await pane.toggle.click();
  await expect(pane.entry("合 同.pdf")).toBeVisible();
  expect(fetched.filter((url) => url.includes("pdfjs"))).toEqual([]);

  await pane.entry("合 同.pdf").click();
  await expect(pane.body.locator('[data-page="1"]')).toContainText("Clause 1 applies.");
  await pane.root.getByRole("textbox", { name: "Page" }).fill("150");
  await page.keyboard.press("Enter");
  const sheet = pane.body.locator('[data-page="150"]');
  await expect(sheet.getByText("Clause 150 applies.")).toBeInViewport();
  await selectText(sheet, "双方同意");
  expect(await page.evaluate(() => getSelection()?.toString())).toBe("双方同意");
  await expect(pane.body.locator('[data-page="1"] canvas')).toHaveCount(0);
  expect(await pane.body.locator("canvas").count()).toBeLessThan(8);

  const inkUnderText = await sheet.getByText("Clause 150").evaluate((run) => {
    const canvas = run.closest("[data-page]")?.querySelector("canvas") as HTMLCanvasElement;
    const [text, picture] = [run.getBoundingClientRect(), canvas.getBoundingClientRect()];
    const pixels = canvas
      .getContext("2d")
      ?.getImageData(text.x - picture.x, text.y - picture.y, text.width, text.height);
    return pixels?.data.filter((channel) => channel < 100).length;
  });
  expect(inkUnderText).toBeGreaterThan(300);

  await pane.button("Zoom in").click();
  workspace.write("合 同.pdf", pdfOf(160, "Article"));
  await expect(sheet.getByText("Article 150 applies.")).toBeInViewport();
  await expect(pane.root).toContainText("/ 160");
  await expectAccessible(page);
});

test("on a phone the pane is a drawer that gives focus back", async ({ page, ui, model, chat, workspace }) => {
  await page.setViewportSize({ width: 390, height: 760 });
  workspace.write("src/wide.js", `const sentence = "${"long ".repeat(60)}";\n`);
  model.reply("See `src/wide.js:1`.");
  await chat.say("where?");
  await page.goto(chat.url);
  const pane = paneOf(page);
  const link = ui.transcript.locator("[data-path]");
  await link.press("Enter");
  await expect(pane.row(1)).toBeVisible();
  expect(await pane.root.boundingBox()).toEqual({ x: 0, y: 0, width: 390, height: 760 });
  expect(await pane.body.evaluate((body) => body.scrollWidth - body.clientWidth)).toBe(0);
  await expect(ui.transcript).toBeHidden();
  await pane.button("Close documents").click();
  await expect(link).toBeFocused();
});
