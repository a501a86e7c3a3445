-- Stores one change to a game, if the game still has the version that the change was decided on.
-- An empty argument means "none". Returns 1, or 0 with nothing written.
local game, log, moves, deadlines, outbox, channel = unpack(KEYS)
local expected, version, state, fixed, game_id, deadline, move, ended_trace, keep_ms = unpack(ARGV, 1, 9)
local first_entry = 10

if (redis.call('HGET', game, 'version') or '') ~= expected then
  return 0
end
redis.call('HSET', game, 'version', version, 'state', state)
if fixed ~= '' then
  redis.call('HSET', game, 'table', fixed)
end
if move ~= '' then
  redis.call('RPUSH', moves, move)
end
for i = first_entry, #ARGV do
  redis.call('RPUSH', log, ARGV[i])
  redis.call('SPUBLISH', channel, ARGV[i])
end

if deadline ~= '' then
  redis.call('ZADD', deadlines, deadline, game_id)
else
  redis.call('ZREM', deadlines, game_id)
end
if ended_trace ~= '' then
  redis.call('XADD', outbox, '*', 'format', 1, 'trace', ended_trace, 'body', game_id)
  redis.call('SPUBLISH', outbox, '')
end
if keep_ms ~= '' then
  redis.call('PEXPIRE', game, keep_ms)
  redis.call('PEXPIRE', log, keep_ms)
  redis.call('DEL', moves)
end
return 1
