import type { ModelRequest } from "../../support/model/request.ts";
import { failure, type Part, type Refusal } from "../../support/model/script.ts";
import { approval, echo, notes, plan, planHint, question, slowReply } from "./requests.ts";
import { inChinese, inEnglish, type Scene } from "./scene.ts";
import { diagnosis, repair } from "./tour.ts";

const cues: [RegExp, Scene][] = [
  [/^(\[Notes\]|〔注释〕)/m, notes],
  [/\bapprov|审批/i, approval],
  [/\bask me\b|提问/i, question],
  [/\bplan\b|计划/i, planHint],
  [/\bslow|慢/i, slowReply],
  [/never finish|一直不结束/i, diagnosis],
  [/\bjitter\b|抖动/i, repair],
];

const translatorFor = (text: string) => (/\p{Script=Han}/u.test(text) ? inChinese : inEnglish);

/** The demo's next step. It is worked out from the request alone, so edits, forks and restarts need no care. */
export function answer(request: ModelRequest): Part[] | Refusal {
  const text = request.lastUserText;
  const t = translatorFor(text);
  if (/^(fail|失败)[.。]?$/i.test(text.trim())) {
    return failure(401, t("The demo's model failed, as you asked.", "演示模型按你的要求失败了。"));
  }
  const sincePrompt = messagesAfter(request, text);
  const isPlanning = sincePrompt.includes('"name":"exit_plan_mode"') || isInPlanMode(request);
  const scene = isPlanning ? plan : (cues.find(([cue]) => cue.test(text))?.[1] ?? echo);

  const steps = scene(t, request);
  const taken = sincePrompt.split('"role":"assistant"').length - 1;
  if (taken < steps.length - 1) return steps[taken];
  const notice = t("Scripted demo reply: no model is connected.", "这是预先写好的演示回答，没有连接真实模型。");
  return [...steps[steps.length - 1], `\n\n*${notice}*`];
}

export function title(request: ModelRequest): string {
  return translatorFor(request.everything)("Demo conversation", "演示对话");
}

/** The JSON of the messages that follow the last one holding `text`. */
function messagesAfter({ body: { messages } }: ModelRequest, text: string): string {
  const prompt = messages.findLastIndex(
    ({ role, content }) => role === "user" && Array.isArray(content) && content.some((block) => block.text === text),
  );
  return JSON.stringify(messages.slice(prompt + 1));
}

function isInPlanMode(request: ModelRequest): boolean {
  const update = request.body.messages.findLast(({ role }) => role === "system");
  return /You are in plan mode/.test(update ? JSON.stringify(update.content) : request.system);
}
