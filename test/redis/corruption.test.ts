import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { advanceClock, SERIAL, waitUntil, RATE, MINUTE, startRedis, describeWithServer } from "./setup.ts";

const HASH = createHash("sha256").update("scope").digest("hex");
const KEY = `backoff-fetch:{v2}:scope:${HASH}`;
const INDEX = "backoff-fetch:{v2}:scopes";
const CHANNEL = "backoff-fetch:{v2}:reports:0";

const createSetCommand = (text: string) => ["SET", KEY, text, "PX", MINUTE];
const createRecordCommand = (fields: object) =>
  createSetCommand(JSON.stringify({ pausedUntil: 0, members: {}, ...fields }));
const encodeSnapshot = (fields: object) => JSON.stringify({ scope: HASH, pausedFor: 0, members: {}, ...fields });

const CORRUPT_KEYS: Record<string, (string | number)[]> = {
  "a key of the wrong type": ["EVAL", "redis.call('LPUSH', KEYS[1], 1) redis.call('EXPIRE', KEYS[1], 60)", 1, KEY],
  "a key with no expiry": ["SET", KEY, '{"pausedUntil":0,"members":{}}'],
  "a key that expires in a year": ["SET", KEY, '{"pausedUntil":0,"members":{}}', "EX", 31_536_000],
  "text that is not JSON": createSetCommand("{oops"),
  "JSON that is not a record": createSetCommand("null"),
  "a huge record": createRecordCommand({ padding: "x".repeat(100_000) }),
  "a pause of NaN": createSetCommand('{"pausedUntil":NaN,"members":{}}'),
  "a negative pause": createRecordCommand({ pausedUntil: -1 }),
  "an out-of-range pause": createRecordCommand({ pausedUntil: 1e300 }),
  "a pause that outlasts its key": createRecordCommand({ pausedUntil: Date.now() + 600 * MINUTE }),
  "members in a list": createRecordCommand({ members: [1, 2] }),
  "a lease that never expires": createRecordCommand({ members: { other: 1e300 } }),
  "a write time after its expiry": createRecordCommand({ members: { writtenAt: 1e300 } }),
  "a rate that is not text": createRecordCommand({ rate: 7, ratedAt: Date.now() }),
  "a rate of 0": createRecordCommand({ rate: "0", ratedAt: Date.now() }),
  "an index of the wrong type": ["SET", INDEX, "oops"],
  "an index member that is not a hash": ["ZADD", INDEX, "+inf", "oops"],
};

const CORRUPT_MESSAGES: Record<string, string> = {
  "no bytes": "",
  "text that is not JSON": "\u0000\u00ff{",
  null: "null",
  "a list": "[]",
  "a scope that is not a hash": encodeSnapshot({ scope: "__proto__" }),
  "a negative pause": encodeSnapshot({ pausedFor: -1 }),
  "an infinite pause": encodeSnapshot({}).replace('"pausedFor":0', '"pausedFor":1e999'),
  "a pause as a string": encodeSnapshot({ pausedFor: "60000" }),
  "a count for members": encodeSnapshot({ members: 1e9 }),
  "a lease of null": encodeSnapshot({ members: { other: null } }),
  "a rate that is not a number": encodeSnapshot({ rate: "{" }),
  "a negative rate": encodeSnapshot({ rate: "-1" }),
  "a rate near 0": encodeSnapshot({ rate: "1e-18" }),
  "an infinite rate": encodeSnapshot({ rate: "Infinity" }),
  "a rate from the future": encodeSnapshot({ rate: "1", ratedAgo: -MINUTE }),
};

const EMPTY_STATE = { pausedFor: 0, members: 0, rate: undefined };

describeWithServer("a Redis store with corrupt data", () => {
  test.each(Object.entries(CORRUPT_KEYS))("reports %s, ignores it and overwrites it", async (_, setupCommand) => {
    const { openStore, runCommand } = await startRedis();
    await runCommand("ZADD", INDEX, Date.now() + MINUTE, HASH);
    await runCommand(...setupCommand);
    const store = await openStore();
    expect(store.failure?.message).toMatch(/corrupt/);
    expect(store.read("scope") ?? EMPTY_STATE).toMatchObject(EMPTY_STATE);

    store.pause("scope", MINUTE);
    store.publish("scope", RATE);
    await store.close();
    const later = await openStore();
    expect(later.failure).toBeUndefined();
    expect(later.read("scope")).toMatchObject({ members: 0, rate: RATE });
    for (const key of [KEY, INDEX]) {
      expect(await runCommand("PTTL", key)).toSatisfy((ttl: number) => ttl > 0 && ttl < 2 * MINUTE);
    }
  });

  test.each(Object.entries(CORRUPT_MESSAGES))("reports and ignores a message of %s", async (_, message) => {
    const { openStore, runCommand } = await startRedis();
    const store = await openStore();
    await runCommand("PUBLISH", CHANNEL, message);
    await waitUntil(() => expect(store.failure?.message).toMatch(/corrupt/));
    expect(store.read("scope") ?? EMPTY_STATE).toMatchObject(EMPTY_STATE);
  });

  test("accepts the valid message on which the corrupt ones are based", async () => {
    const { openStore, runCommand } = await startRedis();
    const store = await openStore();
    await runCommand("PUBLISH", CHANNEL, encodeSnapshot({ rate: "1" }));
    await waitUntil(() => expect(store.read("scope")?.rate).toBe(1));
    expect(store.failure).toBeUndefined();
  });

  test("reports corruption that a write finds, continues to share, and recovers", SERIAL, async () => {
    const { openStore, runCommand } = await startRedis();
    const [writer, reader] = [await openStore(), await openStore()];
    await runCommand("LPUSH", KEY, "oops");
    writer.pause("scope", MINUTE);
    await waitUntil(() => expect(writer.failure?.message).toMatch(/corrupt/));
    await waitUntil(() => expect(reader.read("scope")?.pausedFor).toBeGreaterThan(0));
    advanceClock(3000);
    await waitUntil(() => {
      writer.renewLease("scope", 100);
      expect(writer.failure).toBeUndefined();
    });
  });
});
