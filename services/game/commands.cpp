#include "services/game/commands.h"

#include "arbiter/draw/v1/draw.pb.h"
#include "libs/presence/register.h"
#include "libs/wire/step.h"
#include "libs/wire/values.h"
#include "services/game/requests.h"

namespace arbiter::game {
namespace {

constexpr telemetry::Metric kEnded{"arbiter_games_ended_total", "Games that have ended, by reason."};

StatusOr<Change> gesture(const Game& game, Seat seat, v1::Command::Gesture gesture, Moment moment) {
  switch (gesture) {
    case v1::Command::GESTURE_ABORT:
      return abort(game, seat, moment);
    case v1::Command::GESTURE_RESIGN:
      return resign(game, seat, moment);
    case v1::Command::GESTURE_OFFER_DRAW:
      return offer_draw(game, seat, moment);
    case v1::Command::GESTURE_ACCEPT_DRAW:
      return accept_draw(game, seat, moment);
    case v1::Command::GESTURE_DECLINE_DRAW:
      return decline_draw(game, seat, moment);
    default:
      return reason::kBadRequest("the command is of an unknown kind");
  }
}

}  // namespace

Commands::Commands(Environment& environment, Store& store)
    : environment_(environment), store_(store), rules_(environment.peers.rules) {}

Task<StatusOr<v1::ExecuteResponse::Result>> Commands::execute(const rpc::Call& call,
                                                              const v1::ExecuteRequest::Item& item) {
  Request request = describe_request(item.request_id(), item.command().SerializeAsString());
  const std::function<Task<Decision>(const Game&)> once = [&](const Game& game) -> Task<Decision> {
    CO_TRY(const Seat seat, find_seat(game, PlayerId(item.player_id())));
    CO_TRY(const Request* earlier, recall(game, seat, request));
    if (earlier) {
      request = *earlier;
      co_return std::nullopt;
    }
    CO_TRY(auto change,
           co_await decide(call, game, seat, item.command(), from_unix_millis(item.arrived_ms())));
    if (!change) co_return std::nullopt;
    if (const auto* moved = change->find<event::Moved>()) {
      request.move = moved->step.view_of(moved->colour).last_action;
    }
    remember(change->game, seat, request);
    co_return change;
  };
  Status status = (co_await update(call, item.game_id(), once)).status();
  if (reason::kTooLate.is(status)) {
    // The deadline may be that of an absence from which the game has not yet heard that the player is back.
    CO_TRY(const bool learned, co_await refresh_presence(call, item.game_id()));
    if (learned) status = (co_await update(call, item.game_id(), once)).status();
  }
  CO_TRY_OK(status);
  v1::ExecuteResponse::Result result;
  result.set_uci(request.move.uci);
  result.set_san(request.move.san);
  co_return result;
}

Task<StatusOr<v1::FireDeadlinesResponse::Result>> Commands::fire(const rpc::Call& call,
                                                                 const v1::FireDeadlinesRequest::Item& item) {
  bool fired = false;
  const std::function<Task<Decision>(const Game&)> if_due = [&](const Game& game) -> Task<Decision> {
    fired = false;
    // Nobody forfeits on old news. If the deadline still stands after this, it fires again.
    CO_TRY(std::optional<Change> change, co_await look_for_players(game));
    if (change && deadline(change->game) != deadline(game)) co_return change;
    change = expire(game, from_unix_millis(item.cutoff_ms()));
    fired = change.has_value();
    co_return change;
  };
  CO_TRY_OK((co_await update(call, item.game_id(), if_due)).status());
  v1::FireDeadlinesResponse::Result result;
  result.set_fired(fired);
  co_return result;
}

Task<StatusOr<v1::CheckPresenceResponse::Result>> Commands::check_presence(
    const rpc::Call& call, const v1::CheckPresenceRequest::Item& item) {
  CO_TRY_OK((co_await refresh_presence(call, item.game_id())).status());
  co_return v1::CheckPresenceResponse::Result();
}

Task<StatusOr<v1::VoidGameResponse>> Commands::void_game(const rpc::Call& call,
                                                         const v1::VoidGameRequest& request) {
  const std::function<Task<Decision>(const Game&)> end = [&](const Game& game) -> Task<Decision> {
    co_return make_void(game, environment_.time.now());
  };
  CO_TRY_OK((co_await update(call, request.game_id(), end)).status());
  co_return v1::VoidGameResponse();
}

Task<Decision> Commands::look_for_players(const Game& game) {
  BySeat<presence::Presence> players;
  for (const Seat seat : kSeats) {
    CO_TRY(players[seat], co_await presence::read(*environment_.redis, game.table->players[seat].id));
  }
  co_return note_presence(game, players, environment_.time.now());
}

// It looks again after each change, since a player may have come or gone between the look and the write.
Task<StatusOr<bool>> Commands::refresh_presence(const rpc::Call& call, const std::string& game_id) {
  const std::function<Task<Decision>(const Game&)> look = std::bind_front(&Commands::look_for_players, this);
  for (bool learned = false;; learned = true) {
    CO_TRY(const bool changed, co_await update(call, game_id, look));
    if (!changed) co_return learned;
  }
}

Task<StatusOr<bool>> Commands::update(const rpc::Call& call, const std::string& game_id,
                                      const std::function<Task<Decision>(const Game&)>& decide) {
  const GameId id(game_id);
  CO_TRY(const auto after, co_await store_.update(id, call.trace_id, decide));
  // No command changes a game that had already ended.
  if (after && after->game.end) {
    const End& end = *after->game.end;
    environment_.metrics.counter(kEnded, {{"reason", end.reason}}).Increment();
    environment_.log.write(telemetry::Level::kInfo, call.trace_id, "game ended",
                           {{"game_id", game_id}, {"result", end.result}, {"reason", end.reason}});
  }
  co_return after != nullptr;
}

Task<Decision> Commands::decide(const rpc::Call& call, const Game& game, Seat seat,
                                const v1::Command& command, Instant arrived) {
  if (command.has_move()) co_return co_await make_move(call, game, seat, command.move(), arrived);
  if (command.has_reveal()) co_return co_await reveal_seed(call, game, seat, command.reveal(), arrived);
  CO_TRY(Change change, gesture(game, seat, command.gesture(), {arrived, environment_.time.now()}));
  co_return std::move(change);
}

Task<Decision> Commands::reveal_seed(const rpc::Call& call, const Game& game, Seat seat,
                                     const v1::Command::Reveal& sent, Instant arrived) {
  CO_TRY(const Bytes32 seed, wire::bytes_field("seed", sent.seed()));
  CO_TRY(const Bytes32 offer_hash, wire::bytes_field("offer_hash", sent.offer_hash()));
  CO_TRY(std::optional<Game> next, reveal(game, seat, seed, offer_hash, arrived));
  if (!next) co_return std::nullopt;
  if (!next->seeds[other(seat)]) co_return Change{*std::move(next)};

  const BySeat<Bytes32> seeds{{*next->seeds[Seat::kFirst], *next->seeds[Seat::kSecond]}};
  draw::v1::OpenOfferRequest open;
  open.set_game_id(game.table->id.text());
  for (const Bytes32& each : seeds.values) open.add_seeds(each.raw());
  CO_TRY(const auto opened, co_await environment_.peers.draw.call<draw::v1::OpenOfferResponse>(call, open));
  CO_TRY(const Bytes32 server_seed, wire::bytes_field("server_seed", opened.server_seed()));
  CO_TRY(const Bytes32 dice_seed, wire::bytes_field("dice_seed", opened.dice_seed()));
  const fairdraw::DiceKey dice{dice_seed, fairdraw::draw_hash(offer_hash, server_seed, seeds)};

  rules::v1::StartGameRequest start;
  start.set_variant(game.table->terms.variant);
  *start.mutable_dice() = wire::to_wire(dice);
  CO_TRY(const auto begun, co_await environment_.peers.rules.call<rules::v1::StartGameResponse>(call, start));
  CO_TRY(variants::Step first, wire::from_wire(begun.step()));
  // A player who was already away at pairing causes no news of their own.
  CO_TRY(std::optional<Change> seen, co_await look_for_players(*next));
  if (seen) next = std::move(seen->game);
  co_return draw_colours(*std::move(next), server_seed, dice, std::move(first), environment_.time.now());
}

Task<Decision> Commands::make_move(const rpc::Call& call, const Game& game, Seat seat,
                                   const v1::Command::Move& sent, Instant arrived) {
  CO_TRY_OK(may_move(game, seat, sent.ply(), arrived));
  rules::v1::ActRequest::Item action;
  action.set_variant(game.table->terms.variant);
  action.set_true_state(game.state.bytes);
  action.set_action(sent.text());
  *action.mutable_dice() = wire::to_wire(game.dice);
  CO_TRY(const auto judged, co_await rules_.submit(call, action));
  CO_TRY(variants::Step step, wire::from_wire(judged.step()));
  co_return move(game, std::move(step), {arrived, environment_.time.now()});
}

}  // namespace arbiter::game
