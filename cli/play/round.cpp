#include "cli/play/round.h"

#include "libs/base/reasons.h"
#include "libs/client/lobby.h"

namespace arbiter::cli::play {

using api::v1::Lobby;

Task<Status> Round::follow() {
  forget_game();
  Status status = co_await play_games();
  if (!status.ok()) status = co_await excuse(status);
  advanced_.notify();
  co_return status;
}

Task<Status> Round::play_games() {
  CO_TRY(Lobby lobby, co_await read_lobby());
  if (std::exchange(first_, false)) {
    // What happened since the player was last here. A pause or a cooldown is told when the join is refused.
    Lobby news;
    news.set_notice(lobby.notice());
    tell_why_not_queued(news);
    CO_TRY_OK(co_await tell_wallet());
  }
  while (true) {
    CO_TRY_OK(co_await find_game(lobby));
    CO_TRY_OK(co_await follow_game());
    CO_TRY_OK(co_await check_record());
    if (pool_.stake != Credits{}) CO_TRY_OK(co_await tell_wallet());
    if (!match_->progress().aborted()) co_return OkStatus();
    CO_TRY(lobby, co_await read_lobby());
    if (!client::put_back(lobby)) break;
    terminal_.say(
        "Your opponent did not show, so you are back in the queue with the time that you had waited.");
    forget_game();
    advanced_.notify();
  }
  tell_why_not_queued(lobby);
  co_return OkStatus();
}

Task<Status> Round::find_game(Lobby lobby) {
  while (lobby.game_id().empty()) {
    CO_TRY_OK(co_await join());
    StatusOr<std::unique_ptr<client::Match>> found = co_await device_.await_match();
    if (!reason::kStreamPaused.is(found.status()) && !client::kTicketTakenOver.is(found.status())) {
      CO_TRY(match_, std::move(found));
      co_return OkStatus();
    }
    CO_TRY_OK(co_await await_return());
    CO_TRY(lobby, co_await read_lobby());
    if (lobby.has_ticket()) {
      CO_TRY(pool_, Terms::parse(lobby.ticket().pool()));
    } else if (lobby.game_id().empty()) {
      co_return client::kTicketGone("there is nothing left to take over");
    }
  }
  terminal_.say("Resuming your game.");
  match_ = device_.take_seat(lobby);
  co_return OkStatus();
}

Task<Status> Round::join() {
  CO_TRY_OK(co_await device_.join(pool_));
  const std::string stake =
      pool_.stake == Credits{} ? "no stake" : fmt::format("a stake of {} credits", pool_.stake.amount);
  terminal_.say(fmt::format("Waiting for an opponent in {}, for {}. Type `help` for the commands.",
                            pool_.text(), stake));
  co_return OkStatus();
}

Task<Status> Round::follow_game() {
  commentary_.emplace(terminal_, *match_, time_);
  CO_TRY(newest_, co_await match_->newest_number());
  while (in_game()) {
    const StatusOr<api::v1::GameEvent> event = co_await match_->next();
    if (reason::kStreamPaused.is(event.status())) {
      CO_TRY_OK(co_await await_return());
      continue;
    }
    CO_TRY_OK(event.status());
    commentary_->tell(*event, event->number() < newest_);
    // A game that was taken over may be in another pool, which is then the one for `again`.
    if (event->has_paired()) {
      CO_TRY(pool_, Terms::parse(event->paired().offer().terms()));
    }
    advanced_.notify();
  }
  co_return OkStatus();
}

Task<Status> Round::check_record() {
  if (match_->progress().voided()) {
    CO_TRY(const api::v1::VoidRecord record, co_await match_->void_record());
    terminal_.say(fmt::format("Game {} is on record as void, with the cause \"{}\". It has no receipt.",
                              record.game_id(), record.cause()));
  } else if (match_->progress().settled->has_receipt()) {
    CO_TRY(const api::v1::Receipt receipt, co_await match_->receipt());
    terminal_.say(
        fmt::format("Receipt {} verified: the server's signature, the draw, {} plies{} and the result.",
                    receipt.game_id(), receipt.moves_size(), pool_.stake == Credits{} ? "" : ", the money"));
  } else {
    CO_TRY_OK(co_await match_->check_abort_record());
    terminal_.say("Abort record verified: it holds the offer that you were shown.");
  }
  co_return OkStatus();
}

// It never takes over by itself, or two windows would do so in turn for ever.
Task<Status> Round::await_return() {
  terminal_.say("Another window has taken over. Type `here` to go on in this one.");
  paused_ = true;
  advanced_.notify();
  if (!account_.connection().hung_up()) co_await woken_.wait();
  if (account_.connection().hung_up()) co_return client::kHungUp("the connection was closed");
  StatusOr<std::uint32_t> newest = 0;
  if (match_) newest = co_await match_->newest_number();
  paused_ = false;
  CO_TRY(newest_, newest);
  terminal_.say("This window has taken over.");
  advanced_.notify();
  co_return OkStatus();
}

// Tells of a setback after which the player may go on, and passes on any other.
Task<Status> Round::excuse(Status setback) {
  if (match_ && reason::kUnknownGame.is(setback)) {
    terminal_.say(
        fmt::format("The server no longer has game {}. Unless it ended earlier, the server has failed and "
                    "voids it within minutes: "
                    "both stakes come back, and no rake is taken.",
                    match_->id().text()));
    forget_game();
    co_return OkStatus();
  }
  if (client::kTicketGone.is(setback)) {
    terminal_.say("You are no longer in the queue.");
  } else if (reason::kPaused.is(setback) || reason::kCoolingDown.is(setback)) {
    terminal_.say(fmt::format("You cannot queue now ({}).", reason_of(setback)));
  } else {
    co_return setback;
  }
  CO_TRY(const Lobby lobby, co_await read_lobby());
  tell_why_not_queued(lobby);
  co_return OkStatus();
}

Task<Status> Round::take_leave() {
  if (paused_) co_return OkStatus();
  if (match_ && !match_->progress().over()) {
    terminal_.say("Your game goes on, and so does your clock. Come back soon: staying away loses it.");
  } else if (device_.queued()) {
    CO_TRY_OK(co_await device_.leave());
    terminal_.say("You have left the queue.");
  } else if (match_ && match_->progress().aborted()) {
    // In case the server has just put the player back. If this fails, it drops that ticket by itself.
    const Status left = co_await device_.leave();
    left.IgnoreError();
  }
  co_return OkStatus();
}

std::string Round::status() const {
  if (paused_) return "In another window";
  if (in_game() && commentary_) return commentary_->status();
  return device_.queued() ? "In the queue" : "";
}

Task<Status> Round::tell_wallet() {
  CO_TRY(const api::v1::Wallet wallet, co_await account_.wallet());
  const std::string held =
      wallet.held() == 0 ? "" : fmt::format(", and {} staked in your game", wallet.held());
  terminal_.say(fmt::format("Your balance: {} credits{}.", wallet.balance(), held));
  co_return OkStatus();
}

Task<StatusOr<Lobby>> Round::read_lobby() {
  CO_TRY(Lobby lobby, co_await device_.lobby());
  time_.heard(lobby.server_time());
  co_return std::move(lobby);
}

void Round::tell_why_not_queued(const Lobby& lobby) {
  for (const std::string& sentence : client::why_not_queued(lobby)) terminal_.say(sentence);
}

void Round::forget_game() {
  commentary_.reset();
  match_.reset();
}

}  // namespace arbiter::cli::play
