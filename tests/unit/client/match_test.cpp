#include "libs/client/match.h"

#include <gmock/gmock.h>

#include <deque>

#include "arbiter/api/v1/draw.pb.h"
#include "arbiter/api/v1/game.pb.h"
#include "libs/base/reasons.h"
#include "tests/unit/client/fake_server.h"
#include "tests/unit/client/honest_game.h"

namespace arbiter::client {
namespace {

namespace v1 = api::v1;
using testing::ElementsAre;

// A server whose streams break after every event.
class MatchTest : public FakeServerTest {
 protected:
  MatchTest() {
    patience.outage = Millis(400);
    routes.unary(this, &MatchTest::list_keys);
    routes.unary(this, &MatchTest::reveal);
    routes.unary(this, &MatchTest::make_move);
    routes.stream<v1::WatchGameRequest, v1::WatchGameResponse>(std::bind_front(&MatchTest::watch, this));
    answer<v1::GetReceiptRequest, v1::GetReceiptResponse>(
        [this](const auto& /*call*/, const auto& /*request*/) { return record; });
    *add_event().mutable_paired() = game.paired();
    *add_event().mutable_colours_drawn() = game.drawn();
  }

  void SetUp() override {
    FakeServerTest::SetUp();
    match.emplace(*account, game.id, game.device());
  }

  v1::GameEvent& add_event() {
    v1::GameEvent& event = events.emplace_back();
    event.set_number(events.size());
    event.set_cursor(std::to_string(events.size()));
    return event;
  }

  Status read_next() { return loop.run(match->next()).status(); }

  Task<StatusOr<v1::ListSigningKeysResponse>> list_keys(const rpc::Call& /*call*/,
                                                        const v1::ListSigningKeysRequest& /*request*/) {
    v1::ListSigningKeysResponse response;
    response.add_keys()->set_public_key(game.key.public_key().hex());
    co_return response;
  }

  Task<StatusOr<v1::RevealSeedResponse>> reveal(const rpc::Call& /*call*/,
                                                const v1::RevealSeedRequest& request) {
    revealed.push_back(request.seed());
    co_return v1::RevealSeedResponse();
  }

  Task<StatusOr<v1::MakeMoveResponse>> make_move(const rpc::Call& /*call*/,
                                                 const v1::MakeMoveRequest& request) {
    move_ids.push_back(request.request_id());
    if (move_errors.empty()) co_return v1::MakeMoveResponse();
    const Status error = move_errors.front();
    move_errors.pop_front();
    co_return error;
  }

  Task<Status> watch(const rpc::Call& /*call*/, const v1::WatchGameRequest& request,
                     rpc::Exchange& exchange) {
    const std::size_t next = request.has_after_cursor() ? std::stoul(request.after_cursor()) : 0;
    // The stream opens again by itself after the last event too, which no test can count on having seen.
    if (next == 0 || next < events.size()) cursors.push_back(request.after_cursor());
    if (next < events.size()) {
      v1::WatchGameResponse response;
      response.mutable_heartbeat();
      CO_TRY_OK(co_await exchange.write(response));
      *response.mutable_event() = events[next];
      CO_TRY_OK(co_await exchange.write(response));
    }
    co_return stream_error;
  }

  std::optional<Match> match;

  const HonestGame game;
  std::vector<v1::GameEvent> events;
  Status stream_error = reason::kUnavailable("the server is stopping");
  std::deque<Status> move_errors;
  v1::GetReceiptResponse record;

