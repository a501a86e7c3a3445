#include "services/pairing/store.h"

#include "arbiter/pairing/v1/storage.pb.h"
#include "libs/service/shared_keys.h"
#include "libs/wire/stored.h"
#include "libs/wire/values.h"
#include "services/pairing/scripts/swap.lua.h"

namespace arbiter::pairing {
namespace {

// Ready tickets that fit are paired at once, so only a burst comes near this. The next pass takes the rest.
constexpr const char* kMostReady = "2000";
constexpr Millis kKeepIdle = std::chrono::days(30);
constexpr int kMostAttempts = 32;

std::string standing_key(const PlayerId& player) { return keys::kQueuePrefix + ("player:" + player.text()); }
std::string waiting_key(const std::string& pool) { return keys::kQueuePrefix + ("waiting:" + pool); }

std::string encode(const Standing& standing) {
  v1::StoredStanding stored;
  stored.set_format(wire::kStoredFormat);
  if (const std::optional<Ticket>& ticket = standing.ticket) {
    v1::StoredStanding::Ticket& written = *stored.mutable_ticket();
    written.set_pool(ticket->pool);
    written.set_commitment(ticket->commitment.raw());
    written.set_rating(ticket->rating);
    written.set_joined_ms(unix_millis(ticket->joined));
    written.set_ready_ms(unix_millis(ticket->ready));
  }
  if (standing.claimed_for) stored.set_claimed_for(standing.claimed_for->text());
  if (const std::optional<LastGame>& game = standing.last_game) {
    v1::StoredStanding::Game& written = *stored.mutable_last_game();
    written.set_game_id(game->id.text());
    written.set_pool(game->pool);
    written.set_commitment(game->commitment.raw());
    written.set_live(game->live);
  }
  return stored.SerializeAsString();
}

StatusOr<Standing> decode(const PlayerId& player, const std::string& bytes) {
  Standing standing{.player = player};
  if (bytes.empty()) return standing;
  TRY(const auto stored, wire::read_stored<v1::StoredStanding>(bytes));
  if (stored.has_ticket()) {
    const v1::StoredStanding::Ticket& ticket = stored.ticket();
    TRY(const Bytes32 commitment, wire::bytes_field("a stored commitment", ticket.commitment()));
    standing.ticket = {player,
                       ticket.pool(),
                       commitment,
                       ticket.rating(),
                       from_unix_millis(ticket.joined_ms()),
                       from_unix_millis(ticket.ready_ms())};
  }
  if (!stored.claimed_for().empty()) standing.claimed_for = GameId(stored.claimed_for());
  if (stored.has_last_game()) {
    const v1::StoredStanding::Game& game = stored.last_game();
    TRY(const Bytes32 commitment, wire::bytes_field("a stored commitment", game.commitment()));
    standing.last_game = {GameId(game.game_id()), game.pool(), commitment, game.live()};
  }
  return standing;
}

}  // namespace

std::string Store::outbox() { return std::string(keys::kQueuePrefix) + "pairs"; }

Task<StatusOr<std::vector<Stored>>> Store::read(const std::vector<PlayerId>& players) {
  std::vector<Stored> found;
  if (players.empty()) co_return found;
  redis::Command get{"MGET"};
  for (const PlayerId& player : players) get.push_back(standing_key(player));
  CO_TRY(redis::Reply values, co_await redis_.call(get));
  for (std::size_t i = 0; i < players.size(); ++i) {
    std::string& bytes = values.items.at(i).text;
    CO_TRY(Standing standing, decode(players[i], bytes));
    found.push_back({std::move(standing), std::move(bytes)});
  }
  co_return found;
}

Task<StatusOr<std::vector<Stored>>> Store::read_ready(const std::string& pool, Instant now) {
  const redis::Command range{
      "ZRANGEBYSCORE", waiting_key(pool), "-inf", std::to_string(unix_millis(now)), "LIMIT", "0", kMostReady};
  CO_TRY(const redis::Reply ids, co_await redis_.call(range));
  std::vector<PlayerId> players;
  players.reserve(ids.items.size());
  for (const redis::Reply& id : ids.items) players.emplace_back(id.text);
  CO_TRY(std::vector<Stored> found, co_await read(players));
  // Some may have moved on between the two reads.
  std::erase_if(found, [&](const Stored& each) {
    return !each.standing.waiting() || each.standing.ticket->pool != pool;
  });
  co_return found;
}

Task<StatusOr<std::int64_t>> Store::count_waiting(const std::string& pool) {
  const redis::Command count{"ZCARD", waiting_key(pool)};
  CO_TRY(const redis::Reply size, co_await redis_.call(count));
  co_return size.integer;
}

Task<StatusOr<bool>> Store::swap(const std::vector<Swap>& swaps, const redis::OutboxEntry* follow_up) {
  std::vector<std::string> keys{outbox()};
  std::vector<std::string> arguments{follow_up ? follow_up->trace_id : "", follow_up ? follow_up->body : ""};
  for (const auto& [before, after] : swaps) {
    // No change takes a ticket from one pool straight into another.
    const std::optional<Ticket>& ticket = after.ticket ? after.ticket : before.standing.ticket;
    keys.insert(keys.end(), {standing_key(after.player), waiting_key(ticket ? ticket->pool : ""),
                             keys::lobby_channel(after.player)});
    arguments.insert(arguments.end(),
                     {after.player.text(), before.bytes, encode(after),
                      after.waiting() ? std::to_string(unix_millis(after.ticket->ready)) : "",
                      after.ticket || after.playing() ? "" : std::to_string(kKeepIdle.count())});
  }
  CO_TRY(const redis::Reply written,
         co_await redis_.run(embedded::pairing_service::swap_lua, keys, arguments));
  co_return written.integer == 1;
}

Task<StatusOr<std::vector<Standing>>> Store::update(
    const std::vector<PlayerId>& players, const std::function<StatusOr<Standing>(const Standing&)>& change) {
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    CO_TRY(std::vector<Stored> found, co_await read(players));
    std::vector<Standing> standings;
    std::vector<Swap> swaps;
    for (Stored& before : found) {
      CO_TRY(standings.emplace_back(), change(before.standing));
      if (standings.back() != before.standing) swaps.push_back({std::move(before), standings.back()});
    }
    if (swaps.empty()) co_return standings;
    CO_TRY(const bool swapped, co_await swap(swaps));
    if (swapped) co_return standings;
  }
  co_return reason::kOverloaded("the player's place in the queue is changing too fast; try again");
}

}  // namespace arbiter::pairing
