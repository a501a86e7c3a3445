-- A change has been passed on. A player who was present then is next due when their lease ends.
local record, changes = unpack(KEYS)
local player, taken_at, due_again = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
if tonumber(redis.call('ZSCORE', changes, player)) ~= due_again then
  return 0
end
local present_until = tonumber(redis.call('HGET', record, 'until')) or 0
if present_until > taken_at then
  return redis.call('ZADD', changes, present_until, player)
end
return redis.call('ZREM', changes, player)
