#include <gtest/gtest.h>

#include <map>

#include "libs/wire/values.h"
#include "tests/integration/platform.h"

namespace arbiter::test {
namespace {

using namespace std::chrono_literals;
using namespace api::v1;

class Queue : public Platform {
 protected:
  Queue() {
    add_replica();
    add_replica();
  }

  // Both have just joined. They are ready first, so they would be paired before a third if they could be.
  void expect_kept_apart(const Guest& a, const Guest& b) {
    time.advance(6s);
    Guest stranger = new_guest();
    must(join(stranger));
    loop.run(async::sleep(200ms));
    time.advance(6s);
    await([&] { return !lobby(stranger).game_id().empty(); });
    EXPECT_NE(lobby(a).has_ticket(), lobby(b).has_ticket());
  }

  Task<void> leave(const Guest& guest, std::string& game_id) {
    const LeaveQueueRequest request;
    const StatusOr<LeaveQueueResponse> left = co_await send<LeaveQueueResponse>(guest, request);
    EXPECT_FALSE(must(left).lobby().has_ticket());
    game_id = left->lobby().game_id();
  }
};

TEST_F(Queue, PlayersMeetOnlyInsideOnePool) {
  Guest elsewhere = new_guest();
  must(join(elsewhere, "standard 300+0 0"));
  time.advance(1min);
  start_match();
  EXPECT_EQ(lobby(elsewhere).ticket().pool(), "standard 300+0 0");
  EXPECT_EQ(lobby(elsewhere).ticket().rating_range(), 200U);
  EXPECT_EQ(outcome(join(elsewhere, "standard 60+0 0")), "UNKNOWN_POOL");
}

TEST_F(Queue, APlayerHasOneTicketOrGameOverAllReplicas) {
  Guest here = new_guest(0);
  Guest there = here;
  there.replica = 1;
  must(join(here));
  EXPECT_EQ(outcome(join(there, "standard 300+0 0")), "ALREADY_QUEUED");
  const Match match = start_match(here, new_guest());
  EXPECT_EQ(outcome(join(there)), "ALREADY_PLAYING");
  EXPECT_EQ(must(call<LeaveQueueResponse>(there, LeaveQueueRequest())).lobby().game_id(), match.id);
}

TEST_F(Queue, LeavingAsPairsAreMadeEitherSucceedsOrNamesAGameThatExists) {
  std::vector<Guest> guests;
  for (int i = 0; i < 120; ++i) must(join(guests.emplace_back(new_guest(i % 2))));
  std::vector<std::string> told(guests.size());
  async::Scope leaving;
  for (std::size_t i = 0; i < guests.size(); ++i) {
    // The tickets become ready one after another, while others leave.
    time.advance(50ms);
    leaving.spawn(leave(guests[i], told[i]));
    loop.run(async::sleep(2ms));
  }
  loop.run(leaving.join());
  std::map<std::string, int> seated;
  for (std::size_t i = 0; i < guests.size(); ++i) {
    EXPECT_EQ(lobby(guests[i]).game_id(), told[i]);
    if (!told[i].empty()) seated[game(guests[i], told[i]).paired().offer().game_id()]++;
  }
  EXPECT_FALSE(seated.empty());
  for (const auto& [id, players] : seated) EXPECT_EQ(players, 2) << id;
}

TEST_F(Queue, LinksChainAndBindTicketsThatWereAlreadyWaiting) {
  std::array linked{new_guest(), new_guest(), new_guest()};
  must(join(linked[0]));
  must(join(linked[2]));
  for (const int end : {0, 2}) {
    admin::v1::LinkRequest link;
    link.set_player(linked[1].username);
    link.set_other_player(linked.at(end).username);
    must(operate<admin::v1::LinkResponse>(link));
  }
  expect_kept_apart(linked[0], linked[2]);
}

TEST_F(Queue, TheThirdGameTogetherBarsAFourth) {
  Guest a = new_guest(0);
  Guest b = new_guest(1);
  for (int i = 0; i < 3; ++i) {
    Match match = start_match(a, b);
    play(match, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    await_receipt(match);
  }
  must(join(a));
  must(join(b));
  expect_kept_apart(a, b);
}

TEST_F(Queue, TheLobbyShowsWhenACooldownEnds) {
  Guest fickle = new_guest();
  for (int i = 0; i < 3; ++i) {
    const Match match = start_match(fickle, new_guest());
    must(about<ResignResponse, ResignRequest>(fickle, match.id));
    await([&] { return game(fickle, match.id).has_settled(); });
  }
  EXPECT_EQ(outcome(join(fickle)), "COOLING_DOWN");
  EXPECT_EQ(wire::from_wire(lobby(fickle).cooldown_end_time()), time.now() + 5min);
}

TEST_F(Queue, APauseDropsTicketsAndRefusesJoinsWhileGamesGoOn) {
  Match match = start_match();
  Guest waiting = new_guest(1);
  must(join(waiting));
  admin::v1::PauseRequest pause;
  pause.set_reason("repairs");
  must(operate<admin::v1::PauseResponse>(pause));
  EXPECT_FALSE(lobby(waiting).has_ticket());
  EXPECT_EQ(lobby(waiting).notice(), "paused");
  EXPECT_EQ(lobby(waiting).pause_reason(), "repairs");
  EXPECT_EQ(outcome(join(waiting)), "PAUSED");
  play(match, "e4 e5");
  must(operate<admin::v1::ResumeResponse>(admin::v1::ResumeRequest()));
  EXPECT_EQ(must(join(waiting)).lobby().notice(), "");
}

TEST_F(Queue, PlayAgainIsAFreshTicketInTheLastPoolTheMomentTheGameEnds) {
  Match match = start_match();
  PlayAgainRequest again;
  again.set_seed_commitment(ticket_for(match.white).seed_commitment());
  EXPECT_EQ(outcome(call<PlayAgainResponse>(new_guest(), again)), "NO_LAST_GAME");
  play(match, "f3 e5 g4 Qh4#");
  const Lobby after = must(call<PlayAgainResponse>(match.white, again)).lobby();
  EXPECT_EQ(after.ticket().pool(), kPool);
  EXPECT_EQ(after.ticket().rating_range(), 50U);
  EXPECT_FALSE(lobby(match.black).has_ticket());
}

}  // namespace
}  // namespace arbiter::test
