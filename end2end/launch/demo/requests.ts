/** What the demo's model does when asked. */

import { reasoning, tool } from "../../support/model/script.ts";
import { markdown, type Scene } from "./scene.ts";
import { diagnosis, thingsToTry } from "./tour.ts";

/** Shows text exactly as it is, whatever markdown it holds. */
function verbatim(text = ""): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}text\n${text.trim().slice(0, 4000)}\n${fence}`;
}

/** Reports the context, which makes edits and Q&A mode visible. */
export const echo: Scene = (t, { userTexts, lastUserText }) => {
  const earlier = userTexts.slice(0, -1).map((text) => text.split("\n")[0].slice(0, 80));
  const context = earlier.length
    ? `${t("Before it, my context holds these messages of yours:", "在它之前，我的上下文里还有你的这些消息：")}\n\n${verbatim(earlier.slice(-10).join("\n"))}`
    : t("My context holds no earlier message of yours.", "我的上下文里没有你更早的消息。");
  const opening = t("I cannot answer that, but I can show what reached me:", "我无法回答，但可以给你看我收到了什么：");
  return [[[opening, verbatim(lastUserText), context, thingsToTry(t)].join("\n\n")]];
};

export const notes: Scene = (t, { lastUserText }) => {
  const opening = t(
    "Your notes arrived, each with its quote and where it came from. This is what a model reads:",
    "注释已收到，每条都带着引用和出处。模型读到的内容如下：",
  );
  return [[`${opening}\n\n${verbatim(lastUserText)}`]];
};

export const approval: Scene = (t, { toolResults }) => [
  [
    tool("bash", {
      command: "uname -sm",
      description: t("Show the system's name", "显示系统名称"),
      sandbox_permissions: "danger-full-access",
      justification: t("To show how a request for wider access looks.", "演示申请更高权限时的样子。"),
    }),
  ],
  [`${t("The tool answered:", "工具返回：")}\n\n${verbatim(toolResults.at(-1))}`],
];

export const question: Scene = (t, { toolResults }) => {
  const option = (label: string, description: string) => ({ label, description });
  const questions = [
    {
      id: "failure",
      header: t("Failure", "失败处理"),
      question: t("What should happen once an upload gives up?", "上传放弃之后应该怎么办？"),
      options: [
        option(
          t("Keep it for later", "留待稍后"),
          t("Queue it on disk until the next start.", "存入磁盘队列，下次启动时再传。"),
        ),
        option(t("Tell the caller", "通知调用方"), t("Throw the last error.", "抛出最后一次的错误。")),
      ],
    },
    {
      id: "metrics",
      header: t("Metrics", "指标"),
      question: t("Which figures should be logged?", "需要记录哪些数据？"),
      multi_select: true,
      options: [
        option(t("Attempts", "尝试次数"), t("For each upload.", "按每次上传统计。")),
        option(t("Time waited", "等待时间"), t("The sum of all waits.", "所有等待之和。")),
      ],
    },
  ];
  return [
    [tool("ask_user_question", { questions })],
    [`${t("Your answers, as I received them:", "我收到的回答：")}\n\n${verbatim(toolResults.at(-1))}`],
  ];
};

export const planHint: Scene = (t) => [
  [t("Plans need plan mode. Send `/plan add a circuit breaker`.", "计划需要计划模式，请发送 `/plan 加一个熔断器`。")],
];

export const plan: Scene = (t, { toolResults }) => [
  [tool("exit_plan_mode", { plan: t(planInEnglish, planInChinese) })],
  [`${t("Your review, as I received it:", "我收到的审阅结果：")}\n\n${verbatim(toolResults.at(-1))}`],
];

/** Long enough to scroll, select, queue, steer or stop while it streams. */
export const slowReply: Scene = (t, request) => {
  const explanation = diagnosis(t, request)[1].join("");
  const thought = t(
    "I will repeat myself, to leave time for scrolling, selecting, queueing and stopping.",
    "我会重复几遍，留出时间让你滚动、选中、排队和停止。",
  );
  return [[reasoning(thought), Array(8).fill(explanation).join("\n\n---\n\n")]];
};

const planInEnglish = markdown`
# Add a circuit breaker

Stop calling a server that is plainly down, instead of letting each upload find that out for itself.

1. Count failures in a row in a new ´src/breaker.js´.
2. After **five**, refuse uploads at once for 30 seconds.
3. Then let one upload through. If it succeeds, resume.
4. Test all three states with a fake clock.

Client errors such as ´413´ do not count as failures.`;

const planInChinese = markdown`
# 添加熔断器

服务器明显不可用时就不再请求，而不是让每次上传各自去试。

1. 新建 ´src/breaker.js´，统计连续失败的次数。
2. 连续失败**五次**后，30 秒内直接拒绝上传。
3. 之后放行一次上传，成功则恢复。
4. 用模拟时钟测试三种状态。

´413´ 等客户端错误不计为失败。`;
