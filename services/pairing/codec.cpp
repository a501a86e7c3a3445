#include "services/pairing/codec.h"

#include "arbiter/pairing/v1/storage.pb.h"
#include "libs/wire/stored.h"

namespace arbiter::pairing {
namespace {

v1::StoredStanding::Ticket encode_ticket(const Ticket& ticket) {
  v1::StoredStanding::Ticket stored;
  stored.set_pool(ticket.pool);
  if (ticket.commitment) stored.set_commitment(ticket.commitment->raw());
  stored.set_rating(ticket.rating);
  stored.set_joined_ms(unix_millis(ticket.joined));
  stored.set_ready_ms(unix_millis(ticket.ready));
  stored.set_link_group(ticket.link_group);
  stored.set_check_ms(unix_millis(ticket.check));
  return stored;
}

Ticket decode_ticket(const PlayerId& player, const v1::StoredStanding::Ticket& stored) {
  return {.player = player,
          .pool = stored.pool(),
          .commitment = Bytes32::from_raw(stored.commitment()),
          .rating = stored.rating(),
          .joined = from_unix_millis(stored.joined_ms()),
          .ready = from_unix_millis(stored.ready_ms()),
          .link_group = stored.link_group(),
          .check = from_unix_millis(stored.check_ms())};
}

}  // namespace

std::string encode_standing(const Standing& standing) {
  v1::StoredStanding stored;
  stored.set_format(wire::kStoredFormat);
  if (standing.ticket) *stored.mutable_ticket() = encode_ticket(*standing.ticket);
  if (standing.claimed_for) stored.set_claimed_for(standing.claimed_for->text());
  if (const std::optional<LastGame>& game = standing.last_game) {
    v1::StoredStanding::Game& written = *stored.mutable_last_game();
    written.set_game_id(game->id.text());
    *written.mutable_ticket() = encode_ticket(game->ticket);
    written.set_paired_ms(unix_millis(game->paired));
    written.set_live(game->live);
  }
  for (const Bar& bar : standing.bars) {
    v1::StoredStanding::Bar& written = *stored.add_bars();
    written.set_player_id(bar.opponent.text());
    written.set_until_ms(unix_millis(bar.until));
  }
  for (const bool own : standing.own_aborts) stored.add_own_aborts(own);
  stored.set_cooldown_end_ms(unix_millis(standing.cooldown_end));
  stored.set_notice(standing.notice);
  return stored.SerializeAsString();
}

StatusOr<Standing> decode_standing(const PlayerId& player, const std::string& bytes) {
  Standing standing{.player = player};
  if (bytes.empty()) return standing;
  TRY(const auto stored, wire::read_stored<v1::StoredStanding>(bytes));
  if (stored.has_ticket()) standing.ticket = decode_ticket(player, stored.ticket());
  if (!stored.claimed_for().empty()) standing.claimed_for = GameId(stored.claimed_for());
  if (stored.has_last_game()) {
    const v1::StoredStanding::Game& game = stored.last_game();
    standing.last_game = {GameId(game.game_id()), decode_ticket(player, game.ticket()),
                          from_unix_millis(game.paired_ms()), game.live()};
  }
  for (const auto& bar : stored.bars())
    standing.bars.push_back({PlayerId(bar.player_id()), from_unix_millis(bar.until_ms())});
  standing.own_aborts.assign(stored.own_aborts().begin(), stored.own_aborts().end());
  standing.cooldown_end = from_unix_millis(stored.cooldown_end_ms());
  standing.notice = stored.notice();
  return standing;
}

std::string encode_meetings(const std::vector<Instant>& meetings) {
  v1::StoredMeetings stored;
  stored.set_format(wire::kStoredFormat);
  for (const Instant started : meetings) stored.add_started_ms(unix_millis(started));
  return stored.SerializeAsString();
}

StatusOr<std::vector<Instant>> decode_meetings(const std::string& bytes) {
  std::vector<Instant> meetings;
  if (bytes.empty()) return meetings;
  TRY(const auto stored, wire::read_stored<v1::StoredMeetings>(bytes));
  for (const std::int64_t started : stored.started_ms()) meetings.push_back(from_unix_millis(started));
  return meetings;
}

std::string encode_pause(const std::string& why) {
  v1::StoredPause stored;
  stored.set_format(wire::kStoredFormat);
  stored.set_reason(why);
  return stored.SerializeAsString();
}

StatusOr<std::optional<std::string>> decode_pause(const std::string& bytes) {
  if (bytes.empty()) return std::nullopt;
  TRY(const auto stored, wire::read_stored<v1::StoredPause>(bytes));
  return stored.reason();
}

}  // namespace arbiter::pairing
