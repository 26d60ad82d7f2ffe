import assert from "node:assert/strict";
import { test } from "node:test";
import { retry } from "../src/retry.js";

const noWait = async () => {};

test("returns the first success", async () => {
  assert.equal(await retry(async () => "stored", noWait), "stored");
});
