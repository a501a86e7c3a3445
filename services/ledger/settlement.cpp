#include "services/ledger/settlement.h"

#include "arbiter/draw/v1/draw.pb.h"
#include "arbiter/game/v1/game.pb.h"
#include "arbiter/pairing/v1/pairing.pb.h"
#include "arbiter/rating/v1/rating.pb.h"
#include "libs/base/result.h"
#include "libs/base/seat.h"
#include "libs/fairdraw/draw.h"
#include "libs/wire/stored.h"

namespace arbiter::ledger {
namespace {

constexpr std::int64_t kMostInSweep = 256;

rating::v1::RateGameRequest rating_request(const store::GameRow& row) {
  const v1::Outcome& outcome = *row.outcome;
  const Seat white = seat_at(outcome.white_seat());
  rating::v1::RateGameRequest request;
  request.set_game_id(row.id.text());
  request.set_terms(row.terms);
  request.set_white_id(outcome.seats(index_of(white)).player_id());
  request.set_black_id(outcome.seats(index_of(other(white))).player_id());
  request.set_white_score(0.5);
  if (const auto winner = winner_of(outcome.ended().result()))
    request.set_white_score(*winner == Colour::kWhite ? 1 : 0);
  request.set_ended_ms(outcome.ended_ms());
  *request.mutable_rulebook() = row.rulebook;
  return request;
}

api::v1::Receipt unsigned_receipt(const store::GameRow& row, const api::v1::Settled& settled) {
  const v1::Outcome& outcome = *row.outcome;
  api::v1::Receipt receipt;
  receipt.set_version(fairdraw::kVersion);
  receipt.set_game_id(row.id.text());
  receipt.set_terms(row.terms);
  receipt.set_white_seat(outcome.white_seat());
  receipt.set_start_time(rfc3339(from_unix_millis(outcome.started_ms())));
  receipt.set_end_time(rfc3339(from_unix_millis(outcome.ended_ms())));
  *receipt.mutable_moves() = outcome.moves();
  receipt.set_result(outcome.ended().result());
  receipt.set_reason(outcome.ended().reason());
  // Pools have no stakes, so no credit moves.
  receipt.set_rake(0);
  for (const Seat seat : kSeats) {
    const api::v1::RatingChange& change =
        seat == seat_at(outcome.white_seat()) ? settled.white() : settled.black();
    api::v1::ReceiptSeat& added = *receipt.add_seats();
    added.set_clock_ms(outcome.seats(index_of(seat)).clock_ms());
    added.set_payout(0);
    added.set_rating_before(change.before());
    added.set_rating_after(change.after());
  }
  return receipt;
}

Task<StatusOr<api::v1::Settled>> close_played(Environment& environment, const rpc::Call& call,
                                              const store::GameRow& row) {
  const rating::v1::RateGameRequest rate = rating_request(row);
  CO_TRY(const auto rated, co_await environment.peers.rating.call<rating::v1::RateGameResponse>(call, rate));
  api::v1::Settled settled;
  settled.set_has_receipt(true);
  *settled.mutable_white() = rated.white();
  *settled.mutable_black() = rated.black();

  draw::v1::SignReceiptRequest sign;
  *sign.mutable_receipt() = unsigned_receipt(row, settled);
  CO_TRY(const auto sealed, co_await environment.peers.draw.call<draw::v1::SignReceiptResponse>(call, sign));
  CO_TRY_OK(co_await environment.database->transact(
      [&](sql::Transaction& tables) { return store::close(tables, row, settled, &sealed.receipt()); }));
  co_return settled;
}

Task<StatusOr<api::v1::Settled>> close_unplayed(Environment& environment, const rpc::Call& call,
                                                const store::GameRow& row) {
  draw::v1::RecordAbortRequest record;
  record.set_game_id(row.id.text());
  for (const v1::Outcome::Seat& seat : row.outcome->seats()) record.add_seeds(seat.seed());
  CO_TRY_OK((co_await environment.peers.draw.call<draw::v1::RecordAbortResponse>(call, record)).status());
  const api::v1::Settled settled;
  CO_TRY_OK(co_await environment.database->transact(
      [&](sql::Transaction& tables) { return store::close(tables, row, settled, nullptr); }));
  co_return settled;
}

Task<Status> look_into(Environment& environment, const rpc::Call& call, const GameId& id) {
  CO_TRY(const store::GameRow row, co_await environment.database->transact(
                                       [&](sql::Transaction& tables) { return store::load(tables, id); }));
  if (row.outcome) co_return (co_await settle(environment, call, id, *row.outcome)).status();

  game::v1::GetProgressRequest asked;
  asked.set_game_id(id.text());
  const auto progress = co_await environment.peers.game.call<game::v1::GetProgressResponse>(call, asked);
  if (!reason::kUnknownGame.is(progress.status())) co_return progress.status();
  v1::Outcome lost;
  lost.set_format(wire::kStoredFormat);
  lost.mutable_ended()->set_result(std::string(kNoResult));
  lost.mutable_ended()->set_reason(std::string(ended_by::kStateLost));
  lost.set_ended_ms(unix_millis(environment.time.now()));
  co_return (co_await settle(environment, call, id, lost)).status();
}

Task<void> sweep_one(Environment& environment, const GameId& id) {
  const rpc::Call call{.trace_id = environment.random.id()};
  const Status status = co_await look_into(environment, call, id);
  environment.log.failure(call.trace_id, "cannot sweep game " + id.text(), status);
}

}  // namespace

Task<StatusOr<api::v1::Settled>> settle(Environment& environment, const rpc::Call& call, const GameId& id,
                                        const v1::Outcome& outcome) {
  sql::Database& database = *environment.database;
  const bool played = outcome.ended().result() != kNoResult;
  if (played && outcome.seats_size() != 2) co_return reason::kBadRequest("a result needs 2 seats");
  CO_TRY(store::GameRow row, co_await database.transact([&](sql::Transaction& tables) {
    return store::decide(tables, id, outcome);
  }));
  if (!row.settlement) {
    const auto close = row.outcome->ended().result() == kNoResult ? close_unplayed : close_played;
    CO_TRY(row.settlement, co_await close(environment, call, row));
    environment.log.write(telemetry::Level::kInfo, call.trace_id, "game settled",
                          {{"game_id", id.text()}, {"reason", row.outcome->ended().reason()}});
  }

  pairing::v1::ReleaseRequest release;
  release.set_game_id(id.text());
  for (const PlayerId& player : row.players) release.add_player_ids(player.text());
  CO_TRY_OK((co_await environment.peers.pairing.call<pairing::v1::ReleaseResponse>(call, release)).status());
  CO_TRY_OK(co_await database.transact([&](sql::Transaction& tables) {
    store::mark_done(tables, id);
    return OkStatus();
  }));
  co_return *row.settlement;
}

Task<void> sweep(Environment& environment) {
  while (!environment.workers.stopping()) {
    const Instant now = environment.time.now();
    const auto take = [&](sql::Transaction& tables) -> StatusOr<std::vector<GameId>> {
      return store::take_due(tables, now, now + kCheckAfter, kMostInSweep);
    };
    const StatusOr<std::vector<GameId>> due = co_await environment.database->transact(take);
    environment.log.failure("", "cannot sweep", due.status());
    if (!due.ok() || due->empty()) co_return;
    async::Scope games;
    for (const GameId& id : *due) games.spawn(sweep_one(environment, id));
    co_await games.join();
  }
}

}  // namespace arbiter::ledger
