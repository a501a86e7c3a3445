#include "services/ledger/service.h"

#include "libs/wire/values.h"
#include "services/ledger/history.h"
#include "services/ledger/pgn_export.h"
#include "services/ledger/settlement.h"

namespace arbiter::ledger {
namespace {

class LedgerService final : public Service {
 public:
  explicit LedgerService(Environment& environment)
      : environment_(environment), database_(*environment.database) {}

  Task<Status> start() override {
    CO_TRY_OK(co_await sql::migrate(database_, "ledger", store::migrations()));
    environment_.routes.unary(this, &LedgerService::open_game);
    environment_.routes.unary(this, &LedgerService::settle_game);
    environment_.routes.unary(this, &LedgerService::list_games);
    environment_.routes.unary(this, &LedgerService::get_receipt);
    environment_.routes.unary(this, &LedgerService::export_pgn);
    environment_.workers.repeat(std::chrono::seconds(1), [this] { return sweep(environment_); });
    co_return OkStatus();
  }

 private:
  Task<StatusOr<v1::OpenGameResponse>> open_game(const rpc::Call& /*call*/,
                                                 const v1::OpenGameRequest& request) {
    const Instant now = environment_.time.now();
    co_return co_await database_.transact(
        [&](sql::Transaction& tables) { return store::open(tables, request, now, now + kCheckAfter); });
  }

  Task<StatusOr<v1::SettleGameResponse>> settle_game(const rpc::Call& call,
                                                     const v1::SettleGameRequest& request) {
    const GameId id(request.game_id());
    v1::SettleGameResponse response;
    CO_TRY(*response.mutable_settled(), co_await settle(environment_, call, id, request.outcome()));
    co_return response;
  }

  Task<StatusOr<v1::ListGamesResponse>> list_games(const rpc::Call& /*call*/,
                                                   const v1::ListGamesRequest& request) {
    const auto list = [&](sql::Transaction& tables) {
      return history_page(tables, PlayerId(request.player_id()), request.page());
    };
    v1::ListGamesResponse response;
    CO_TRY(*response.mutable_page(), co_await database_.transact(list));
    co_return response;
  }

  Task<StatusOr<api::v1::GetReceiptResponse>> get_receipt(const rpc::Call& /*call*/,
                                                          const api::v1::GetReceiptRequest& request) {
    api::v1::GetReceiptResponse response;
    CO_TRY(*response.mutable_receipt(), co_await find_receipt(request.game_id()));
    co_return response;
  }

  Task<StatusOr<api::v1::ExportPgnResponse>> export_pgn(const rpc::Call& /*call*/,
                                                        const api::v1::ExportPgnRequest& request) {
    CO_TRY(const api::v1::Receipt receipt, co_await find_receipt(request.game_id()));
    api::v1::ExportPgnResponse response;
    CO_TRY(*response.mutable_pgn(), pgn_of(receipt));
    co_return response;
  }

  Task<StatusOr<api::v1::Receipt>> find_receipt(const std::string& game_id) {
    CO_TRY(const GameId id, wire::game_id_field(game_id));
    co_return co_await database_.transact(
        [&](sql::Transaction& tables) { return store::find_receipt(tables, id); });
  }

  Environment& environment_;
  sql::Database& database_;
};

}  // namespace

std::unique_ptr<Service> make_service(Environment& environment) {
  return std::make_unique<LedgerService>(environment);
}

}  // namespace arbiter::ledger
