#include "libs/client/device.h"

#include <gmock/gmock.h>

#include <deque>

#include "libs/base/reasons.h"
#include "libs/client/lobby.h"
#include "tests/unit/client/fake_server.h"

namespace arbiter::client {
namespace {

namespace v1 = api::v1;
using test::must;
using test::outcome;
using testing::ElementsAre;
using testing::HasSubstr;

v1::Lobby with_ticket(const std::string& commitment) {
  v1::Lobby lobby;
  lobby.mutable_ticket()->set_pool("standard 180+2 2500");
  lobby.mutable_ticket()->set_seed_commitment(commitment);
  return lobby;
}

v1::Lobby with_game() {
  v1::Lobby lobby;
  lobby.set_game_id("00000000000000a1");
  return lobby;
}

// Each lobby stream shows the ticket of the last join, and then the next of `changes`.
class DeviceTest : public FakeServerTest {
 protected:
  DeviceTest() {
    routes.stream<v1::WatchLobbyRequest, v1::WatchLobbyResponse>(std::bind_front(&DeviceTest::watch, this));
    answer<v1::JoinQueueRequest, v1::JoinQueueResponse>([this](const auto& /*call*/, const auto& request) {
      joins.push_back(request);
      return v1::JoinQueueResponse();
    });
    answer<v1::LeaveQueueRequest, v1::LeaveQueueResponse>(
        [this](const auto& /*call*/, const auto& /*request*/) {
          ++leaves;
          return v1::LeaveQueueResponse();
        });
    answer<v1::GetLobbyRequest, v1::GetLobbyResponse>([this](const auto& /*call*/, const auto& /*request*/) {
      v1::GetLobbyResponse response;
      *response.mutable_lobby() = lobby;
      return response;
    });
  }

  void SetUp() override {
    FakeServerTest::SetUp();
    device.emplace(*account);
  }

  Task<Status> watch(const rpc::Call& /*call*/, const v1::WatchLobbyRequest& /*request*/,
                     rpc::Exchange& exchange) {
    v1::WatchLobbyResponse response;
    *response.mutable_lobby() = with_ticket(joins.back().seed_commitment());
    CO_TRY_OK(co_await exchange.write(response));
    const StatusOr<v1::Lobby> change = changes.front();
    changes.pop_front();
    CO_TRY(*response.mutable_lobby(), change);
    CO_TRY_OK(co_await exchange.write(response));
    co_return co_await hold(exchange);
  }

  std::string join_and_wait() {
    must(loop.run(device->join(pool)));
    return outcome(loop.run(device->await_match()));
  }

  const Terms pool = must(Terms::parse("standard 180+2 0"));
  std::optional<Device> device;
  std::deque<StatusOr<v1::Lobby>> changes;
  v1::Lobby lobby;

  std::vector<v1::JoinQueueRequest> joins;
  int leaves = 0;
};

TEST_F(DeviceTest, ATicketThatIsPutBackGetsAFreshCommitmentInThePoolThatWasPledged) {
  changes = {with_ticket(""), with_game()};
  ASSERT_EQ(join_and_wait(), "OK");
  ASSERT_EQ(joins.size(), 2U);
  EXPECT_NE(joins[1].seed_commitment(), joins[0].seed_commitment());
  EXPECT_EQ(joins[1].pool(), pool.text());
}

TEST_F(DeviceTest, ATicketThatIsDroppedEndsTheWait) {
  changes = {v1::Lobby()};
  EXPECT_EQ(join_and_wait(), "TICKET_GONE");
  EXPECT_FALSE(device->queued());
}

TEST_F(DeviceTest, ATicketThatAnotherDeviceHasTakenOverIsLeftToIt) {
  lobby = with_ticket("another's");
  changes = {lobby};
  EXPECT_EQ(join_and_wait(), "TICKET_TAKEN_OVER");
  must(loop.run(device->leave()));
  EXPECT_EQ(leaves, 0);
}

TEST_F(DeviceTest, ADeviceWhoseStreamIsPausedLeavesTheTicketToTheOthers) {
  changes = {reason::kStreamPaused("a newer stream has its place")};
  EXPECT_EQ(join_and_wait(), "STREAM_PAUSED");
  EXPECT_FALSE(device->queued());
}

TEST_F(DeviceTest, LeavingGivesUpTheDevicesOwnTicket) {
  must(loop.run(device->join(pool)));
  must(loop.run(device->leave()));
  EXPECT_EQ(leaves, 1);
}

TEST_F(DeviceTest, LeavingGivesUpATicketThatWasPutBack) {
  lobby = with_ticket("");
  must(loop.run(device->leave()));
  EXPECT_EQ(leaves, 1);
}

TEST(LobbyTest, ALobbyWithNothingInTheWayHasNothingToSay) { EXPECT_THAT(why_not_queued({}), ElementsAre()); }

TEST(LobbyTest, ANoticeAPauseAndACooldownAreEachTold) {
  v1::Lobby lobby;
  lobby.set_notice("stake_not_covered");
  lobby.set_pause_reason("back at noon");
  *lobby.mutable_server_time() = wire::to_wire(test::kNoon);
  *lobby.mutable_cooldown_end_time() = wire::to_wire(test::kNoon + Millis(299'001));
  EXPECT_THAT(why_not_queued(lobby), ElementsAre(HasSubstr("did not cover the stake"),
                                                 HasSubstr("back at noon"), HasSubstr("in 300 s")));
}

TEST(LobbyTest, ANoticeOfAnUnknownKindIsQuoted) {
  v1::Lobby lobby;
  lobby.set_notice("pool_closed");
  EXPECT_THAT(why_not_queued(lobby), ElementsAre(HasSubstr("\"pool_closed\"")));
}

}  // namespace
}  // namespace arbiter::client
