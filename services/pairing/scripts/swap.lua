-- Replaces the standings of some players, if none has changed since it was read.
-- An empty argument means "none". Returns 1, or 0 with nothing written.
--   KEYS: the outbox; then for each player: standing, the pool's index of waiting tickets, lobby channel
--   ARGV: an outbox entry's trace id and body; then for each player: id, old standing, new standing,
--         when the ticket is ready, how long to keep the standing
local outbox, trace, entry = KEYS[1], ARGV[1], ARGV[2]
local players = (#KEYS - 1) / 3

for i = 0, players - 1 do
  if (redis.call('GET', KEYS[2 + 3 * i]) or '') ~= ARGV[4 + 5 * i] then
    return 0
  end
end

for i = 0, players - 1 do
  local standing, waiting, lobby = unpack(KEYS, 2 + 3 * i, 4 + 3 * i)
  local id, _, new, ready, keep_ms = unpack(ARGV, 3 + 5 * i, 7 + 5 * i)
  if keep_ms ~= '' then
    redis.call('SET', standing, new, 'PX', keep_ms)
  else
    redis.call('SET', standing, new)
  end
  if ready ~= '' then
    redis.call('ZADD', waiting, ready, id)
  else
    redis.call('ZREM', waiting, id)
  end
  -- A claim changes nothing that a lobby shows.
  if entry == '' then
    redis.call('SPUBLISH', lobby, '')
  end
end

if entry ~= '' then
  redis.call('XADD', outbox, '*', 'format', 1, 'trace', trace, 'body', entry)
  redis.call('SPUBLISH', outbox, '')
end
return 1
