// What belongs to a player: their account, ratings and history.
#include "arbiter/accounts/v1/accounts.pb.h"
#include "arbiter/ledger/v1/ledger.pb.h"
#include "arbiter/rating/v1/rating.pb.h"
#include "services/gateway/edge.h"

namespace arbiter::gateway {
namespace {

using namespace api::v1;

Task<StatusOr<CreateGuestResponse>> create_guest(Peers& peers, const rpc::Call& call,
                                                 const CreateGuestRequest& /*request*/) {
  const accounts::v1::CreateGuestRequest asked;
  CO_TRY(const auto made, co_await peers.accounts.call<accounts::v1::CreateGuestResponse>(call, asked));
  CreateGuestResponse response;
  *response.mutable_player() = made.player();
  response.set_token(made.token());
  co_return response;
}

Task<StatusOr<GetMeResponse>> get_me(Peers& peers, const rpc::Call& call, const PlayerId& player,
                                     const GetMeRequest& /*request*/) {
  accounts::v1::GetPlayersRequest who;
  who.add_player_ids(player.text());
  CO_TRY(const auto found, co_await peers.accounts.call<accounts::v1::GetPlayersResponse>(call, who));
  rating::v1::ListRatingsRequest how_strong;
  how_strong.set_player_id(player.text());
  CO_TRY(const auto rated, co_await peers.rating.call<rating::v1::ListRatingsResponse>(call, how_strong));
  GetMeResponse response;
  *response.mutable_player() = found.players(0);
  *response.mutable_ratings() = rated.ratings();
  co_return response;
}

Task<StatusOr<ListGamesResponse>> list_games(Peers& peers, const rpc::Call& call, const PlayerId& player,
                                             const ListGamesRequest& request) {
  ledger::v1::ListGamesRequest asked;
  asked.set_player_id(player.text());
  *asked.mutable_page() = request;
  CO_TRY(const auto listed, co_await peers.ledger.call<ledger::v1::ListGamesResponse>(call, asked));
  co_return listed.page();
}

}  // namespace

void add_account_api(Edge& edge) {
  edge.open<CreateGuestRequest, CreateGuestResponse>(std::bind_front(create_guest, std::ref(edge.peers)));
  edge.signed_in<GetMeRequest, GetMeResponse>(std::bind_front(get_me, std::ref(edge.peers)));
  edge.signed_in<ListGamesRequest, ListGamesResponse>(std::bind_front(list_games, std::ref(edge.peers)));
}

}  // namespace arbiter::gateway
