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
    return join(standing, {pool, commitment, 1000}, now, {}, random);
  }

  Standing claimed() {
    Standing standing = must(enter(idle, "blitz", first));
    standing.claimed_for = game;
    return standing;
  }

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
  const Standing playing = seat(claimed(), game);
  EXPECT_EQ(outcome(enter(playing, "blitz", second)), "ALREADY_PLAYING");
  EXPECT_EQ(must(enter(playing, "blitz", first)), playing);
}

TEST_F(Joining, WithTheCommitmentOfTheLastOfferIsRefused) {
  const Standing free = release(seat(claimed(), game), game);
  EXPECT_EQ(outcome(enter(free, "blitz", first)), "SEED_REUSED");
  EXPECT_EQ(outcome(enter(free, "blitz", second)), "OK");
}

TEST_F(Joining, NewsOfAnotherGameChangesNothing) {
  const GameId earlier("earlier");
  for (const Standing& standing : {claimed(), seat(claimed(), game)}) {
    EXPECT_EQ(release(standing, earlier), standing);
    EXPECT_EQ(seat(standing, earlier), standing);
    EXPECT_EQ(turn_away(standing, earlier), standing);
  }
}

TEST_F(Joining, AGameThatFallsThroughGivesTheTicketBackUnlessThePlayerWasTheCause) {
  const Standing before = claimed();
  EXPECT_TRUE(release(before, game).waiting());
  EXPECT_EQ(release(before, game).ticket, before.ticket);
  EXPECT_EQ(turn_away(before, game), idle);
}

}  // namespace
}  // namespace arbiter::pairing
