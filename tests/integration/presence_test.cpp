#include <gtest/gtest.h>

#include "libs/wire/values.h"
#include "tests/integration/platform.h"

namespace arbiter::test {
namespace {

using namespace std::chrono_literals;
using namespace api::v1;

class Presence : public Platform {
 protected:
  struct Tab {
    rpc::Reader stream;
    std::string id;
  };

  Presence() {
    settings.pairing.queue.absence = 10s;
    settings.rulebook.away_time = 60s;
    settings.gateway.heartbeat = 20ms;
    add_replica();
    add_replica();
  }

  Tab open_tab(const Guest& guest) {
    rpc::Reader stream =
        gateways.at(guest.replica).watch<WatchLobbyResponse>({.bearer = guest.token}, WatchLobbyRequest());
    WatchLobbyResponse first;
    must(loop.run(stream.read(first)));
    return {std::move(stream), first.heartbeat().stream_id()};
  }

  std::string keep_alive(const Guest& guest, const Tab& tab) {
    KeepAliveRequest request;
    request.set_stream_id(tab.id);
    return outcome(call<KeepAliveResponse>(guest, request));
  }

  // Time passes while these clients keep their streams alive.
  void pass(Millis span, const std::vector<std::pair<const Guest*, const Tab*>>& alive) {
    for (; span > 0ms; span -= 3s) {
      time.advance(std::min<Millis>(span, 3s));
      for (const auto& [guest, tab] : alive) ASSERT_EQ(keep_alive(*guest, *tab), "OK");
    }
  }

  std::string end_of(Tab& tab) {
    for (WatchLobbyResponse response;;) {
      const StatusOr<bool> more = loop.run(tab.stream.read(response));
      if (!more.value_or(false)) return outcome(more);
    }
  }

