#include "services/game/views.h"

#include <gtest/gtest.h>

#include "arbiter/game/v1/storage.pb.h"
#include "libs/wire/log_entry.h"
#include "services/game/codec.h"
#include "tests/unit/game/board.h"

namespace arbiter::game {
namespace {

using namespace std::chrono_literals;
using api::v1::GameEvent;

std::vector<GameEvent> told(const Board& board, std::uint32_t audience) {
  std::vector<GameEvent> events;
  EventCounts counts{};
  for (const Change& change : board.history) {
    for (const Event& event : change.events) {
      v1::LogEntry entry = tell(change.game, event, change.game.clock.since, counts);
      if (auto copy = wire::take_event(entry, audience)) events.push_back(*copy);
    }
  }
  return events;
}

std::string bytes_of(const std::vector<GameEvent>& events) {
  std::string bytes;
  for (const GameEvent& event : events) bytes += event.SerializeAsString();
  return bytes;
}

bool holds(const std::string& bytes, const Bytes32& secret) {
  return bytes.find(secret.hex()) != std::string::npos || bytes.find(secret.view()) != std::string::npos;
}

TEST(Views, BeforeTheStartDependOnTheOpponentThroughTheirTagAlone) {
  const auto seen_against = [](const std::string& name, int rating) {
    Board board(name, rating);
    board.draw().play("e4").attempt(abort, kBlack);
    std::vector<GameEvent> events = told(board, 0);
    api::v1::ColourOffer& offer = *events.front().mutable_paired()->mutable_offer();
    offer.mutable_seats(1)->clear_tag();
    offer.clear_offer_hash();
    offer.clear_signature();
    return bytes_of(events);
  };
  EXPECT_EQ(seen_against("one", 990), seen_against("another", 1040));
}

TEST(Views, NameThePlayersAtTheStart) {
  const GameEvent last = told(Board("rival", 1040).draw().play("e4 e5"), 0).back();
  EXPECT_EQ(last.started().black().username(), "rival");
  EXPECT_EQ(last.started().black().rating(), 1040);
}

TEST(Views, HoldNoSeedBeforeTheDraw) {
  Board board;
  board.reveal_seed(Seat::kSecond).wait(10s).fire();
  const std::string bytes = bytes_of(told(board, 0));
  EXPECT_FALSE(holds(bytes, board.seeds[Seat::kSecond]));
  EXPECT_FALSE(holds(bytes, board.secrets.server_seed));
}

TEST(Views, NeverHoldTheDiceSeedOrAnotherSeatsSalt) {
  Board board;
  board.draw().play("f3 e5 g4 Qh4#");
  EXPECT_TRUE(holds(bytes_of(told(board, 1)), board.secrets.identities[Seat::kSecond].salt));
  for (const std::uint32_t audience : {0U, kSpectators}) {
    EXPECT_FALSE(holds(bytes_of(told(board, audience)), board.secrets.dice_seed));
    EXPECT_FALSE(holds(bytes_of(told(board, audience)), board.secrets.identities[Seat::kSecond].salt));
  }
}

TEST(Views, GiveEachAudienceItsOwnViewOfAStep) {
  Board board;
  board.draw();
  variants::Step step{.action = {"truth", "truth"}, .to_act = kBlack};
  step.views = {variants::View{.fen = "white's"}, {.fen = "black's"}, {.fen = "nobody's"}};
  board.take(move(board.game, step, {board.now, board.now}));
  for (std::uint32_t audience = 0; audience < kAudiences; ++audience) {
    EXPECT_EQ(told(board, audience).back().moved().position().fen(), step.views.at(audience).fen);
    EXPECT_EQ(bytes_of(told(board, audience)).find("truth"), std::string::npos);
  }
}

TEST(Views, AreNumberedWithNoGapForEachAudienceAndAllCarryTheClocks) {
  Board board;
  board.draw().play("e4 e5").wait(5s).attempt(offer_draw, kWhite);
  board.play("Nf3");
  EXPECT_LT(told(board, kSpectators).size(), told(board, 0).size());
  for (std::uint32_t audience = 0; audience < kAudiences; ++audience) {
    std::uint32_t number = 0;
    for (const GameEvent& event : told(board, audience)) {
      EXPECT_EQ(event.number(), ++number);
      EXPECT_TRUE(event.has_server_time() && event.has_clocks());
    }
    EXPECT_EQ(told(board, audience).back().clocks().white_ms(), 177'000U);
  }
}

TEST(Codec, ReadsBackEveryStateOfAGame) {
  Board board;
  board.draw().play("e4 e5").wait(5s).attempt(offer_draw, kWhite);
  board.play("Nf3").attempt(resign, kBlack);
  const auto table = test::must(decode_table(encode_table(*board.game.table)));
  EXPECT_EQ(encode_table(*table), encode_table(*board.game.table));
  for (const Change& change : board.history) {
    const std::string bytes = encode_state(change.game, {1, 2, 3});
    const auto [game, counts] = test::must(decode_state(table, bytes));
    EXPECT_EQ(encode_state(game, counts), bytes);
    EXPECT_EQ(game.clock, change.game.clock);
    EXPECT_EQ(game.end, change.game.end);
    EXPECT_EQ(game.last_draw_offer, change.game.last_draw_offer);
  }
}

TEST(Codec, RefusesAFormatThatItDoesNotKnow) {
  const Board board;
  v1::StoredState stored;
  ASSERT_TRUE(stored.ParseFromString(encode_state(board.game, {})));
  stored.set_format(2);
  EXPECT_EQ(test::outcome(decode_state(board.game.table, stored.SerializeAsString())), "INTERNAL");
}

}  // namespace
}  // namespace arbiter::game
