// The ledger of a declared limit, which runs on the server. For each limit it lists the usage, and the time by which that
// had reached the upstream. An entry counts in full until then: only afterwards does a window slide or a bucket refill.
import { MAX_MEMBERS, RETENTION } from "../constants.ts";
import { CLOCK } from "../lua.ts";
import { EPSILON, LOOKAHEAD } from "./protocol.ts";

/** An entry keeps its grant ID, and so accepts usage reports, for this long after its arrival time. */
const REPORT_TIMEOUT = 5000;
/** A window's final entries are merged into this many bins, so that the size of a ledger does not depend on `max`. */
const BIN_COUNT = 200;
/** How far a grant's stored arrival time may be from the one in a later report, since message latency varies. */
const ARRIVAL_TOLERANCE = 250;
/** Surcharges stop at this many times a limit's size, which is well below what counts as corrupt. */
const MAX_DEBT_FACTOR = 100;
/** Ten years, which is within the range that the server accepts. */
const MAX_TTL = 315_360_000_000;

/** An account is one limit's part of the ledger: `entries` of [time, amount, grant ID], and a bucket's `level` `at` a time. */
const ACCOUNTS = `
local function drainBucket(limit, level, from, to)
  return math.max(0, level - math.max(0, to - from) * limit.max / limit.per)
end

local function addToBucket(limit, level, at, entry)
  return drainBucket(limit, level, at, entry[1]) + entry[2], math.max(at, entry[1])
end

local function getBinWidth(limit)
  return math.max(1, math.floor(limit.per / ${BIN_COUNT}))
end

local function getUsage(limit, account, time)
  local level, at, pending = account.level, account.at, 0
  for _, entry in ipairs(account.entries) do
    if limit.isBucket and entry[1] <= time then level, at = addToBucket(limit, level, at, entry)
    elseif entry[1] + limit.per > time then pending = pending + entry[2] end
  end
  return drainBucket(limit, level, at, time) + pending
end

local function getReadyTime(limit, account, amount)
  local excess = amount - limit.size * (1 + ${EPSILON})
  for _, entry in ipairs(account.entries) do excess = excess + entry[2] end
  local level, at, time = account.level, account.at, now
  local function getRefillTime()
    return level + excess <= 0 and time or math.max(time, at + (level + excess) * limit.per / limit.max)
  end
  for _, entry in ipairs(account.entries) do
    if excess <= 0 and getRefillTime() <= math.max(time, entry[1]) then break end
    excess = excess - entry[2]
    if limit.isBucket then level, at = addToBucket(limit, level, at, entry) end
    time = math.max(time, entry[1] + (limit.isBucket and 0 or limit.per))
  end
  return getRefillTime()
end

local function compactAccount(limit, account)
  local binWidth, kept = getBinWidth(limit), {}
  for _, entry in ipairs(account.entries) do
    if entry[1] + ${REPORT_TIMEOUT} < now then entry[3] = nil end
    if not entry[3] and not limit.isBucket then entry[1] = math.ceil(entry[1] / binWidth) * binWidth end
  end
  table.sort(account.entries, function(a, b) return a[1] < b[1] end)
  for _, entry in ipairs(account.entries) do
    local last = kept[#kept]
    if entry[2] <= 0 or (not limit.isBucket and entry[1] + limit.per <= now) then -- Empty or expired.
    elseif limit.isBucket and not last and not entry[3] and entry[1] <= now then
      account.level, account.at = addToBucket(limit, account.level, account.at, entry)
    elseif last and last[1] == entry[1] and not last[3] and not entry[3] then last[2] = last[2] + entry[2]
    else kept[#kept + 1] = entry end
  end
  account.entries = kept
end

local function addEntry(limit, account, time, amount, grantId)
  if amount <= 0 then return end
  table.insert(account.entries, { math.ceil(time), amount, grantId })
  compactAccount(limit, account)
end

-- Finds the usage by its arrival time. Deducting from the earliest candidates first errs towards a shorter-lived refund.
local function refundUsage(limit, account, arrivalTime, amount)
  if amount <= 0 or (not limit.isBucket and arrivalTime + limit.per <= now) then return end
  local from, to = arrivalTime - ${ARRIVAL_TOLERANCE}, arrivalTime + ${ARRIVAL_TOLERANCE} + getBinWidth(limit)
  for _, entry in ipairs(account.entries) do
    if not entry[3] and entry[1] >= from and entry[1] <= to then
      local deducted = math.min(amount, entry[2])
      entry[2], amount = entry[2] - deducted, amount - deducted
    end
  end
  account.level = math.max(0, account.level - amount)
end

local function applyReport(limit, account, index, report)
  local arrivalTime = math.ceil(now + report.arrivesIn[index])
  for _, entry in ipairs(account.entries) do
    if entry[3] == report.id then
      entry[1], entry[2] = arrivalTime, report.used[index]
      if report.isFinal then entry[3] = nil end
      return
    end
  end
  refundUsage(limit, account, arrivalTime, report.refund[index])
end
`;