  std::vector<std::string> cursors;
  std::vector<std::string> revealed;
  std::vector<std::string> move_ids;
};

TEST_F(MatchTest, ABrokenStreamResumesFromItsCursor) {
  add_event();
  for (int i = 0; i < 3; ++i) ASSERT_EQ(read_next(), OkStatus());
  EXPECT_THAT(cursors, ElementsAre("", "1", "2"));
  EXPECT_EQ(match->progress().number, 3U);
}

TEST_F(MatchTest, AStreamThatEndsBeforeTheGameIsSettledResumesToo) {
  stream_error = OkStatus();
  for (int i = 0; i < 2; ++i) ASSERT_EQ(read_next(), OkStatus());
  EXPECT_THAT(cursors, ElementsAre("", "1"));
}

TEST_F(MatchTest, AStreamThatIsRefusedIsNotOpenedAgain) {
  stream_error = reason::kUnknownCursor("the store has gone back in time");
  ASSERT_EQ(read_next(), OkStatus());
  EXPECT_TRUE(reason::kUnknownCursor.is(read_next()));
  EXPECT_EQ(cursors.size(), 1U);
}

TEST_F(MatchTest, AServerThatStaysDownIsGivenUpOn) {
  events.clear();
  EXPECT_TRUE(is_transient(read_next()));
  EXPECT_GT(cursors.size(), 1U);
}

TEST_F(MatchTest, AGapInTheNumbersIsAnError) {
  events[1].set_number(3);
  ASSERT_EQ(read_next(), OkStatus());
  EXPECT_TRUE(kBrokenHistory.is(read_next()));
}

TEST_F(MatchTest, AnAbortThatDoesNotReturnTheStakesWholeIsAnError) {
  add_event().mutable_ended()->set_result("*");
  v1::Settled& settled = *add_event().mutable_settled();
  settled.add_payouts(0);
  settled.add_payouts(0);
  settled.set_rake(1);
  for (int i = 0; i < 3; ++i) ASSERT_EQ(read_next(), OkStatus());
  EXPECT_EQ(reason_of(read_next()), "money");
}

TEST_F(MatchTest, AVoidRecordIsNoReceipt) {
  record.mutable_void_record()->set_game_id(game.id.text());
  EXPECT_EQ(test::outcome(loop.run(match->void_record())), "OK");
  EXPECT_EQ(test::outcome(loop.run(match->receipt())), "NO_RECEIPT");
}

TEST_F(MatchTest, AReceiptIsNoVoidRecord) {
  *record.mutable_receipt() = game.receipt();
  EXPECT_EQ(test::outcome(loop.run(match->void_record())), "BROKEN_HISTORY");
}

TEST_F(MatchTest, TheSeedIsSentOnceTheOfferIsChecked) {
  ASSERT_EQ(read_next(), OkStatus());
  EXPECT_THAT(revealed, ElementsAre(game.seeds[Seat::kFirst].hex()));
}

TEST_F(MatchTest, TheSeedIsNotSentToAnOfferThatFailsItsCheck) {
  HonestGame forged;
  forged.terms = "standard 180+2 2500";
  *events[0].mutable_paired() = forged.paired();
  EXPECT_EQ(reason_of(read_next()), "terms");
  EXPECT_THAT(revealed, ElementsAre());
}

TEST_F(MatchTest, ColoursThatFailTheirCheckAreAnError) {
  events[1].mutable_colours_drawn()->set_white_seat(index_of(other(game.white())));
  ASSERT_EQ(read_next(), OkStatus());
  EXPECT_EQ(reason_of(read_next()), "white_seat");
}

TEST_F(MatchTest, ACommandKeepsItsIdWhenRetriedAndTheNextHasAnother) {
  move_errors = {reason::kUnavailable("not now"), reason::kOverloaded("nor now")};
  ASSERT_EQ(loop.run(match->move("e4")), OkStatus());
  ASSERT_EQ(loop.run(match->move("e4")), OkStatus());
  ASSERT_EQ(move_ids.size(), 4U);
  EXPECT_THAT(move_ids, ElementsAre(move_ids[0], move_ids[0], move_ids[0], testing::Ne(move_ids[0])));
}

TEST_F(MatchTest, ACommandThatAStoppingServerCancelsIsRetried) {
  move_errors = {absl::CancelledError()};
  EXPECT_EQ(loop.run(match->move("e4")), OkStatus());
  EXPECT_EQ(move_ids.size(), 2U);
}

TEST_F(MatchTest, ARefusedCommandIsNotRetried) {
  move_errors = {reason::kIllegalMove("e2e5 is not legal")};
  EXPECT_TRUE(reason::kIllegalMove.is(loop.run(match->move("e2e5"))));
  EXPECT_EQ(move_ids.size(), 1U);
}

TEST_F(MatchTest, AfterHangingUpACommandGetsOneTryAndAStreamNone) {
  connection->hang_up();
  move_errors = {reason::kUnavailable("not now")};
  EXPECT_TRUE(is_transient(loop.run(match->move("e4"))));
  EXPECT_EQ(move_ids.size(), 1U);
  EXPECT_TRUE(kHungUp.is(read_next()));
}

}  // namespace
}  // namespace arbiter::client
