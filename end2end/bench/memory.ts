import type { CDPSession } from "@playwright/test";
import type { Json } from "../support/gateway.ts";

type Send = (method: string, params?: object) => Promise<Json>;

/** Bytes of JS heap and wasm memory after a collection, in a page and in its workers. */
export async function memoryOf(page: CDPSession): Promise<number> {
  let bytes = await heapAndWasm(page.send.bind(page) as Send);
  const { targetInfo } = await page.send("Target.getTargetInfo");
  for (const { type, targetId, browserContextId } of (await page.send("Target.getTargets")).targetInfos) {
    if (type !== "worker" || browserContextId !== targetInfo.browserContextId) continue;
    const { sessionId } = await page.send("Target.attachToTarget", { targetId });
    bytes += await heapAndWasm(relay(page, sessionId));
    await page.send("Target.detachFromTarget", { sessionId });
  }
  return bytes;
}

async function heapAndWasm(send: Send): Promise<number> {
  await send("HeapProfiler.collectGarbage");
  const { usedSize } = await send("Runtime.getHeapUsage");
  const prototype = await send("Runtime.evaluate", { expression: "WebAssembly.Memory.prototype" });
  const { objects } = await send("Runtime.queryObjects", { prototypeObjectId: prototype.result.objectId });
  const { result } = await send("Runtime.callFunctionOn", {
    objectId: objects.objectId,
    functionDeclaration: "function () { return this.reduce((sum, memory) => sum + memory.buffer.byteLength, 0) }",
  });
  return usedSize + result.value;
}

/** Playwright opens no session on a worker, so its commands go through the page's. */
function relay(page: CDPSession, sessionId: string): Send {
  let lastId = 0;
  return (method, params) =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      page.on("Target.receivedMessageFromTarget", function onMessage(event) {
        const message = JSON.parse(event.message);
        if (event.sessionId !== sessionId || message.id !== id) return;
        page.off("Target.receivedMessageFromTarget", onMessage);
        resolve(message.result);
      });
      page
        .send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id, method, params }) })
        .catch(reject);
    });
}
