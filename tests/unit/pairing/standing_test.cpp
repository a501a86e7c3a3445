#include "services/pairing/standing.h"

#include <gtest/gtest.h>

#include <array>

#include "tests/support/fakes.h"
#include "tests/support/outcome.h"

namespace arbiter::pairing {
namespace {

using namespace std::chrono_literals;
using test::kNoon;
using test::must;
using test::outcome;

class Joining : public testing::Test {
 protected:
  StatusOr<Standing> enter(const Standing& standing, const std::string& pool, const Bytes32& commitment,
                           Instant now = kNoon) {
    return join(standing, {pool, commitment, 1000}, {now, rules, random, pause});
  }

  Standing claimed() {
    Standing standing = must(enter(idle, "blitz", first));
    standing.claimed_for = game;
    return standing;
  }

  Standing checked(const Standing& standing, Instant present_until, Instant now) {
    return check_on(standing, present_until, {now, rules, random, pause});
  }

  QueueRules rules;
  std::optional<std::string> pause;
  test::SeededRandom random;
  const Standing idle{PlayerId("player")};
  const GameId game{"game"};
  const Bytes32 first = random.bytes<32>();
  const Bytes32 second = random.bytes<32>();
};

TEST_F(Joining, TheDelayIsUniformFromTwoToSixSeconds) {
  std::array<int, 4> by_second{};
  for (int i = 0; i < 4000; ++i) {
    const Millis delay = must(enter(idle, "blitz", first)).ticket->ready - kNoon;
    ASSERT_TRUE(delay >= 2s && delay <= 6s);
    ++by_second.at(std::min<std::size_t>((delay - 2s) / 1s, 3));
  }
  for (const int count : by_second) EXPECT_NEAR(count, 1000, 110);
}

TEST_F(Joining, TheSamePoolAgainKeepsTheWaitAndTakesTheNewerCommitment) {
  const Standing before = must(enter(idle, "blitz", first));
  Ticket expected = *before.ticket;
  expected.commitment = second;
  EXPECT_EQ(must(enter(before, "blitz", second, kNoon + 5s)).ticket, expected);
}

TEST_F(Joining, AnotherPoolIsRefusedUntilThePlayerLeaves) {
  const Standing waiting = must(enter(idle, "blitz", first));
  EXPECT_EQ(outcome(enter(waiting, "rapid", second)), "ALREADY_QUEUED");
  EXPECT_EQ(outcome(enter(leave(waiting), "rapid", second)), "OK");
}

TEST_F(Joining, DuringAGameIsRefusedUnlessItRepeatsTheJoinThatLedToIt) {
  const Standing playing = seat(claimed(), game, kNoon);
  EXPECT_EQ(outcome(enter(playing, "blitz", second)), "ALREADY_PLAYING");
  EXPECT_EQ(must(enter(playing, "blitz", first)), playing);
}

TEST_F(Joining, WithTheCommitmentOfTheLastOfferIsRefused) {
  Standing free = seat(claimed(), game, kNoon);
  free.last_game->live = false;
  EXPECT_EQ(outcome(enter(free, "blitz", first)), "SEED_REUSED");
  EXPECT_EQ(outcome(enter(free, "blitz", second)), "OK");
}

TEST_F(Joining, NewsOfAnotherGameChangesNothing) {
  const GameId earlier("earlier");
  for (const Standing& standing : {claimed(), seat(claimed(), game, kNoon)}) {
    EXPECT_EQ(put_back(standing, earlier), standing);
    EXPECT_EQ(seat(standing, earlier, kNoon), standing);
    EXPECT_EQ(turn_away(standing, earlier, "why"), standing);
  }
}

TEST_F(Joining, AGameThatFallsThroughGivesTheTicketBackUnlessThePlayerWasTheCause) {
  const Standing before = claimed();
  EXPECT_TRUE(put_back(before, game).pairable());
  EXPECT_EQ(put_back(before, game).ticket, before.ticket);
  EXPECT_EQ(turn_away(before, game, "why"), (Standing{.player = idle.player, .notice = "why"}));
}

TEST_F(Joining, ATicketLastsTenSecondsWithNoStream) {
  const Standing waiting = must(enter(idle, "blitz", first));
  EXPECT_TRUE(checked(waiting, {}, kNoon + 9999ms).ticket);
  EXPECT_EQ(checked(waiting, {}, kNoon + 10s).notice, "away");
  const Standing left_later = checked(waiting, kNoon + 4s, kNoon + 13'999ms);
  EXPECT_TRUE(left_later.ticket);
  EXPECT_FALSE(checked(left_later, kNoon + 4s, kNoon + 14s).ticket);
  EXPECT_TRUE(checked(waiting, kNoon + 2h, kNoon + 1h).ticket);
}

TEST_F(Joining, APauseRefusesJoinsWithItsReasonAndDropsTickets) {
  const Standing waiting = must(enter(idle, "blitz", first));
  pause = "back at noon";
  EXPECT_EQ(message_of(enter(idle, "blitz", first).status()), "new games are paused: back at noon");
  EXPECT_EQ(checked(waiting, kNoon + 1h, kNoon), (Standing{.player = idle.player, .notice = "paused"}));
}

}  // namespace
}  // namespace arbiter::pairing
