import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";

/** The parts of the page that most tests touch, by the English names that Margin promises. */
export function partsOf(page: Page) {
  const transcript = page.getByRole("region", { name: "Transcript" });
  const composer = page.getByRole("textbox", { name: "Message", exact: true });
  return {
    transcript,
    composer,
    sidebar: page.getByRole("navigation", { name: "Conversations" }),
    messages: transcript.getByRole("article", { name: "Your message" }),
    replies: transcript.getByRole("article", { name: "Reply" }),
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    async send(text: string) {
      await composer.fill(text);
      await composer.press("Enter");
    },
  };
}

/** Fails on any axe violation, in the light theme and then the dark. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["light", "dark"] as const) {
    // Without motion, contrast is never measured halfway through a transition.
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
    );
    expect(found, `axe violations in the ${colorScheme} theme`).toEqual([]);
  }
  await page.emulateMedia({ colorScheme: null, reducedMotion: null });
}

/**
 * Selects `text` inside an element, across nodes if need be, and lets go of the mouse there.
 * `occurrence` counts from 0; `through` extends the selection to the end of a later text.
 */
export async function selectText(
  within: Locator,
  text: string,
  { occurrence = 0, through = "" }: { occurrence?: number; through?: string } = {},
): Promise<void> {
  await expect(within).toContainText(through || text);
  await within.evaluate(
    (element, { text, occurrence, through }) => {
      const whole = element.textContent ?? "";
      let start = -1;
      for (let seen = 0; seen <= occurrence; seen++) {
        start = whole.indexOf(text, start + 1);
        if (start < 0) throw new Error(`"${text}" occurs only ${seen} times`);
      }
      const end = whole.indexOf(through, start + text.length) + through.length;

      const range = document.createRange();
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      for (let offset = 0; offset < end && walker.nextNode(); ) {
        const node = walker.currentNode as Text;
        if (offset <= start && start < offset + node.length) range.setStart(node, start - offset);
        if (end <= offset + node.length) range.setEnd(node, end - offset);
        offset += node.length;
      }

      const target = range.endContainer.parentElement;
      target?.scrollIntoView({ block: "nearest" });
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      getSelection()?.removeAllRanges();
      getSelection()?.addRange(range);
      const { right: clientX, bottom: clientY } = range.getBoundingClientRect();
      target?.dispatchEvent(new PointerEvent("pointerup", { bubbles: true, clientX, clientY, pointerType: "mouse" }));
      target?.dispatchEvent(new MouseEvent("mouseup", { bubbles: true, clientX, clientY }));
    },
    { text, occurrence, through },
  );
}
