#include "libs/client/device.h"

#include <utility>

#include "libs/base/reasons.h"
#include "libs/client/lobby.h"
#include "libs/crypto/crypto.h"

namespace arbiter::client {

namespace v1 = api::v1;

Task<StatusOr<v1::Lobby>> Device::lobby() const {
  const v1::GetLobbyRequest request;
  CO_TRY(const auto response, co_await account_.call<v1::GetLobbyResponse>(request));
  co_return response.lobby();
}

Task<Status> Device::join(const Terms& pool) {
  pledge_ = Pledge{pool.text(), crypto::secure_random().bytes<32>()};
  v1::JoinQueueRequest request;
  request.set_pool(pledge_->terms);
  request.set_seed_commitment(fairdraw::commit_player_seed(pledge_->seed).hex());
  const auto joined = co_await account_.call<v1::JoinQueueResponse>(request);
  // After a transient error there may be a ticket, which leave() should still give up.
  if (!joined.ok() && !is_transient(joined.status())) pledge_.reset();
  co_return joined.status();
}

Task<StatusOr<std::unique_ptr<Match>>> Device::await_match(Deadline deadline) {
  while (true) {
    const StatusOr<v1::Lobby> lobby = co_await await_change(deadline);
    if (reason::kStreamPaused.is(lobby.status())) pledge_.reset();
    CO_TRY_OK(lobby.status());
    if (!lobby->game_id().empty()) co_return take_seat(*lobby);
    if (!put_back(*lobby)) {
      pledge_.reset();
      if (lobby->has_ticket()) co_return kTicketTakenOver("another device has taken over the ticket");
      co_return kTicketGone("the server no longer holds a ticket or a game for this player");
    }
    // The pool is the one that was pledged: the server does not get to choose a stake.
    CO_TRY(const Terms pool, Terms::parse(pledge_->terms));
    CO_TRY_OK(co_await join(pool));
  }
}

// The first lobby that does not hold this device's ticket. The stream is new, so none is older than the join.
Task<StatusOr<v1::Lobby>> Device::await_change(Deadline deadline) const {
  if (!pledge_) co_return kTicketGone("this device has not joined the queue");
  const std::string commitment = fairdraw::commit_player_seed(pledge_->seed).hex();
  const v1::WatchLobbyRequest request;
  LobbyStream lobbies(account_, request);
  while (true) {
    const StatusOr<v1::WatchLobbyResponse> response = co_await lobbies.read(deadline);
    if (kWaitedTooLong.is(response.status())) co_return kWaitedTooLong("the queue found no opponent in time");
    CO_TRY_OK(response.status());
    if (response->lobby().ticket().seed_commitment() != commitment) co_return response->lobby();
  }
}

std::unique_ptr<Match> Device::take_seat(const v1::Lobby& lobby) {
  return std::make_unique<Match>(account_, GameId(lobby.game_id()),
                                 DrawCheck(account_.username(), std::exchange(pledge_, std::nullopt)));
}

Task<Status> Device::leave() {
  if (account_.token().empty()) co_return OkStatus();
  const bool own_ticket = std::exchange(pledge_, std::nullopt).has_value();
  if (!own_ticket) {
    CO_TRY(const v1::Lobby now, co_await lobby());
    if (!put_back(now)) co_return OkStatus();
  }
  const v1::LeaveQueueRequest request;
  CO_TRY(const auto left, co_await account_.call<v1::LeaveQueueResponse>(request));
  if (!own_ticket || left.lobby().game_id().empty()) co_return OkStatus();
  const std::unique_ptr<Match> unwanted = take_seat(left.lobby());
  const Status aborted = co_await unwanted->abort();
  co_return reason::kGameOver.is(aborted) ? OkStatus() : aborted;
}

}  // namespace arbiter::client
