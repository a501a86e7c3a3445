#include "cli/audit/records.h"

#include <map>
#include <set>

#include "libs/base/reasons.h"
#include "libs/base/result.h"
#include "libs/receipt/receipt.h"
#include "services/draw/store.h"
#include "services/ledger/audit.h"
#include "services/ledger/store.h"
#include "services/rating/audit.h"

namespace arbiter::audit {
namespace {

constexpr const Reason& kWrong = reason::kInternal;

// By game: each side's rating before and after, as its receipt states them.
using Stated = std::map<GameId, ByColour<std::pair<int, int>>>;

StatusOr<std::set<Bytes32>> public_keys(sql::Transaction& tables) {
  TRY(const auto stored, draw::store::load_keys(tables));
  std::set<Bytes32> keys;
  for (const draw::store::Key& key : stored) keys.insert(crypto::SigningKey(key.seed).public_key());
  return keys;
}

Status check_receipt(const std::set<Bytes32>& keys, Stated& stated, const ledger::GameRow& row,
                     const api::v1::Receipt& receipt) {
  const StatusOr<Bytes32> signer = receipt::verify(receipt);
  if (!signer.ok())
    return kWrong("its receipt fails at {}: {}", reason_of(signer.status()), message_of(signer.status()));
  if (!keys.contains(*signer)) return kWrong("its receipt is signed by a key that is not this platform's");
  for (const Colour colour : kColours) {
    const api::v1::ReceiptSeat& seat =
        receipt.seats(index_of(seat_of(colour, seat_at(receipt.white_seat()))));
    stated[row.id][colour] = {seat.rating_before(), seat.rating_after()};
  }
  return OkStatus();
}

Status check_rated_game(sql::Transaction& ledger_tables, const rating::RatedGame& game,
                        const Stated& stated) {
  TRY(const ledger::GameRow row, ledger::store::load(ledger_tables, game.id));
  if (!row.outcome || !row.played()) return kWrong("it is rated, but the ledger has no result for it");
  const std::optional<Colour> winner = winner_of(row.outcome->ended().result());
  const double score = winner ? static_cast<double>(*winner == Colour::kWhite) : 0.5;
  // A game that is rated a moment before its receipt is written has none yet.
  const auto receipt = stated.find(game.id);
  for (const Colour colour : kColours) {
    const PlayerId player = row.seated()[seat_of(colour, seat_at(row.outcome->white_seat()))];
    if (game.players[colour] != player || game.white_score != score || game.terms != row.terms.text()) {
      return kWrong("it is rated with other players, terms or result than the ledger has");
    }
    if (receipt == stated.end() ||
        receipt->second[colour] == std::pair(game.before[colour], game.after[colour]))
      continue;
    return kWrong("{}'s rating went from {} to {}, but the receipt says from {} to {}", name_of(colour),
                  game.before[colour], game.after[colour], receipt->second[colour].first,
                  receipt->second[colour].second);
  }
  return OkStatus();
}

}  // namespace

// A game is decided, then rated, then given its receipt. Reading in the opposite order, each later look holds
// all that the earlier one calls for.
Task<StatusOr<Totals>> check_records(const server::StoreLocation& where) {
  CO_TRY(const auto ledger_store, server::open_store(where, "ledger", true));
  CO_TRY(const auto rating_store, server::open_store(where, "rating", true));
  CO_TRY(const auto draw_store, server::open_store(where, "draw", true));
  CO_TRY(const std::set<Bytes32> keys, co_await draw_store->read(public_keys));

  Totals totals;
  Stated stated;
  CO_TRY(totals.accounts, co_await ledger_store->read(ledger::audit_books));
  CO_TRY_OK(co_await ledger_store->read([&](sql::Transaction& tables) {
    return ledger::audit_games(tables, std::bind_front(check_receipt, std::cref(keys), std::ref(stated)));
  }));
  totals.receipts = std::ssize(stated);

  CO_TRY(const std::vector<rating::RatedGame> rated, co_await rating_store->read(rating::audit));
  totals.rated_games = std::ssize(rated);
  CO_TRY_OK(co_await ledger_store->read([&](sql::Transaction& tables) -> Status {
    for (const rating::RatedGame& game : rated) {
      TRY_OK(located("game " + game.id.text(), check_rated_game(tables, game, stated)));
      stated.erase(game.id);
    }
    return OkStatus();
  }));
  if (!stated.empty())
    co_return kWrong("game {}: it has a receipt, but was never rated", stated.begin()->first.text());
  co_return totals;
}

}  // namespace arbiter::audit
