#include "libs/client/money.h"

#include "libs/base/result.h"
#include "libs/base/seat.h"
#include "libs/base/terms.h"
#include "libs/fairdraw/verify.h"

namespace arbiter::client {
namespace {

using Payouts = BySeat<std::int64_t>;

Status check_shares(std::string_view terms, std::optional<Seat> winner, const Payouts& paid,
                    std::int64_t rake) {
  const StatusOr<Terms> read = Terms::parse(terms);
  if (!read.ok()) return fairdraw::failed("money", message_of(read.status()));
  const std::int64_t stake = read->stake.amount;
  const std::int64_t first = paid[Seat::kFirst];
  const std::int64_t second = paid[Seat::kSecond];
  // Differences of amounts that are not negative, as a sum could overflow.
  const bool sound = winner ? paid[other(*winner)] == 0 && rake >= 0 && paid[*winner] >= 0 &&
                                  paid[*winner] - stake == stake - rake
                            : first == stake && second == stake && rake == 0;
  if (sound) return OkStatus();
  return fairdraw::failed(
      "money",
      fmt::format("it pays {} and {} with a rake of {}, but at a stake of {} {}", first, second, rake, stake,
                  winner ? "the winner gets both stakes less the rake" : "each gets their stake back"));
}

}  // namespace

ByColour<std::int64_t> payouts_of(const api::v1::Receipt& receipt) {
  ByColour<std::int64_t> paid{};
  for (const Seat seat : kSeats) {
    paid[colour_of(seat, seat_at(receipt.white_seat()))] = receipt.seats(index_of(seat)).payout();
  }
  return paid;
}

Status check_money(const api::v1::Receipt& receipt) {
  if (receipt.seats_size() != 2 || receipt.white_seat() > 1) {
    return fairdraw::failed("money", "there must be 2 seats, one of them White's");
  }
  std::optional<Seat> winner;
  if (const std::optional<Colour> colour = winner_of(receipt.result())) {
    winner = seat_of(*colour, seat_at(receipt.white_seat()));
  }
  const Payouts paid{{receipt.seats(0).payout(), receipt.seats(1).payout()}};
  return check_shares(receipt.terms(), winner, paid, receipt.rake());
}

Status check_refund(std::string_view terms, const api::v1::Settled& settled) {
  if (settled.payouts_size() != 2) return fairdraw::failed("money", "there must be 2 payouts");
  const Payouts paid{{settled.payouts(0), settled.payouts(1)}};
  return check_shares(terms, std::nullopt, paid, settled.rake());
}

}  // namespace arbiter::client
