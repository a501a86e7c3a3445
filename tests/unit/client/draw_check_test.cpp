#include "libs/client/draw_check.h"

#include <gtest/gtest.h>

#include <array>

#include "tests/unit/client/honest_game.h"

namespace arbiter::client {
namespace {

class DrawCheckTest : public testing::Test {
 protected:
  Status accept(const api::v1::Paired& paired) { return device.accept_offer(game.id, paired, keys); }

  // The step at which the offer is refused. A refused offer must not unlock the seed.
  std::string refusal_of(const api::v1::Paired& paired) {
    const Status status = accept(paired);
    EXPECT_FALSE(device.seed_to_reveal());
    return reason_of(status);
  }

  std::string refusal_of(const api::v1::ColoursDrawn& drawn) {
    EXPECT_TRUE(accept(game.paired()).ok());
    return reason_of(device.check_colours(drawn));
  }

  const HonestGame game;
  HonestGame forged;  // signs whatever a test makes of it
  DrawCheck device = game.device();
  std::array<Bytes32, 2> keys{bytes_named("an older key"), game.key.public_key()};
};

TEST_F(DrawCheckTest, AnHonestDrawPassesEveryCheck) {
  ASSERT_EQ(accept(game.paired()), OkStatus());
  EXPECT_EQ(device.seed_to_reveal(), game.seeds[Seat::kFirst]);
  EXPECT_EQ(device.check_colours(game.drawn()), OkStatus());
  EXPECT_EQ(device.check_receipt(game.receipt()), OkStatus());
  EXPECT_EQ(device.check_abort_record(game.abort_record()), OkStatus());
}

TEST_F(DrawCheckTest, TheSeedIsWithheldUntilAnOfferIsAccepted) { EXPECT_FALSE(device.seed_to_reveal()); }

TEST_F(DrawCheckTest, AnOfferWithAFalseSignatureIsRefused) {
  api::v1::Paired paired = game.paired();
  paired.mutable_offer()->set_signature(game.key.sign(bytes_named("something else")).hex());
  EXPECT_EQ(refusal_of(paired), "signature");
}

TEST_F(DrawCheckTest, AnOfferChangedAfterItWasSignedIsRefused) {
  api::v1::Paired paired = game.paired();
  paired.mutable_offer()->set_server_commitment(bytes_named("a better seed").hex());
  EXPECT_EQ(refusal_of(paired), "offer_hash");
}

TEST_F(DrawCheckTest, AnOfferSignedWithAnUnpublishedKeyIsRefused) {
  forged.key = crypto::SigningKey(bytes_named("a deniable key"));
  EXPECT_EQ(refusal_of(forged.paired()), "trusted_key");
}

TEST_F(DrawCheckTest, AnOfferForAnotherGameIsRefused) {
  forged.id = GameId("00000000000000b2");
  EXPECT_EQ(refusal_of(forged.paired()), "game_id");
}

TEST_F(DrawCheckTest, AnOfferAtOtherTermsIsRefused) {
  forged.terms = "standard 180+2 2500";
  EXPECT_EQ(refusal_of(forged.paired()), "terms");
}

TEST_F(DrawCheckTest, AnOfferWithoutTheDevicesCommitmentIsRefused) {
  forged.seeds = HonestGame::ordered(bytes_named("the server's choice"), bytes_named("and another"));
  EXPECT_EQ(refusal_of(forged.paired()), "own_commitment");
}

TEST_F(DrawCheckTest, AnOfferThatSeatsThePlayerAtTheOpponentsCommitmentIsRefused) {
  std::swap(forged.secrets.identities[Seat::kFirst], forged.secrets.identities[Seat::kSecond]);
  api::v1::Paired paired = forged.paired();
  paired.set_seat(1);
  paired.set_salt(game.paired().salt());
  EXPECT_EQ(refusal_of(paired), "own_commitment");
}

TEST_F(DrawCheckTest, AnOfferWhoseTagNamesSomebodyElseIsRefused) {
  forged.secrets.identities[Seat::kFirst].username = "bob";
  EXPECT_EQ(refusal_of(forged.paired()), "seat_tag");
}

TEST_F(DrawCheckTest, AnOfferOutOfThePublicOrderIsRefused) {
  std::swap(forged.seeds[Seat::kFirst], forged.seeds[Seat::kSecond]);
  EXPECT_EQ(refusal_of(forged.paired()), "seat_order");
}

TEST_F(DrawCheckTest, AMalformedOfferIsRefused) {
  api::v1::Paired paired = game.paired();
  paired.set_seat(2);
  EXPECT_EQ(refusal_of(paired), "format");
  EXPECT_EQ(refusal_of(api::v1::Paired()), "format");
}

TEST_F(DrawCheckTest, OneSeedIsNeverRevealedToTwoOffers) {
  ASSERT_EQ(accept(game.paired()), OkStatus());
  forged.secrets.server_seed = bytes_named("chosen after seeing the player's seed");
  EXPECT_EQ(reason_of(accept(forged.paired())), "second_offer");
  EXPECT_EQ(device.offer()->hash, game.offer().hash);
  EXPECT_EQ(accept(game.paired()), OkStatus());
}

TEST_F(DrawCheckTest, ColoursDrawnBeforeAnyOfferAreRefused) {
  EXPECT_EQ(reason_of(device.check_colours(game.drawn())), "same_offer");
}

TEST_F(DrawCheckTest, ColoursDrawnFromAnotherServerSeedAreRefused) {
  api::v1::ColoursDrawn drawn = game.drawn();
  drawn.set_server_seed(bytes_named("a better seed").hex());
  EXPECT_EQ(refusal_of(drawn), "server_commitment");
}

TEST_F(DrawCheckTest, ColoursDrawnFromAnotherOpponentsSeedAreRefused) {
  api::v1::ColoursDrawn drawn = game.drawn();
  drawn.set_seeds(1, bytes_named("a better seed").hex());
  EXPECT_EQ(refusal_of(drawn), "player_commitment");
}

TEST_F(DrawCheckTest, ColoursDrawnFromOneSeedAreRefused) {
  api::v1::ColoursDrawn drawn = game.drawn();
  drawn.mutable_seeds()->RemoveLast();
  EXPECT_EQ(refusal_of(drawn), "format");
}

TEST_F(DrawCheckTest, WhiteGivenToTheWrongSeatIsRefused) {
  api::v1::ColoursDrawn drawn = game.drawn();
  drawn.set_white_seat(1 - drawn.white_seat());
  EXPECT_EQ(refusal_of(drawn), "white_seat");
}

TEST_F(DrawCheckTest, BeingToldTheWrongColourIsRefused) {
  api::v1::ColoursDrawn drawn = game.drawn();
  drawn.set_colour(wire::to_wire(colour_of(Seat::kSecond, game.white())));
  EXPECT_EQ(refusal_of(drawn), "own_colour");
}

TEST_F(DrawCheckTest, AReceiptThatDoesNotHoldIsRefused) {
  ASSERT_EQ(accept(game.paired()), OkStatus());
  api::v1::Receipt receipt = game.receipt();
  receipt.set_result("0-1");
  EXPECT_EQ(reason_of(device.check_receipt(receipt)), "receipt_signature");
}

TEST_F(DrawCheckTest, ASoundRecordOfAnotherOfferIsRefused) {
  ASSERT_EQ(accept(game.paired()), OkStatus());
  forged.secrets.server_seed = bytes_named("a second draw");
  EXPECT_EQ(reason_of(device.check_receipt(forged.receipt())), "same_offer");
  EXPECT_EQ(reason_of(device.check_abort_record(forged.abort_record())), "same_offer");
}

TEST_F(DrawCheckTest, AReceiptSignedWithAnotherKeyThanTheOffersIsRefused) {
  ASSERT_EQ(accept(game.paired()), OkStatus());
  forged.key = crypto::SigningKey(bytes_named("a deniable key"));
  EXPECT_EQ(reason_of(device.check_receipt(forged.receipt())), "same_offer");
}

TEST_F(DrawCheckTest, ADeviceThatTakesAGameOverChecksItsTagAndHasNoSeed) {
  device = DrawCheck("bob", std::nullopt);
  EXPECT_EQ(refusal_of(game.paired()), "seat_tag");
  device = DrawCheck("ann", std::nullopt);
  EXPECT_EQ(refusal_of(game.paired()), "OK");
  EXPECT_EQ(device.check_colours(game.drawn()), OkStatus());
}

}  // namespace
}  // namespace arbiter::client
