-- Removes the entry ARGV[1] from the outbox KEYS[1].
redis.call('XACK', KEYS[1], 'workers', ARGV[1])
return redis.call('XDEL', KEYS[1], ARGV[1])
