#include <gtest/gtest.h>

#include <map>
#include <set>

#include "tests/integration/platform.h"

namespace arbiter::test {
namespace {

using namespace std::chrono_literals;

constexpr int kReplicas = 3;
constexpr int kPlayers = 100;
constexpr int kDevices = 200;
constexpr int kCalls = 100'000;

// Each player has two devices, which join and leave through any replica while all three replicas make pairs.
// A device that finds itself in a game aborts it, so that the player is soon free again.
class QueueRace : public Platform {
 protected:
  QueueRace() {
    pairing::QueueRules& rules = settings.pairing.queue;
    rules.least_delay = rules.abort_bar = rules.cooldown = 0s;
    // Time stands still during the race, so one ticket in eight is ready.
    rules.most_delay = 7ms;
    for (int i = 0; i < kReplicas; ++i) add_replica();
    for (int i = 0; i < kPlayers; ++i) players.push_back(new_guest());
  }

  Task<void> race(Guest device) {
    while (calls < kCalls) {
      ++calls;
      device.replica = static_cast<int>(random.below(kReplicas));
      const StatusOr<api::v1::Lobby> lobby = co_await join_or_leave(device);
      ++outcomes[outcome(lobby)];
      if (!lobby.ok() || lobby->game_id().empty()) continue;
      seen[lobby->game_id()].insert(device.username);
      api::v1::AbortRequest abort;
      abort.set_game_id(lobby->game_id());
      const auto aborted = co_await send<api::v1::AbortResponse>(device, abort);
      ++outcomes[outcome(aborted)];
    }
  }

  Task<StatusOr<api::v1::Lobby>> join_or_leave(Guest& device) {
    if (random.below(2) == 0) {
      const api::v1::LeaveQueueRequest leave;
      CO_TRY(const auto left, co_await send<api::v1::LeaveQueueResponse>(device, leave));
      co_return left.lobby();
    }
    const api::v1::JoinQueueRequest ticket =
        ticket_for(device, random.below(4) == 0 ? "standard 300+0 0" : kPool);
    CO_TRY(const auto joined, co_await send<api::v1::JoinQueueResponse>(device, ticket));
    co_return joined.lobby();
  }

  std::int64_t count_in(const char* service, std::string_view statement) {
    const auto database = must(server::open_store(store.location(), service, true));
    return must(loop.run(database->read([&](sql::Transaction& tables) -> StatusOr<std::int64_t> {
      return tables.find(statement, {})->integer(0);
    })));
  }

  admin::v1::GetStatusResponse status() {
    return must(operate<admin::v1::GetStatusResponse>(admin::v1::GetStatusRequest()));
  }

  std::vector<Guest> players;
  int calls = 0;
  std::map<std::string, int> outcomes;
  std::map<std::string, std::set<std::string>> seen;  // who was told of each game
};

TEST_F(QueueRace, GivesNoPlayerTwoGamesAndStrandsNoTicket) {
  async::Scope devices;
  for (int i = 0; i < kDevices; ++i) devices.spawn(race(players[i % kPlayers]));
  loop.run(devices.join());
  time.advance(7ms);
  // On a busy machine a call may be told to try again while its game is being made.
  EXPECT_LT(outcomes["UNAVAILABLE"], kCalls / 100);
  for (const char* expected : {"OK", "UNAVAILABLE", "ALREADY_QUEUED", "ALREADY_PLAYING", "GAME_OVER"})
    outcomes.erase(expected);
  EXPECT_EQ(outcomes, (std::map<std::string, int>{}));
  EXPECT_GT(seen.size(), 100U);
  for (const auto& [id, told] : seen) EXPECT_LE(told.size(), 2U) << id;

  // Everyone fits everyone, so all tickets but an odd one in each pool must become games.
  std::map<std::string, int> tickets;
  std::map<std::string, int> seats;
  await([&] {
    tickets.clear();
    seats.clear();
    for (const Guest& player : players) {
      const api::v1::Lobby now = lobby(player);
      // The ledger turns a player away if the queue ever gives them a second game.
      EXPECT_EQ(now.notice(), "");
      if (now.has_ticket()) ++tickets[now.ticket().pool()];
      if (!now.game_id().empty()) ++seats[now.game_id()];
    }
    return tickets[kPool] < 2 && tickets["standard 300+0 0"] < 2 && seats.size() == status().live_games();
  });
  for (const auto& [id, seated] : seats) EXPECT_EQ(seated, 2) << id;
  for (const auto& [pool, waiting] : tickets) EXPECT_EQ(status().tickets().at(pool), waiting) << pool;
  EXPECT_EQ(count_in("ledger", "SELECT COUNT(*) FROM open_seats"), 2 * std::ssize(seats));
  // Every pair that was claimed got its game: none was refused by the ledger.
  double claimed = 0;
  for (const server::Node& replica : replicas) {
    const std::string metrics = replica.render_metrics();
    constexpr std::string_view kCount = "\narbiter_queue_wait_seconds_count ";
    claimed += std::stod(metrics.substr(metrics.find(kCount) + kCount.size()));
  }
  EXPECT_EQ(claimed, 2.0 * static_cast<double>(count_in("ledger", "SELECT COUNT(*) FROM games")));
}

}  // namespace
}  // namespace arbiter::test