const STORAGE = `
local function createLedger(limits)
  local ledger = { accounts = {}, queue = {}, members = {} }
  for index in ipairs(limits) do ledger.accounts[index] = { level = 0, at = 0, entries = {} } end
  return ledger
end

-- Returns the ledger without its expired leases. Raises an error if the key is corrupt.
local function loadLedger(key, limits)
  local text, ledger = redis.call('GET', key), createLedger(limits)
  if not text then return ledger end
  local stored = cjson.decode(text)
  local step = getClockStep(stored)
  for index, limit in ipairs(limits) do
    local function isValidAmount(value) return value >= 0 and value <= limit.size * ${MAX_MEMBERS} end
    local account = stored.accounts[index]
    account.at = math.max(0, account.at - step)
    assert(isValidAmount(account.level) and isValidTime(account.at))
    for _, entry in ipairs(account.entries) do
      entry[1] = entry[1] - step
      assert(isValidTime(entry[1] - limit.per / ${BIN_COUNT}) and isValidAmount(entry[2]))
    end
    for _, waiter in ipairs(stored.queue) do assert(isValidAmount(waiter.cost[index])) end
    ledger.accounts[index] = account
  end
  for _, waiter in ipairs(stored.queue) do
    waiter.lease = waiter.lease - step
    assert(waiter.lease < now + 60000)
    if waiter.lease > now then table.insert(ledger.queue, waiter) end
  end
  for member, storedLease in pairs(stored.members) do
    local lease = storedLease - step
    assert(type(member) == 'string' and isValidTime(lease))
    if lease > now then ledger.members[member] = lease end
  end
  return ledger
end

local function saveLedger(key, limits, ledger)
  local emptyAt = now
  for index, limit in ipairs(limits) do
    emptyAt = math.max(emptyAt, getReadyTime(limit, ledger.accounts[index], limit.size))
  end
  save(key, ledger, math.min(math.ceil(emptyAt - now) + ${RETENTION}, ${MAX_TTL}))
end
`;

/** KEYS: the ledger. ARGV: a `LedgerMessage`. Returns a `LedgerReply`. */
export const UPDATE_LEDGER = `${CLOCK}${ACCOUNTS}${STORAGE}
local message = cjson.decode(ARGV[1])
local limits, request, outageUsage = message.limits, message.request, message.outageUsage
local isValid, ledger = pcall(loadLedger, KEYS[1], limits)
if not isValid then ledger = createLedger(limits) end
local accounts, queue = ledger.accounts, ledger.queue

for index, limit in ipairs(limits) do
  local account = accounts[index]
  for _, report in ipairs(message.reports) do applyReport(limit, account, index, report) end
  compactAccount(limit, account)
  if outageUsage then
    -- Every process reports the same outage, so only the missing usage is added.
    addEntry(limit, account, now - outageUsage.lastUsedAgo, outageUsage.used[index] - getUsage(limit, account, now))
  end
  if message.surcharge then
    local maxSurcharge = limit.size * ${MAX_DEBT_FACTOR} - getUsage(limit, account, now)
    addEntry(limit, account, now, math.min(message.surcharge[index], maxSurcharge))
  end
end

local position = #queue + 1
for index, waiter in ipairs(queue) do if waiter.member == message.member then position = index end end
table.remove(queue, position)

local callCount, start = 0, now
if request then
  if request.isReadmission then position = 1 end
  ledger.members[message.member] = now + ${RETENTION}

  -- Capacity is reserved for the waiters ahead, so that small costs never starve a large one.
  local reserved, fits = {}, true
  for index, limit in ipairs(limits) do
    reserved[index] = 0
    for ahead = 1, position - 1 do reserved[index] = reserved[index] + queue[ahead].cost[index] end
    if request.cost[index] > 0 then
      local required = reserved[index] + request.cost[index] * request.minCalls
      local excess = math.max(0, required - limit.size * (1 + ${EPSILON}))
      fits = fits and excess == 0
      local extraDelay = limit.isBucket and excess * limit.per / limit.max or 0
      start = math.max(start, getReadyTime(limit, accounts[index], math.min(required, limit.size)) + extraDelay)
    end
  end

  if fits and start <= now + ${LOOKAHEAD} then
    callCount = request.maxCalls
    for index, limit in ipairs(limits) do
      if request.cost[index] > 0 then
        local available = limit.size * (1 + ${EPSILON}) - getUsage(limit, accounts[index], start) - reserved[index]
        callCount = math.min(callCount, math.floor(available / (#queue + 1) / request.cost[index]))
      end
    end
    callCount = math.max(callCount, request.minCalls)
    for index, limit in ipairs(limits) do
      addEntry(limit, accounts[index], start + request.arrivalDelays[index], callCount * request.cost[index], request.id)
    end
  elseif position <= ${MAX_MEMBERS} then
    table.insert(queue, position, { member = message.member, lease = now + request.lease, cost = request.cost })
  end
end

saveLedger(KEYS[1], limits, ledger)
local memberCount, used = 0, {}
for _ in pairs(ledger.members) do memberCount = memberCount + 1 end
for index, limit in ipairs(limits) do used[index] = getUsage(limit, accounts[index], now) end
return cjson.encode({
  callCount = callCount, wait = start - now, memberCount = memberCount, used = used, wasCorrupt = not isValid,
})
`;
