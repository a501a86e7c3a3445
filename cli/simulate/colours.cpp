#include "cli/simulate/colours.h"

#include "libs/fairdraw/draw.h"

namespace arbiter::simulate {

std::size_t draw_white(const GameId& game, std::string_view terms, const std::array<Entrant, 2>& entrants,
                       Random& random) {
  const std::size_t lower = entrants[0].commitment < entrants[1].commitment ? 0 : 1;
  const BySeat<std::size_t> seated{{lower, 1 - lower}};
  const Bytes32 server_seed = random.bytes<32>();
  fairdraw::Offer offer{.game_id = game.text(),
                        .terms = std::string(terms),
                        .server_commitment = fairdraw::commit_server_seed(game.text(), server_seed),
                        .dice_commitment = fairdraw::commit_dice_seed(game.text(), random.bytes<32>())};
  BySeat<Bytes32> seeds;
  for (const Seat seat : kSeats) {
    const Entrant& entrant = entrants.at(seated[seat]);
    offer.commitments[seat] = entrant.commitment;
    offer.tags[seat] = fairdraw::seat_tag({entrant.player.text(), random.bytes<32>()});
    seeds[seat] = entrant.seed;
  }
  return seated[fairdraw::white_seat(fairdraw::draw_hash(fairdraw::hash_of(offer), server_seed, seeds))];
}

}  // namespace arbiter::simulate
