#include "services/game/store.h"

#include <cstring>

#include "libs/base/text.h"
#include "libs/service/shared_keys.h"
#include "libs/wire/stored.h"
#include "services/game/codec.h"
#include "services/game/play.h"
#include "services/game/scripts/commit.lua.h"

namespace arbiter::game {
namespace {

// Each failed attempt means that another command on the game succeeded.
constexpr int kMostAttempts = 16;

std::string key_of(std::string_view kind, const GameId& id) {
  return keys::shard_prefix(keys::shard_of(id)).append(kind).append(":").append(id.text());
}

std::string text_of(Version version) {
  return std::to_string(version.count) + '.' + std::to_string(version.token);
}

StatusOr<Version> parse_version(std::string_view text) {
  const std::size_t dot = text.find('.');
  const auto count = parse_unsigned(text.substr(0, dot));
  const auto token = parse_unsigned(text.substr(dot + 1));
  if (!count || !token) return reason::kInternal("a stored game has the version {}", excerpt(text));
  return Version{static_cast<std::uint32_t>(*count), static_cast<std::uint32_t>(*token)};
}

// A braced list would copy each one.
template <class... Words>
std::vector<std::string> words(Words&&... each) {
  std::vector<std::string> all;
  all.reserve(sizeof...(each) + 1);
  (all.emplace_back(std::forward<Words>(each)), ...);
  return all;
}

std::string move_record(const Change& change) {
  const auto* moved = change.find<event::Moved>();
  if (!moved) return "";
  api::v1::ReceiptMove record;
  record.set_uci(moved->step.action.uci);
  record.set_san(moved->step.action.san);
  record.set_clock_ms(static_cast<std::uint32_t>(change.game.clock.left[moved->colour].count()));
  return record.SerializeAsString();
}

template <class Message>
Task<StatusOr<std::vector<Message>>> read_list(redis::Client& redis, const redis::Command& range) {
  CO_TRY(const redis::Reply list, co_await redis.call(range));
  std::vector<Message> messages;
  for (const redis::Reply& item : list.items) {
    CO_TRY(messages.emplace_back(), wire::read_stored<Message>(item.text));
  }
  co_return messages;
}

}  // namespace

Status no_such_game(const GameId& id) {
  return reason::kUnknownGame("there is no live game {}; one that is over has a receipt or an abort record",
                              id.text());
}

Store::Store(redis::Client& redis, const TimeSource& time, Random& random, Millis keep)
    : redis_(redis), time_(time), random_(random), keep_(keep) {}

std::string Store::outbox(int shard) { return keys::shard_prefix(shard) + "ended"; }

Task<Status> Store::create(const Change& opening) {
  co_return (co_await commit(nullptr, opening, "")).status();
}

Task<StatusOr<std::shared_ptr<const Stored>>> Store::update(
    const GameId& id, std::string_view trace_id, const std::function<Task<Decision>(const Game&)>& decide) {
  std::shared_ptr<const Stored> before = cached(id);
  for (int attempt = 0; attempt < kMostAttempts; ++attempt, before = nullptr) {
    const bool fresh = !before;
    if (fresh) {
      CO_TRY(before, co_await load(id));
    }
    Decision decision = co_await decide(before->game);
    if (decision.ok() && *decision) {
      CO_TRY(auto after, co_await commit(before.get(), std::move(**decision), trace_id));
      if (after) co_return after;
    } else if (fresh || is_transient(decision.status())) {
      // No write checks these against the version, so they stand only if the game was just read.
      CO_TRY_OK(decision.status());
      co_return nullptr;
    }
  }
  co_return reason::kOverloaded("the game is changing too fast; try again");
}

Task<StatusOr<std::shared_ptr<const Stored>>> Store::commit(const Stored* before, Change change,
                                                            std::string_view trace_id) {
  const GameId& id = change.game.table->id;
  const int shard = keys::shard_of(id);
  auto after = std::make_shared<Stored>();
  if (before) after->event_counts = before->event_counts;
  after->version.count = before ? before->version.count + 1 : 1;
  std::memcpy(&after->version.token, random_.bytes<4>().data.data(), sizeof after->version.token);

  std::vector<std::string> entries;
  for (const Event& event : change.events) {
    v1::LogEntry entry = tell(change.game, event, time_.now(), after->event_counts);
    entry.set_token(after->version.token);
    entries.push_back(entry.SerializeAsString());
  }
  const std::optional<Instant> due = deadline(change.game);
  const std::vector<std::string> keys = words(key_of("game", id), key_of("log", id), key_of("moves", id),
                                              keys::deadlines(shard), outbox(shard), keys::game_channel(id));
  std::vector<std::string> arguments =
      words(before ? text_of(before->version) : "", text_of(after->version),
            encode_state(change.game, after->event_counts), before ? "" : encode_table(*change.game.table),
            id.text(), due ? std::to_string(unix_millis(*due)) : "", move_record(change),
            change.find<event::Ended>() ? std::string(trace_id.empty() ? id.text() : trace_id) : "",
            change.game.phase == Phase::kSettled ? std::to_string(keep_.count()) : "");
  std::move(entries.begin(), entries.end(), std::back_inserter(arguments));
  after->game = std::move(change.game);

  CO_TRY(const redis::Reply written,
         co_await redis_.run(embedded::game_service::commit_lua, keys, arguments));
  if (written.integer == 0) co_return nullptr;
  cache(after);
  co_return after;
}

Task<StatusOr<std::shared_ptr<const Stored>>> Store::load(const GameId& id) {
  const redis::Command read{"HMGET", key_of("game", id), "version", "state", "table"};
  CO_TRY(const redis::Reply fields, co_await redis_.call(read));
  if (fields.items.at(0).nil()) co_return no_such_game(id);
  CO_TRY(const Version version, parse_version(fields.items.at(0).text));
  std::shared_ptr<const Stored> known = cached(id);
  if (known && text_of(known->version) == fields.items.at(0).text) co_return known;
  CO_TRY(auto table, decode_table(fields.items.at(2).text));
  CO_TRY(auto state, decode_state(std::move(table), fields.items.at(1).text));
  known = std::make_shared<Stored>(Stored{std::move(state.first), state.second, version});
  cache(known);
  co_return known;
}

Task<StatusOr<std::vector<v1::LogEntry>>> Store::read_log(const GameId& id, std::uint32_t first,
                                                          std::uint32_t count) {
  const redis::Command range{"LRANGE", key_of("log", id), std::to_string(first),
                             std::to_string(std::uint64_t{first} + count - 1)};
  co_return co_await read_list<v1::LogEntry>(redis_, range);
}

Task<StatusOr<std::vector<api::v1::ReceiptMove>>> Store::read_moves(const GameId& id) {
  const redis::Command range{"LRANGE", key_of("moves", id), "0", "-1"};
  co_return co_await read_list<api::v1::ReceiptMove>(redis_, range);
}

Task<StatusOr<std::int64_t>> Store::count_live() {
  std::int64_t live = 0;
  for (int shard = 0; shard < keys::kShards; ++shard) {
    const redis::Command count{"ZCARD", keys::deadlines(shard)};
    CO_TRY(const redis::Reply size, co_await redis_.call(count));
    live += size.integer;
  }
  co_return live;
}

Task<StatusOr<std::vector<GameId>>> Store::list_live(int shard, std::uint32_t most) {
  // A game that has not started has a near deadline, so the far end holds the fewest of them.
  const redis::Command range{"ZRANGE", keys::deadlines(shard), "0", std::to_string(most - 1), "REV"};
  CO_TRY(const redis::Reply ids, co_await redis_.call(range));
  std::vector<GameId> games;
  games.reserve(ids.items.size());
  for (const redis::Reply& id : ids.items) games.emplace_back(id.text);
  co_return games;
}

std::shared_ptr<const Stored> Store::cached(const GameId& id) const {
  for (const Cache* cache : {&recent_, &older_}) {
    if (const auto found = cache->find(id); found != cache->end()) return found->second;
  }
  return nullptr;
}

void Store::cache(const std::shared_ptr<const Stored>& stored) {
  const GameId& id = stored->game.table->id;
  older_.erase(id);
  if (stored->game.phase == Phase::kSettled) {
    recent_.erase(id);
  } else {
    recent_[id] = stored;
  }
}

void Store::forget_idle() { older_ = std::exchange(recent_, {}); }

}  // namespace arbiter::game
