/** The sample conversation. */

import { reasoning, tool } from "../../support/model/script.ts";
import { markdown, type Scene, type Translate } from "./scene.ts";

export const diagnosis: Scene = (t) => [
  [
    reasoning(
      t(
        "An upload that neither succeeds nor fails points at the retry loop. Read it, then find its callers.",
        "既不成功也不报错，多半是重试循环的问题。先读代码，再找调用方。",
      ),
    ),
    tool("read", { file_path: "src/retry.js" }),
    tool("grep", { pattern: "retry\\(", path: "src" }),
  ],
  [t(diagnosisInEnglish, diagnosisInChinese)],
];

export const repair: Scene = (t) => {
  const tasks = [
    t("Cap attempts and delay", "限制次数和等待时间"),
    t("Test the limits", "为上限编写测试"),
    t("Run the tests", "运行测试"),
  ];
  const progress = (done: number) => {
    const statusOf = (index: number) => (index < done ? "completed" : index === done ? "in_progress" : "pending");
    return tool("todo_write", { todos: tasks.map((content, index) => ({ content, status: statusOf(index) })) });
  };
  return [
    [progress(0), tool("read", { file_path: "src/retry.js" }), tool("read", { file_path: "test/retry.test.js" })],
    [t("The loop first.", "先改循环。"), tool("write", { file_path: "src/retry.js", content: cappedRetry })],
    [progress(1), tool("write", { file_path: "test/retry.test.js", content: retryTests })],
    [progress(2), tool("bash", { command: "node --test", description: tasks[2] })],
    [progress(3)],
    [`${t(repairInEnglish, repairInChinese)}\n\n${thingsToTry(t)}`],
  ];
};

export const thingsToTry = (t: Translate) =>
  t(
    markdown`
### Things to try

- **Select any words** in a reply or a file, write a note, and send it with your next message.
- **Edit** an earlier message with its pencil. What came after it leaves the model's context too.
- Send ´approve´, ´ask me´, ´slowly´, ´fail´ or ´/plan add a circuit breaker´.`,
    markdown`
### 可以试试

- 在回答或文件里**选中任意文字**，写一条注释，随下一条消息一起发送。
- 点铅笔**编辑**之前的消息，它之后的内容也会从模型的上下文中移除。
- 发送 ´审批´、´提问´、´慢慢说´、´失败´ 或 ´/plan 加一个熔断器´。`,
  );

const diagnosisInEnglish = markdown`
They never finish because **retries are unbounded**. The loop at ´src/retry.js:6´ catches every error and tries again, even when the server has said that the file is too large.

´´´js
for (let attempt = 0; ; attempt++) {
  try {
    return await task();
  } catch {
    await sleep(BASE_DELAY * 2 ** attempt);
  }
}
´´´

## Why it looks like a hang

The wait doubles each time, so with a base delay $b$ the time spent after $n$ failures is

$$
T(n) = \sum_{k=0}^{n-1} b \cdot 2^k = b\,(2^n - 1)
$$

| Failures | Next wait | Waited so far |
|--:|--:|--:|
| 5 | 6.4 s | 6.2 s |
| 10 | 3.4 min | 3.4 min |
| 15 | 1.8 h | 1.8 h |

![The wait before each attempt, with and without a cap](docs/backoff.png)

> [!NOTE]
> Every client waits the same time, so after an outage they all come back at once.

The [service agreement](docs/agreement.pdf) promises an answer within 30 seconds, which the [design notes](docs/design.md) never mention.`;

const diagnosisInChinese = markdown`
原因是**重试没有上限**。´src/retry.js:6´ 的循环会捕获所有错误并再试一次，即使服务器已经明确表示文件过大。

´´´js
for (let attempt = 0; ; attempt++) {
  try {
    return await task();
  } catch {
    await sleep(BASE_DELAY * 2 ** attempt);
  }
}
´´´

## 为什么看起来像卡住了

等待时间每次翻倍。设初始间隔为 $b$，失败 $n$ 次后累计等待

$$
T(n) = \sum_{k=0}^{n-1} b \cdot 2^k = b\,(2^n - 1)
$$

| 失败次数 | 下次等待 | 累计等待 |
|--:|--:|--:|
| 5 | 6.4 秒 | 6.2 秒 |
| 10 | 3.4 分钟 | 3.4 分钟 |
| 15 | 1.8 小时 | 1.8 小时 |

![有无上限时每次尝试前的等待时间](docs/backoff.png)

> [!NOTE]
> 所有客户端的等待时间相同，故障恢复后它们会同时涌回来。

[服务协议](docs/agreement.pdf)承诺 30 秒内给出结果，而[设计说明](docs/design.md)里没有提到这一点。`;

const repairInEnglish = markdown`
An upload now gives up after **eight attempts** and reports the last error. Each wait is drawn at random from $[0,\ \min(4\,\text{s},\ b \cdot 2^k)]$, so clients no longer return in step.

| | Before | After |
|---|---|---|
| Attempts | Unlimited | 8 |
| Longest total wait | Unlimited | 14.2 s |
| A ´413´ or other client error | Retried forever | Reported at once |

I chose eight to stay well inside the [30 seconds we promise](docs/agreement.pdf). A ´429´ is still retried, but ´src/retry.js:7´ does not read its ´Retry-After´ header yet.`;

const repairInChinese = markdown`
现在上传最多**尝试八次**，之后报告最后一次的错误。每次等待在 $[0,\ \min(4\,\text{s},\ b \cdot 2^k)]$ 内随机取值，客户端不会再同时涌回。

| | 修改前 | 修改后 |
|---|---|---|
| 尝试次数 | 无上限 | 8 |
| 最长累计等待 | 无上限 | 14.2 秒 |
| ´413´ 等客户端错误 | 一直重试 | 立即报告 |

选八次是为了稳稳落在[承诺的 30 秒](docs/agreement.pdf)之内。´429´ 仍会重试，但 ´src/retry.js:7´ 还没有读取 ´Retry-After´ 响应头。`;

const cappedRetry = `import { setTimeout } from "node:timers/promises";

const BASE_DELAY = 200;
const MAX_DELAY = 4000;
const MAX_ATTEMPTS = 8;

const isTemporary = ({ status = 500 }) => status >= 500 || status === 429;

export async function retry(task, sleep = setTimeout) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await task();
    } catch (error) {
      if (!isTemporary(error) || attempt + 1 === MAX_ATTEMPTS) throw error;
      await sleep(Math.random() * Math.min(MAX_DELAY, BASE_DELAY * 2 ** attempt));
    }
  }
}
`;

const retryTests = `import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { retry } from "../src/retry.js";

const noWait = async () => {};

test("returns the first success", async () => {
  assert.equal(await retry(async () => "stored", noWait), "stored");
});

for (const [status, attempts] of [[503, 8], [413, 1]]) {
  test(\`gives up on \${status} after attempt \${attempts}\`, async () => {
    const task = mock.fn(() => Promise.reject({ status }));
    await assert.rejects(retry(task, noWait), { status });
    assert.equal(task.mock.callCount(), attempts);
  });
}
`;
