import { setTimeout } from "node:timers/promises";

const BASE_DELAY = 200;

export async function retry(task, sleep = setTimeout) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await task();
    } catch {
      await sleep(BASE_DELAY * 2 ** attempt);
    }
  }
}
