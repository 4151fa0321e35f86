import { MAX_DURATION, RETENTION } from "./constants.ts";

/** The prelude of every script. Stored times are on the server's clock, and are transmitted as durations from now. */
export const CLOCK = `
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
-- The extra minute allows for a clock step that getClockStep cannot detect.
local maxTime = now + ${MAX_DURATION + RETENTION} + 60000

local function isValidTime(value)
  return type(value) == 'number' and value >= 0 and value <= maxTime
end

-- Records the time of the write as an expired lease, which every v2 reader accepts and discards.
local function save(key, value, ttl)
  value.members.writtenAt = now
  redis.call('SET', key, cjson.encode(value), 'PX', ttl)
  value.members.writtenAt = nil
end

-- How far the clock has stepped back since a value was saved. Readers subtract it from each stored time, which treats
-- the value as saved just now.
local function getClockStep(value)
  return math.max(0, (value.members.writtenAt or 0) - now)
end
`;

/** KEYS: a key with no other use. Fails on a server that rejects writes. */
export const PROBE_WRITE = "return redis.call('SET', KEYS[1], '', 'PX', 1)";
