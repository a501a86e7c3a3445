#include "services/accounts/service.h"

#include "arbiter/accounts/v1/accounts.pb.h"
#include "libs/base/reasons.h"
#include "libs/token/token.h"
#include "libs/wire/values.h"
#include "services/accounts/store.h"

namespace arbiter::accounts {
namespace {

api::v1::Player to_wire(const Account& account) {
  api::v1::Player player;
  player.set_player_id(account.id.text());
  player.set_username(account.username);
  *player.mutable_create_time() = wire::to_wire(account.created);
  return player;
}

class AccountsService final : public Service {
 public:
  explicit AccountsService(Environment& environment)
      : environment_(environment), database_(*environment.database) {}

  Task<Status> start() override {
    CO_TRY_OK(co_await sql::migrate(database_, "accounts", store::migrations()));
    const Bytes32 first = environment_.random.bytes<32>();
    CO_TRY(token_key_, co_await database_.transact(
                           [&](sql::Transaction& tables) { return store::load_token_key(tables, first); }));
    environment_.routes.unary(this, &AccountsService::create_guest);
    environment_.routes.unary(this, &AccountsService::get_players);
    environment_.routes.unary(this, &AccountsService::get_token_key);
    co_return OkStatus();
  }

 private:
  Task<StatusOr<v1::CreateGuestResponse>> create_guest(const rpc::Call& /*call*/,
                                                       const v1::CreateGuestRequest& /*request*/) {
    Account guest;
    const auto insert = [&](sql::Transaction& tables) -> StatusOr<bool> {
      return store::insert(tables, guest);
    };
    for (bool stored = false; !stored;) {
      guest = {PlayerId(environment_.random.id()), "guest-" + environment_.random.bytes<5>().hex(),
               environment_.time.now()};
      CO_TRY(stored, co_await database_.transact(insert));
    }
    v1::CreateGuestResponse response;
    *response.mutable_player() = to_wire(guest);
    response.set_token(token::issue(token_key_, {guest.id, guest.created}));
    co_return response;
  }

  Task<StatusOr<v1::GetPlayersResponse>> get_players(const rpc::Call& /*call*/,
                                                     const v1::GetPlayersRequest& request) {
    co_return co_await database_.transact([&](sql::Transaction& tables) -> StatusOr<v1::GetPlayersResponse> {
      v1::GetPlayersResponse response;
      for (const std::string& id : request.player_ids()) {
        const std::optional<Account> account = store::find(tables, PlayerId(id));
        if (!account) return reason::kUnknownPlayer("there is no such player");
        *response.add_players() = to_wire(*account);
      }
      return response;
    });
  }

  Task<StatusOr<v1::GetTokenKeyResponse>> get_token_key(const rpc::Call& /*call*/,
                                                        const v1::GetTokenKeyRequest& /*request*/) {
    v1::GetTokenKeyResponse response;
    response.set_key(token_key_.raw());
    co_return response;
  }

  Environment& environment_;
  sql::Database& database_;
  Bytes32 token_key_;
};

}  // namespace

std::unique_ptr<Service> make_service(Environment& environment) {
  return std::make_unique<AccountsService>(environment);
}

}  // namespace arbiter::accounts
