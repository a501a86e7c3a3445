#include "services/gateway/gate.h"

#include "arbiter/accounts/v1/accounts.pb.h"
#include "arbiter/game/v1/game.pb.h"
#include "arbiter/pairing/v1/pairing.pb.h"
#include "libs/base/reasons.h"
#include "libs/wire/values.h"

namespace arbiter::gateway {

Task<Status> Gate::refresh(const rpc::Call& call) {
  rpc::Channel& accounts = environment_.peers.accounts;
  accounts::v1::ListSuspendedRequest since;
  since.set_edition(edition_);
  CO_TRY(const auto list, co_await accounts.call<accounts::v1::ListSuspendedResponse>(call, since));
  // Of two answers that cross, the older is dropped.
  if (list.edition() != since.edition() && (edition_ == since.edition() || list.edition() > edition_)) {
    edition_ = list.edition();
    const std::unordered_set<PlayerId> before = std::exchange(suspended_, {});
    for (const std::string& id : list.player_ids()) {
      suspended_.emplace(id);
      if (!before.contains(PlayerId(id))) to_evict_.emplace(id);
    }
  }
  if (token_key_) co_return OkStatus();
  const accounts::v1::GetTokenKeyRequest request;
  CO_TRY(const auto response, co_await accounts.call<accounts::v1::GetTokenKeyResponse>(call, request));
  CO_TRY(token_key_, wire::bytes_field("the token key", response.key()));
  co_return OkStatus();
}

Task<Status> Gate::evict_suspended(const rpc::Call& call) {
  while (!to_evict_.empty()) {
    const PlayerId player = *to_evict_.begin();
    if (suspended_.contains(player)) CO_TRY_OK((co_await evict(call, player)).status());
    to_evict_.erase(player);
  }
  co_return OkStatus();
}

// The game service is asked, and not the ledger, so that the player cannot lose while the ledger is down.
Task<StatusOr<GameId>> Gate::evict(const rpc::Call& call, const PlayerId& player) {
  pairing::v1::LeaveRequest leave;
  leave.set_player_id(player.text());
  leave.set_suspended(true);
  CO_TRY(const auto left, co_await environment_.peers.pairing.call<pairing::v1::LeaveResponse>(call, leave));
  if (left.lobby().game_id().empty()) co_return GameId();
  game::v1::VoidGameRequest end;
  end.set_game_id(left.lobby().game_id());
  const Status ended =
      (co_await environment_.peers.game.call<game::v1::VoidGameResponse>(call, end)).status();
  if (reason::kGameOver.is(ended)) co_return GameId();
  if (!reason::kUnknownGame.is(ended)) CO_TRY_OK(ended);
  co_return GameId(end.game_id());
}

Status Gate::check_standing(const PlayerId& player) const {
  return suspended_.contains(player) ? reason::kSuspended("this account is suspended") : OkStatus();
}

StatusOr<token::Claims> Gate::claims_of(const std::string& token) {
  constexpr std::size_t kMostRemembered = 100'000;
  if (const auto known = checked_.find(token); known != checked_.end()) return known->second;
  TRY(token::Claims claims, token::check(*token_key_, token));
  if (checked_.size() >= kMostRemembered) checked_.clear();
  checked_.emplace(token, claims);
  return claims;
}

Task<StatusOr<PlayerId>> Gate::identify(const rpc::Call& call) {
  if (call.bearer.empty()) {
    co_return reason::kNotSignedIn(
        "this call needs `authorization: Bearer TOKEN`; CreateGuest gives a token");
  }
  if (!token_key_) CO_TRY_OK(co_await refresh(call));
  CO_TRY(token::Claims claims, claims_of(call.bearer));
  CO_TRY_OK(check_standing(claims.player));
  if (call.arrived < claims.expires) co_return std::move(claims.player);

  // A token that was good when its holder joined the queue sees them through to the end of that game.
  pairing::v1::GetLobbyRequest asked;
  asked.set_player_id(claims.player.text());
  CO_TRY(const auto lobby,
         co_await environment_.peers.pairing.call<pairing::v1::GetLobbyResponse>(call, asked));
  if (lobby.has_joined_ms() && from_unix_millis(lobby.joined_ms()) < claims.expires)
    co_return std::move(claims.player);
  co_return reason::kTokenExpired("the token expired at {}; sign in again", rfc3339(claims.expires));
}

}  // namespace arbiter::gateway
