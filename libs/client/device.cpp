#include "libs/client/device.h"

#include <utility>

#include "arbiter/api/v1/account.pb.h"
#include "libs/base/reasons.h"
#include "libs/crypto/crypto.h"

namespace arbiter::client {

namespace v1 = api::v1;

Task<Status> Device::become_guest() {
  const v1::CreateGuestRequest request;
  CO_TRY(const auto guest, co_await connection_.call<v1::CreateGuestResponse>(token_, request));
  token_ = guest.token();
  username_ = guest.player().username();
  co_return OkStatus();
}

Task<Status> Device::sign_in(std::string token) {
  const v1::GetMeRequest request;
  CO_TRY(const auto me, co_await connection_.call<v1::GetMeResponse>(token, request));
  token_ = std::move(token);
  username_ = me.player().username();
  co_return OkStatus();
}

Task<StatusOr<v1::Lobby>> Device::lobby() {
  const v1::GetLobbyRequest request;
  CO_TRY(const auto response, co_await connection_.call<v1::GetLobbyResponse>(token_, request));
  co_return response.lobby();
}

Task<Status> Device::join(const Terms& pool) {
  pledge_ = Pledge{pool.text(), crypto::secure_random().bytes<32>()};
  v1::JoinQueueRequest request;
  request.set_pool(pledge_->terms);
  request.set_seed_commitment(fairdraw::commit_player_seed(pledge_->seed).hex());
  const auto joined = co_await connection_.call<v1::JoinQueueResponse>(token_, request);
  // After a transient error there may be a ticket, which leave() should still give up.
  if (!joined.ok() && !is_transient(joined.status())) pledge_.reset();
  co_return joined.status();
}

Task<StatusOr<std::unique_ptr<Match>>> Device::await_match(Deadline deadline) {
  Stream lobbies(connection_, [this](rpc::Channel& channel) {
    return channel.watch<v1::WatchLobbyResponse>({.bearer = token_}, v1::WatchLobbyRequest());
  });
  v1::WatchLobbyResponse response;
  while (async::Steady::now() <= deadline) {
    CO_TRY_OK(co_await lobbies.read(response));
    if (!response.lobby().game_id().empty()) co_return take_seat(response.lobby());
    if (!response.lobby().has_ticket()) {
      pledge_.reset();
      co_return kTicketGone("the server no longer holds a ticket or a game for this player");
    }
  }
  co_return kWaitedTooLong("the queue found no opponent in time");
}

Task<Status> Device::leave() {
  if (!pledge_) co_return OkStatus();
  pledge_.reset();
  const v1::LeaveQueueRequest request;
  CO_TRY(const auto left, co_await connection_.call<v1::LeaveQueueResponse>(token_, request));
  if (left.lobby().game_id().empty()) co_return OkStatus();
  const std::unique_ptr<Match> unwanted = take_seat(left.lobby());
  const Status aborted = co_await unwanted->abort();
  co_return reason::kGameOver.is(aborted) ? OkStatus() : aborted;
}

std::unique_ptr<Match> Device::take_seat(const v1::Lobby& lobby) {
  return std::make_unique<Match>(connection_, token_, GameId(lobby.game_id()),
                                 DrawCheck(username_, std::exchange(pledge_, std::nullopt)));
}

}  // namespace arbiter::client
