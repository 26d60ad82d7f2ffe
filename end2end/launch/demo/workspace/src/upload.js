import { retry } from "./retry.js";

export function upload(url, bytes) {
  return retry(async () => {
    const { ok, status } = await fetch(url, { method: "PUT", body: bytes });
    if (!ok) throw Object.assign(new Error(`The server answered ${status}`), { status });
  });
}
