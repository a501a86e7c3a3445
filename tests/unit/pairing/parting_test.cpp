#include "services/pairing/parting.h"

#include <gtest/gtest.h>

#include "services/pairing/codec.h"
#include "services/pairing/matching.h"
#include "tests/support/fakes.h"
#include "tests/support/outcome.h"

namespace arbiter::pairing {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;
using test::must;
using test::outcome;

class Parting : public testing::Test {
 protected:
  Context context() { return {now, rules, random, pause}; }
  StatusOr<Standing> enter(const Standing& standing) {
    return join(standing, {"pool", random.bytes<32>(), 1000}, context());
  }

  // Both have waited 7 s.
  void pair() {
    ending = {GameId(random.id())};
    now -= 7s;
    for (Standing& standing : couple.standings) {
      standing.cooldown_end = {};
      standing = must(enter(standing));
      standing.claimed_for = ending.game;
      standing = seat(standing, ending.game, now + 7s);
    }
    now += 7s;
  }

  void end(const char* reason, std::optional<std::size_t> by = {},
           std::array<bool, 2> present = {true, true}) {
    ending.reason = reason;
    if (by) ending.aborted_by = couple.standings.at(*by).player;
    couple = part(couple, ending, present, context());
  }

  void play() {
    pair();
    ending.started = now;
    end("resignation");
  }

  void abort_by(std::size_t player) {
    pair();
    end("aborted", player);
  }

  bool would_meet() {
    std::vector<Standing> waiting;
    for (Standing standing : couple.standings) {
      standing.ticket = {standing.player, "pool", random.bytes<32>(), 1000, now, now};
      waiting.push_back(must(decode_standing(standing.player, encode_standing(standing))));
    }
    return !match(waiting, now, rules, random).empty();
  }

  Standing& first() { return couple.standings[0]; }

  Instant now = test::kNoon;
  QueueRules rules;
  test::SeededRandom random;
  std::optional<std::string> pause;
  Couple couple{{Standing{PlayerId("first")}, Standing{PlayerId("second")}}};
  Ending ending;
};

TEST_F(Parting, AFourthMeetingWaitsUntilTheFirstIsADayOld) {
  for (int game = 1; game <= 3; ++game) {
    EXPECT_TRUE(would_meet()) << game;
    play();
    now += 1h;
  }
  now = test::kNoon + 24h - 1ms;
  EXPECT_FALSE(would_meet());
  now += 1ms;
  EXPECT_TRUE(would_meet());
}

TEST_F(Parting, AnEleventhMeetingWaitsUntilTheFirstIsThirtyDaysOld) {
  for (int game = 1; game <= 10; ++game) {
    EXPECT_TRUE(would_meet()) << game;
    play();
    now += days(1);
  }
  now = test::kNoon + days(30) - 1ms;
  EXPECT_FALSE(would_meet());
  now += 1ms;
  EXPECT_TRUE(would_meet());
}

TEST_F(Parting, AnAbortBarsThePairForTenMinutesAndIsNoMeeting) {
  abort_by(0);
  now += 10min - 1ms;
  EXPECT_FALSE(would_meet());
  now += 1ms;
  EXPECT_TRUE(would_meet());
  EXPECT_TRUE(couple.meetings.empty());
}

TEST_F(Parting, AVoidBarsNobodyAndIsToldInTheLobby) {
  pair();
  end("void");
  EXPECT_TRUE(would_meet());
  EXPECT_EQ(first().notice, "void");
}

TEST_F(Parting, ToldTwiceCountsOnce) {
  play();
  const Couple once = couple;
  end("resignation");
  EXPECT_EQ(couple, once);
}

TEST_F(Parting, TheThirdOwnAbortEarnsFiveMinutesAndTheSecondNone) {
  abort_by(0);
  abort_by(0);
  EXPECT_EQ(outcome(enter(first())), "OK");
  abort_by(0);
  EXPECT_EQ(outcome(enter(couple.standings[1])), "OK");
  now += 5min - 1ms;
  EXPECT_EQ(outcome(enter(first())), "COOLING_DOWN");
  now += 1ms;
  EXPECT_EQ(outcome(enter(first())), "OK");
  abort_by(0);
  EXPECT_EQ(first().cooldown_end, now + 5min);
}

TEST_F(Parting, OnlyTheLastTenPairingsCountAndEveryKindFillsAPlace) {
  for (const int between : {7, 8}) {
    first().own_aborts.clear();
    abort_by(0);
    abort_by(0);
    abort_by(1);
    pair();
    end("void");
    for (int i = 2; i < between; ++i) play();
    abort_by(0);
    EXPECT_EQ(outcome(enter(first())), between == 7 ? "COOLING_DOWN" : "OK");
  }
}

TEST_F(Parting, AnothersAbortStartsNoCooldownWhateverTheCount) {
  for (int i = 0; i < 3; ++i) abort_by(0);
  now += 5min;
  abort_by(1);
  EXPECT_EQ(outcome(enter(first())), "OK");
}

TEST_F(Parting, APlayerWhoWasStoodUpWaitsAgainWithTheirTimeAndNeedsAFreshSeed) {
  for (const char* reason : {"seed_missed", "first_move_missed"}) {
    pair();
    now += 30s;
    end(reason, 1);
    ASSERT_TRUE(first().queued());
    EXPECT_FALSE(first().pairable());
    EXPECT_FALSE(couple.standings[1].ticket);
    const Ticket ticket = *must(enter(first())).ticket;
    EXPECT_EQ(now - ticket.joined, 7s);
    EXPECT_GE(ticket.ready, now + 2s);
    first() = leave(first());
  }
}

TEST_F(Parting, NobodyIsRequeuedByTheButtonOrWhenAbsentOrPausedOrBothMissed) {
  abort_by(1);
  EXPECT_FALSE(first().ticket);
  pair();
  end("seed_missed", 1, {false, true});
  EXPECT_FALSE(first().ticket);
  pair();
  end("seed_missed");
  EXPECT_FALSE(first().ticket);
  pair();
  pause = "repairs";
  end("seed_missed", 1);
  EXPECT_FALSE(first().ticket);
}

}  // namespace
}  // namespace arbiter::pairing
