#include <google/protobuf/struct.pb.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "libs/receipt/receipt.h"
#include "libs/rpc/json.h"
#include "libs/wire/proof.h"
#include "tests/support/outcome.h"

namespace arbiter::fairdraw {
namespace {

using test::must;

google::protobuf::ListValue vectors() {
  const char* folder = std::getenv("ARBITER_TEST_DATA");
  if (!folder) throw std::runtime_error("ARBITER_TEST_DATA is not set");
  std::ostringstream text;
  text << std::ifstream(std::string(folder) + "/draw-vectors.json").rdbuf();
  google::protobuf::ListValue list;
  must(rpc::from_json(text.str(), list));
  return list;
}

void expect_rolls(const google::protobuf::Value& expected, const DiceKey& key, std::uint32_t sides) {
  ASSERT_GT(expected.list_value().values_size(), 0);
  std::uint32_t n = 0;
  for (const auto& value : expected.list_value().values())
    EXPECT_EQ(roll(key, n++, sides), value.number_value());
}

TEST(Vectors, AreMadeAgainFromTheirSecretsAndVerify) {
  const google::protobuf::ListValue all = vectors();
  ASSERT_GT(all.values_size(), 0);
  for (const google::protobuf::Value& entry : all.values()) {
    const auto& fields = entry.struct_value().fields();
    api::v1::Proof written;
    must(rpc::from_json(rpc::to_json(fields.at("proof")), written));
    must(receipt::verify(written));

    Proof proof = must(wire::from_wire(written));
    const Secrets secrets{proof.server_seed,
                          proof.dice_seed,
                          {{*proof.identities[Seat::kFirst], *proof.identities[Seat::kSecond]}}};
    const BySeat<Bytes32> commitments{
        {commit_player_seed(proof.seeds[Seat::kFirst]), commit_player_seed(proof.seeds[Seat::kSecond])}};
    const crypto::SigningKey key(*Bytes32::from_hex(fields.at("example_signing_seed").string_value()));
    proof.offer = make_offer(written.game_id(), written.terms(), commitments, secrets, key);
    const DiceKey dice{proof.dice_seed, draw_hash(proof.offer.hash, proof.server_seed, proof.seeds)};
    proof.white = white_seat(dice.draw_hash);

    EXPECT_EQ(rpc::to_json(wire::to_wire(proof)), rpc::to_json(written));
    EXPECT_EQ(dice.draw_hash.hex(), fields.at("draw_hash").string_value());
    expect_rolls(fields.at("first_d20"), dice, 20);
    expect_rolls(fields.at("first_d8"), dice, 8);
  }
}

}  // namespace
}  // namespace arbiter::fairdraw
