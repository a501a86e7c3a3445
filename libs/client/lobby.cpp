#include "libs/client/lobby.h"

#include <array>
#include <utility>

#include "libs/base/text.h"
#include "libs/wire/values.h"

namespace arbiter::client {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kNotices{{
    {"paused", "Your ticket was dropped when new games were paused."},
    {"away", "Your ticket was dropped while you were not connected."},
    {"suspended", "Your ticket was dropped when your account was suspended."},
    {"not_verified", "Your ticket was dropped: that pool is for verified players only."},
    {"stake_not_covered", "Your ticket was dropped: your balance did not cover the stake."},
    {"already_playing", "Your ticket was dropped: you had another game open."},
    {"void", "Your last game was voided: both stakes went back whole, and no rating changed."},
}};

std::string in_words(std::string_view notice) {
  for (const auto& [name, sentence] : kNotices) {
    if (name == notice) return std::string(sentence);
  }
  return fmt::format("The server took your ticket or game away, with the notice {}.", excerpt(notice));
}

}  // namespace

bool put_back(const api::v1::Lobby& lobby) {
  return lobby.has_ticket() && lobby.ticket().seed_commitment().empty();
}

std::vector<std::string> why_not_queued(const api::v1::Lobby& lobby) {
  std::vector<std::string> sentences;
  if (!lobby.notice().empty()) sentences.push_back(in_words(lobby.notice()));
  if (lobby.has_pause_reason()) sentences.push_back("New games are paused: " + lobby.pause_reason());
  if (lobby.has_cooldown_end_time()) {
    const Millis left = wire::from_wire(lobby.cooldown_end_time()) - wire::from_wire(lobby.server_time());
    sentences.push_back(fmt::format("After too many aborts, you can queue again in {} s.",
                                    std::chrono::ceil<std::chrono::seconds>(left).count()));
  }
  return sentences;
}

}  // namespace arbiter::client
