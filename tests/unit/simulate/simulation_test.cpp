#include "cli/simulate/simulation.h"

#include <gmock/gmock.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>
#include <gtest/gtest.h>

#include <map>

#include "cli/simulate/report.h"

namespace arbiter::simulate {
namespace {

using namespace std::chrono_literals;

struct Record {
  Figures figures;
  std::vector<Encounter> encounters;  // as they ended
};

// Few enough players that the same two often meet again.
const Record& month() {
  static const Record record = [] {
    Record made;
    made.figures = run({.players = 1500}, [&](const Encounter& ended) { made.encounters.push_back(ended); });
    return made;
  }();
  return record;
}

TEST(Simulation, GivesTheSameOutputForTheSameSeedOnly) {
  Scenario scenario{.players = 300, .days = 2, .seed = 7};
  const Figures first = run(scenario);
  const Figures again = run(scenario);
  EXPECT_EQ(as_json(again), as_json(first));
  EXPECT_EQ(as_svg(again), as_svg(first));
  ++scenario.seed;
  EXPECT_NE(run(scenario).waits.seconds.p90, first.waits.seconds.p90);
}

TEST(Simulation, PairsOnlyReadyTicketsWithinBothRanges) {
  ASSERT_GT(month().encounters.size(), 1000U);
  for (const Encounter& encounter : month().encounters) {
    const double gap = std::abs(encounter.tickets[0].rating - encounter.tickets[1].rating);
    for (const pairing::Ticket& ticket : encounter.tickets) {
      ASSERT_EQ(ticket.pool, pools().at(encounter.pool).terms.text());
      ASSERT_GE(ticket.ready, ticket.joined + 2s);
      ASSERT_GE(encounter.paired, ticket.ready);
      ASSERT_LE(gap, std::min<std::int64_t>(200, 50 + 5 * ((encounter.paired - ticket.joined) / 1s)));
    }
  }
}

TEST(Simulation, PairsNobodyPastABar) {
  std::map<std::pair<std::size_t, std::size_t>, std::vector<const Encounter*>> together;
  int most_in_a_day = 0;
  for (const Encounter& encounter : month().encounters) {
    auto& earlier = together[std::minmax(encounter.players[0], encounter.players[1])];
    int day = 1;
    int thirty_days = 1;
    for (const Encounter* before : earlier) {
      if (!before->ending.started) {
        ASSERT_GE(encounter.paired, before->ended + 10min);
        continue;
      }
      if (encounter.paired < *before->ending.started + 24h) ++day;
      if (encounter.paired < *before->ending.started + 30 * 24h) ++thirty_days;
    }
    ASSERT_LE(thirty_days, 10);
    most_in_a_day = std::max(most_in_a_day, day);
    earlier.push_back(&encounter);
  }
  EXPECT_EQ(most_in_a_day, 3);
}

TEST(Simulation, PairsNobodyWhoIsPlayingOrCoolingDown) {
  std::map<std::size_t, Instant> free_from;
  std::map<std::size_t, std::vector<bool>> own_aborts;
  int cooldowns = 0;
  for (const Encounter& encounter : month().encounters) {
    for (std::size_t i = 0; i < 2; ++i) {
      const std::size_t player = encounter.players.at(i);
      ASSERT_GT(encounter.paired, free_from[player]);
      std::vector<bool>& last = own_aborts[player];
      last.push_back(encounter.ending.aborted_by == encounter.tickets.at(i).player);
      if (last.size() > 10) last.erase(last.begin());
      const bool cools = last.back() && std::count(last.begin(), last.end(), true) >= 3;
      if (cools) ++cooldowns;
      free_from[player] = encounter.ended + (cools ? 5min : 0min);
    }
  }
  EXPECT_GT(cooldowns, 0);
  EXPECT_EQ(month().figures.cooldowns, cooldowns);
}

TEST(Simulation, CountsEveryPairingAndTicket) {
  const Figures& figures = month().figures;
  const std::int64_t pairings = std::ssize(month().encounters);
  EXPECT_EQ(figures.games + figures.aborts, pairings);
  EXPECT_NEAR(figures.waits.gave_up, 1 - share(2 * pairings, figures.waits.tickets), 1e-9);
}

TEST(Simulation, FindsThatRatingsLearnStrengthAndColoursAreFair) {
  const Figures& figures = month().figures;
  EXPECT_LT(figures.accuracy_by_games.at(0).correlation, 0.6);
  EXPECT_GT(figures.accuracy_by_games.at(4).correlation, 0.85);
  EXPECT_NEAR(figures.whites.longer_wait, 0.5, 0.02);
  EXPECT_NEAR(figures.whites.spread / figures.whites.fair_spread, 1, 0.2);
}

TEST(TimedJoins, MeetEveryTimeInAnEmptyQueueUntilTheCapStopsThem) {
  for (const auto& [days, allowed] : {std::pair(1, 3), std::pair(2, 6), std::pair(5, 10)}) {
    const Figures figures = run({.players = 0, .days = days});
    ASSERT_EQ(figures.timed_joins.size(), 2 * kRanks.size());
    for (const Meetings& meetings : figures.timed_joins.front().by_band) {
      EXPECT_EQ(meetings.tries, 36 * days);
      EXPECT_EQ(meetings.without_cap, meetings.tries);
      EXPECT_EQ(meetings.with_cap, allowed);
    }
  }
}

TEST(TimedJoins, MeetLessOftenInACrowd) {
  const Figures figures = run({.days = 1});
  const TimedJoinFigures& typical = figures.timed_joins.front();
  const Meetings& busy = typical.by_band.at(band_of(kOpening + 16h));
  EXPECT_LT(busy.without_cap, busy.tries * 3 / 4);
  EXPECT_LT(busy.without_cap, typical.by_band.at(band_of(kOpening + 4h)).without_cap);
}

TEST(Simulation, ObeysItsSettings) {
  Scenario scenario{.players = 1000, .days = 1};
  scenario.queue.widest_range = 60;
  scenario.queue.least_delay = scenario.queue.most_delay = 20s;
  scenario.rules.first_rating = 1500;
  const Figures figures = run(scenario);
  EXPECT_LE(figures.rating_gap.most, 60);
  EXPECT_GE(figures.waits.seconds.median, 20);
  EXPECT_NEAR(figures.timed_joins.front().rating, 1500, 100);
}

TEST(Report, StaysReadableWhenNobodyPlayed) {
  const Figures figures = run({.players = 2, .days = 1});
  ASSERT_EQ(figures.games, 0);
  for (const std::string& written : {as_text(figures), as_json(figures), as_svg(figures)})
    EXPECT_THAT(written, testing::Not(testing::HasSubstr("nan")));
  google::protobuf::Struct parsed;
  ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(as_json(figures), &parsed).ok());
  EXPECT_TRUE(parsed.fields().at("rating_gap").struct_value().fields().at("median").has_null_value());
}

}  // namespace
}  // namespace arbiter::simulate
