-- Takes up to ARGV[3] players of KEYS[1] who are due at ARGV[1]. They are due again at ARGV[2], in case their
-- worker dies.
local players = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, player in ipairs(players) do
  redis.call('ZADD', KEYS[1], ARGV[2], player)
end
return players
