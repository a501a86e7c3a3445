#include "services/gateway/admin_api.h"

#include "arbiter/admin/v1/admin.pb.h"
#include "arbiter/game/v1/game.pb.h"
#include "arbiter/pairing/v1/pairing.pb.h"

namespace arbiter::gateway {
namespace {

using namespace admin::v1;

Task<StatusOr<GetStatusResponse>> get_status(Peers& peers, const rpc::Call& call,
                                             const GetStatusRequest& /*request*/) {
  const game::v1::CountGamesRequest count;
  CO_TRY(const auto games, co_await peers.game.call<game::v1::CountGamesResponse>(call, count));
  const pairing::v1::ListPoolsRequest list;
  CO_TRY(const auto pools, co_await peers.pairing.call<pairing::v1::ListPoolsResponse>(call, list));
  GetStatusResponse response;
  response.set_live_games(games.live());
  *response.mutable_tickets() = pools.tickets();
  co_return response;
}

}  // namespace

void add_admin_api(rpc::Router& router, Peers& peers) {
  rpc::Routes routes(router, "gateway");
  routes.unary<GetStatusRequest, GetStatusResponse>(std::bind_front(get_status, std::ref(peers)));
}

}  // namespace arbiter::gateway