  int absent(const Match& match) { return game(match.white, match.id).away_size(); }
};

TEST_F(Presence, AStreamThatDiesSilentlyIsNoticedAndSixtySecondsLaterLoses) {
  Match match = start_match();
  const Tab alive = open_tab(match.white);
  Tab dead = open_tab(match.black);
  play(match, "e4 e5");
  await([&] { return absent(match) == 0; });
  pass(9s, {{&match.white, &alive}});
  EXPECT_EQ(end_of(dead), "STREAM_EXPIRED");
  await([&] { return absent(match) == 1; });
  const Away away = game(match.white, match.id).away(0);
  EXPECT_EQ(away.colour(), COLOUR_BLACK);
  EXPECT_EQ(wire::from_wire(away.forfeit_time()), time.now() + 60s);
  pass(60s + settings.clock.grace, {{&match.white, &alive}});
  const Receipt receipt = await_receipt(match);
  EXPECT_EQ(receipt.result() + " " + receipt.reason(), "1-0 abandonment");
}

TEST_F(Presence, APlayerWhoIsBackATenthBeforeTheEndPlaysOn) {
  Match match = start_match();
  const Tab stays = open_tab(match.black);
  play(match, "e4 e5");
  pass(59'900ms, {{&match.black, &stays}});
  const Tab back = open_tab(match.white);
  // The move arrives after the old deadline, and most likely before the game has heard of the return.
  time.advance(2s);
  play(match, "Nf3");
  await([&] { return absent(match) == 0; });
  EXPECT_FALSE(game(match.white, match.id).has_ended());
}

TEST_F(Presence, LastsUntilThePlayersLastStreamCloses) {
  Match match = start_match();
  const Tab white = open_tab(match.white);
  Tab first = open_tab(match.black);
  Tab second = open_tab(match.black);
  play(match, "e4 e5");
  first.stream.cancel();
  await([&] { return keep_alive(match.black, first) == "STREAM_EXPIRED"; });
  time.advance(1s);
  second.stream.cancel();
  await([&] { return keep_alive(match.black, second) == "STREAM_EXPIRED"; });
  time.advance(500ms);
  await([&] {
    return absent(match) == 1 &&
           wire::from_wire(game(match.white, match.id).away(0).forfeit_time()) == time.now() + 60s;
  });
  EXPECT_EQ(game(match.white, match.id).away(0).colour(), COLOUR_BLACK);
}

TEST_F(Presence, AFifthStreamPausesTheOldestOnAnyReplicaWhichCanTakeOverAgain) {
  const Guest here = new_guest(0);
  Guest there = here;
  there.replica = 1;
  std::vector<Tab> tabs;
  tabs.reserve(6);
  for (int i = 0; i < 4; ++i) tabs.push_back(open_tab(i == 0 ? there : here));
  EXPECT_EQ(keep_alive(here, tabs[0]), "OK");
  tabs.push_back(open_tab(here));
  EXPECT_EQ(end_of(tabs[0]), "STREAM_PAUSED");
  EXPECT_EQ(keep_alive(here, tabs[1]), "OK");
  tabs.push_back(open_tab(here));
  EXPECT_EQ(end_of(tabs[1]), "STREAM_PAUSED");
  EXPECT_EQ(keep_alive(new_guest(), tabs[2]), "STREAM_EXPIRED");
}

TEST_F(Presence, AStreamThatIsRefusedPausesNoOther) {
  const Guest guest = new_guest();
  const std::array tabs{open_tab(guest), open_tab(guest), open_tab(guest), open_tab(guest)};
  rpc::Reader refused = watch(guest, "0123456789abcdef");
  EXPECT_EQ(outcome(next_event(refused)), "UNKNOWN_GAME");
  EXPECT_EQ(keep_alive(guest, tabs[0]), "OK");
}

TEST_F(Presence, WaitingPlayersWhoAreUnlinkedCanMeet) {
  Guest a = new_guest();
  Guest b = new_guest();
  const auto set_link = [&](auto request, const auto& response) {
    request.set_player(a.username);
    request.set_other_player(b.username);
    must(operate<std::decay_t<decltype(response)>>(request));
  };
  set_link(admin::v1::LinkRequest(), admin::v1::LinkResponse());
  const std::array tabs{open_tab(a), open_tab(b)};
  must(join(a));
  must(join(b));
  set_link(admin::v1::UnlinkRequest(), admin::v1::UnlinkResponse());
  pass(10s, {{&a, &tabs.front()}, {&b, &tabs.back()}});
  await([&] { return !lobby(a).game_id().empty(); });
  EXPECT_EQ(lobby(a).game_id(), lobby(b).game_id());
}

TEST_F(Presence, ATicketIsDroppedWithItsPool) {
  Guest guest = new_guest();
  must(join(guest));
  stop_replicas();
  settings.pairing.pools.erase(settings.pairing.pools.begin());
  add_replica();
  const Tab tab = open_tab(guest);
  pass(10s, {{&guest, &tab}});
  await([&] { return !lobby(guest).has_ticket(); });
  EXPECT_EQ(lobby(guest).notice(), "pool_closed");
}

TEST_F(Presence, ATicketThatWasGivenBackIsDroppedIfTheStakeIsNoLongerCovered) {
  Match match = start_match(new_member("ann"), new_member("bob"), kStakedPool);
  const Tab tab = open_tab(match.black);
  pass(31s, {{&match.black, &tab}});
  await([&] { return lobby(match.black).has_ticket(); });
  admin::v1::WithdrawRequest withdrawal;
  withdrawal.set_player(match.black.username);
  withdrawal.set_amount(901);
  withdrawal.set_reference("out");
  must(operate<admin::v1::WithdrawResponse>(withdrawal));
  EXPECT_EQ(outcome(join(match.black, kStakedPool)), "NOT_ENOUGH_CREDITS");
  EXPECT_EQ(lobby(match.black).notice(), "stake_not_covered");
  EXPECT_EQ(outcome(join(match.black)), "OK");
}

TEST_F(Presence, ATicketIsDroppedAfterTenSecondsWithNoStream) {
  Guest gone = new_guest();
  Guest watching = new_guest();
  const Tab tab = open_tab(watching);
  must(join(gone));
  must(join(watching, "standard 300+0 0"));
  pass(10s, {{&watching, &tab}});
  await([&] { return lobby(gone).notice() == "away"; });
  EXPECT_FALSE(lobby(gone).has_ticket());
  EXPECT_TRUE(lobby(watching).has_ticket());
}

TEST_F(Presence, APlayerWhoIsStoodUpIsPairedAgainOnceTheirDeviceSendsASeed) {
  Guest prompt = new_guest();
  Guest silent = new_guest();
  const Tab tab = open_tab(prompt);
  must(join(prompt));
  must(join(silent));
  const std::string id = await_pairing(prompt, silent);
  reveal(prompt, id);
  ASSERT_EQ(keep_alive(prompt, tab), "OK");
  pass(11s, {{&prompt, &tab}});
  await([&] { return lobby(prompt).has_ticket(); });
  EXPECT_EQ(lobby(prompt).ticket().seed_commitment(), "");
  EXPECT_EQ(lobby(prompt).ticket().rating_range(), 80U);
  EXPECT_FALSE(lobby(silent).has_ticket());
  EXPECT_NE(start_match(prompt, new_guest()).id, id);
}

}  // namespace
}  // namespace arbiter::test
