import type { ModelRequest } from "../../support/model/request.ts";
import type { Part } from "../../support/model/script.ts";

export type Translate = (english: string, chinese: string) => string;
export const inEnglish: Translate = (english) => english;
export const inChinese: Translate = (_, chinese) => chinese;

/** What the demo's model does in one turn: a list of steps, of which all but the last end in a tool call. */
export type Scene = (t: Translate, request: ModelRequest) => Part[][];

/** Markdown with `´` for each backtick, which a template literal would need escaped. */
export function markdown(text: TemplateStringsArray): string {
  return text.raw.join("").trim().replaceAll("´", "`");
}
