#include <gtest/gtest.h>

#include "libs/base/reasons.h"
#include "libs/variants/standard/state.h"
#include "tests/unit/chess/playing.h"

namespace arbiter::variants {
namespace {

using standard::decode;
using standard::encode;

chess::Game sample() { return chess::played(chess::kInitialFen, "d4 Nf6 Nc3"); }

TEST(StandardState, AGameComesBackWhole) {
  for (const char* moves : {"", "e4 a6 e5 d5", "a4 h5 Ra3 Rh6 Nf3 Nc6 Ng1"}) {
    const chess::Game game = chess::played(chess::kInitialFen, moves);
    EXPECT_EQ(decode(encode(game)).value(), game) << moves;
  }
}

// Live games outlast a release, so a change to these bytes needs a new version.
TEST(StandardState, VersionOneNeverChanges) {
  std::string hex;
  for (const char byte : encode(sample()).bytes)
    hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  EXPECT_EQ(hex,
            "01"
            "fdf704080020ffbf"
            "235412030000000189888888b8a9dcba"
            "1f0002000200"
            "a6f9b73a8cb6b65873e8ab9a51ff8310"
            "131c468b");
}

TEST(StandardState, AnUnknownVersionIsNamed) {
  TrueState state = encode(sample());
  state.bytes[0] = 9;
  EXPECT_EQ(chess::described(decode(state).status()),
            "INTERNAL: the stored game has version 9, and this build reads 1");
}

TEST(StandardState, AStateCutShortIsAnInternalError) {
  const std::string bytes = encode(sample()).bytes;
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_TRUE(reason::kInternal.is(decode({bytes.substr(0, size)}).status())) << size;
  }
}

TEST(StandardState, AnyFlippedBitIsAnInternalError) {
  const TrueState whole = encode(sample());
  for (std::size_t bit = 0; bit < 8 * whole.bytes.size(); ++bit) {
    TrueState state = whole;
    state.bytes[bit / 8] = static_cast<char>(state.bytes[bit / 8] ^ (1 << (bit % 8)));
    EXPECT_TRUE(reason::kInternal.is(decode(state).status())) << bit;
  }
}

}  // namespace
}  // namespace arbiter::variants
