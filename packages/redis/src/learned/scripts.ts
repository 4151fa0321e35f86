// The server-side scripts for pauses and learned rates.
import { MAX_MEMBERS, MAX_RECORD_BYTES, MAX_SCOPES, RETENTION } from "../constants.ts";
import { CLOCK } from "../lua.ts";

const RECORDS = `${CLOCK}
local function createRecord()
  return { pausedUntil = 0, members = {} }
end

-- Returns the record without its expired members, and whether the clock has stepped back. Raises an error if the key is corrupt.
local function parseRecord(key, ttl)
  local text = redis.call('GET', key)
  assert(#text <= ${MAX_RECORD_BYTES})
  local stored, record = cjson.decode(text), createRecord()
  local step = getClockStep(stored)
  local function readTime(value)
    assert(value >= 0 and value <= now + ttl)
    return math.max(0, value - step)
  end
  assert(ttl >= 0 and isValidTime(now + ttl - step))
  record.pausedUntil = readTime(stored.pausedUntil)
  if stored.rate ~= nil then
    assert(type(stored.rate) == 'string')
    record.rate, record.ratedAt = stored.rate, math.min(readTime(stored.ratedAt), now)
  end
  local memberCount = 0
  for member, storedLease in pairs(stored.members) do
    assert(type(member) == 'string')
    local lease = readTime(storedLease)
    if lease > now and memberCount < ${MAX_MEMBERS} then record.members[member], memberCount = lease, memberCount + 1 end
  end
  return record, step > 0
end

local function encodeSnapshot(key, record)
  local members = {}
  for member, lease in pairs(record.members) do members[member] = lease - now end
  return cjson.encode({
    scope = string.sub(key, -64),
    pausedFor = math.max(0, record.pausedUntil - now),
    members = members,
    rate = record.rate,
    ratedAgo = record.ratedAt and now - record.ratedAt,
  })
end
`;

/** KEYS: the index. Returns the hashes of the active scopes, or an empty string if the index is corrupt. */
export const LIST_SCOPES = `${CLOCK}
local scopes = redis.pcall('ZREVRANGEBYSCORE', KEYS[1], '+inf', now, 'LIMIT', 0, ${MAX_SCOPES})
if scopes.err and string.find(scopes.err, 'WRONGTYPE') then return { '' } end
return scopes
`;

/** KEYS: records. Returns a `RecordSnapshot` of each that exists, or an empty string for a corrupt one. */
export const LOAD_RECORDS = `${RECORDS}
local snapshots = {}
for _, key in ipairs(KEYS) do
  if redis.call('EXISTS', key) == 1 then
    local isValid, record = pcall(parseRecord, key, redis.call('PTTL', key))
    table.insert(snapshots, isValid and encodeSnapshot(key, record) or '')
  end
end
return snapshots
`;

/**
 * KEYS: a record and the index. ARGV: the channel, the member, and the fields of a `RecordUpdate`. Merges the update
 * into the record and publishes a snapshot. Returns two flags: whether it replaced corrupt data, and whether it published.
 */
export const UPDATE_RECORD = `${RECORDS}
local key, index = KEYS[1], KEYS[2]
local channel, member, rate = ARGV[1], ARGV[2], ARGV[5]
local lease, pause, ratedAt = tonumber(ARGV[3]), tonumber(ARGV[4]), now - tonumber(ARGV[6])

local exists = redis.call('EXISTS', key) == 1
local isValid, record, hasClockStepped = pcall(exists and parseRecord or createRecord, key, redis.call('PTTL', key))
if not isValid then record = createRecord() end
record.members[member] = lease > 0 and now + lease or nil
if pause > 0 then record.pausedUntil = math.max(record.pausedUntil, now + pause) end
-- After a clock step the age of the stored rate is unknown.
if rate ~= '' and (hasClockStepped or ratedAt >= (record.ratedAt or 0)) then
  record.rate, record.ratedAt = rate, ratedAt
end

local activeUntil = math.max(now, record.pausedUntil)
for _, leaseEnd in pairs(record.members) do activeUntil = math.max(activeUntil, leaseEnd) end
local expiry = math.ceil(activeUntil) + ${RETENTION}
save(key, record, expiry - now)

local indexType = redis.call('TYPE', index).ok
if indexType ~= 'zset' and indexType ~= 'none' then
  redis.call('DEL', index)
  isValid = false
end
redis.call('ZREMRANGEBYSCORE', index, '-inf', now)
redis.call('ZREMRANGEBYSCORE', index, maxTime, '+inf')
redis.call('ZADD', index, expiry, string.sub(key, -64))
redis.call('ZREMRANGEBYRANK', index, 0, -${MAX_SCOPES + 1})
redis.call('PEXPIREAT', index, math.ceil(redis.call('ZRANGE', index, -1, -1, 'WITHSCORES')[2]))

local subscriberCount = redis.pcall('PUBLISH', channel, encodeSnapshot(key, record))
return { isValid and 0 or 1, type(subscriberCount) == 'number' and 1 or 0 }
`;
