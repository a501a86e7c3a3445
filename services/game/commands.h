// The shell around play.h: it fetches what a command needs from the other services, and stores the change.
#pragma once

#include "arbiter/rules/v1/rules.pb.h"
#include "libs/rpc/batch.h"
#include "libs/service/service.h"
#include "services/game/play.h"
#include "services/game/store.h"

namespace arbiter::game {

class Commands {
 public:
  Commands(Environment& environment, Store& store);

  Task<StatusOr<v1::ExecuteResponse::Result>> execute(const rpc::Call& call,
                                                      const v1::ExecuteRequest::Item& item);
  Task<StatusOr<v1::FireDeadlinesResponse::Result>> fire(const rpc::Call& call,
                                                         const v1::FireDeadlinesRequest::Item& item);
  Task<StatusOr<v1::CheckPresenceResponse::Result>> check_presence(
      const rpc::Call& call, const v1::CheckPresenceRequest::Item& item);
  Task<StatusOr<v1::VoidGameResponse>> void_game(const rpc::Call& call, const v1::VoidGameRequest& request);

 private:
  Task<Decision> look_for_players(const Game& game);
  // Whether the game had anything to learn.
  Task<StatusOr<bool>> refresh_presence(const rpc::Call& call, const std::string& game_id);

  Task<Decision> decide(const rpc::Call& call, const Game& game, Seat seat, const v1::Command& command,
                        Instant arrived);
  Task<Decision> reveal_seed(const rpc::Call& call, const Game& game, Seat seat,
                             const v1::Command::Reveal& sent, Instant arrived);
  Task<Decision> make_move(const rpc::Call& call, const Game& game, Seat seat, const v1::Command::Move& sent,
                           Instant arrived);

  // Whether anything changed.
  Task<StatusOr<bool>> update(const rpc::Call& call, const std::string& game_id,
                              const std::function<Task<Decision>(const Game&)>& decide);

  Environment& environment_;
  Store& store_;
  rpc::Batcher<rules::v1::ActRequest, rules::v1::ActResponse> rules_;
};

}  // namespace arbiter::game
