#include "services/gateway/edge.h"

#include "arbiter/accounts/v1/accounts.pb.h"
#include "libs/base/reasons.h"
#include "libs/token/token.h"
#include "libs/wire/values.h"

namespace arbiter::gateway {

Task<Status> Edge::fetch_token_key(const rpc::Call& call) {
  if (token_key_) co_return OkStatus();
  const accounts::v1::GetTokenKeyRequest request;
  CO_TRY(const auto response, co_await peers.accounts.call<accounts::v1::GetTokenKeyResponse>(call, request));
  CO_TRY(token_key_, wire::bytes_field("the token key", response.key()));
  co_return OkStatus();
}

Task<StatusOr<PlayerId>> Edge::identify(const rpc::Call& call) {
  if (call.bearer.empty()) {
    co_return reason::kNotSignedIn(
        "this call needs `authorization: Bearer TOKEN`; CreateGuest gives a token");
  }
  if (!token_key_) CO_TRY_OK(co_await fetch_token_key(call));
  CO_TRY(token::Claims claims, token::check(*token_key_, call.bearer));
  co_return std::move(claims.player);
}

}  // namespace arbiter::gateway
