#include "services/game/seating.h"

#include <cmath>

#include "arbiter/accounts/v1/accounts.pb.h"
#include "arbiter/draw/v1/draw.pb.h"
#include "arbiter/rating/v1/rating.pb.h"
#include "libs/base/reasons.h"
#include "libs/wire/proof.h"
#include "libs/wire/values.h"
#include "services/game/play.h"

namespace arbiter::game {
namespace {

// In the order of the request's entrants.
Task<StatusOr<std::vector<Card>>> fetch_cards(Peers& peers, const rpc::Call& call,
                                              const v1::CreateGameRequest& request) {
  accounts::v1::GetPlayersRequest who;
  rating::v1::GetStandingsRequest how_strong;
  how_strong.set_terms(request.terms());
  for (const auto& entrant : request.entrants()) {
    who.add_player_ids(entrant.player_id());
    how_strong.add_player_ids(entrant.player_id());
  }
  CO_TRY(const auto names, co_await peers.accounts.call<accounts::v1::GetPlayersResponse>(call, who));
  CO_TRY(const auto ratings, co_await peers.rating.call<rating::v1::GetStandingsResponse>(call, how_strong));
  std::vector<Card> cards;
  for (int i = 0; i < request.entrants_size(); ++i) {
    const auto& standing = ratings.standings(i);
    cards.push_back({names.accounts(i).player().username(), static_cast<int>(std::lround(standing.rating())),
                     standing.level(), standing.games()});
  }
  co_return cards;
}

}  // namespace

Task<StatusOr<v1::CreateGameResponse>> create_game(Environment& environment, Store& store,
                                                   const rpc::Call& call,
                                                   const v1::CreateGameRequest& request) {
  if (request.entrants_size() != 2) co_return reason::kBadRequest("a game needs 2 entrants");
  Table table{.rules = rulebook::from_wire(request.rulebook())};
  CO_TRY(table.id, wire::game_id_field(request.game_id()));
  CO_TRY(table.terms, Terms::parse(request.terms()));
  CO_TRY(const std::vector<Card> cards, co_await fetch_cards(environment.peers, call, request));

  draw::v1::MakeOfferRequest wanted;
  wanted.set_game_id(request.game_id());
  wanted.set_terms(request.terms());
  for (int i = 0; i < 2; ++i) {
    auto& entrant = *wanted.add_entrants();
    entrant.set_username(cards[i].username);
    entrant.set_commitment(request.entrants(i).commitment());
  }
  CO_TRY(const auto made, co_await environment.peers.draw.call<draw::v1::MakeOfferResponse>(call, wanted));
  CO_TRY(table.offer, wire::from_wire(made.offer()));
  for (int i = 0; i < 2; ++i) {
    const bool first = request.entrants(i).commitment() == table.offer.commitments[Seat::kFirst].view();
    const Seat seat = first ? Seat::kFirst : Seat::kSecond;
    CO_TRY(const Bytes32 salt, wire::bytes_field("salt", made.salts(index_of(seat))));
    table.players[seat] = {PlayerId(request.entrants(i).player_id()), salt, cards[i]};
  }

  const Change opening = open(std::make_shared<const Table>(std::move(table)), environment.time.now());
  CO_TRY_OK(co_await store.create(opening));
  co_return v1::CreateGameResponse();
}

}  // namespace arbiter::game
