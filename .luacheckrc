-- The Lua here runs inside Redis: Lua 5.1, with the globals that Redis adds.
std = "lua51"
read_globals = { "redis", "KEYS", "ARGV" }
max_line_length = 120
