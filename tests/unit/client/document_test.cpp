#include "libs/client/document.h"

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include "libs/rpc/json.h"
#include "tests/unit/client/honest_game.h"

namespace arbiter::client {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// "valid KIND", or the failing step and why.
std::string verdict(std::string_view json) {
  const StatusOr<Document> document = read_document(json);
  Status status = document.status();
  if (status.ok()) {
    status =
        std::visit([](const auto& content) { return receipt::verify(content).status(); }, document->content);
  }
  if (status.ok()) return fmt::format("valid {}", document->kind());
  return fmt::format("{}: {}", reason_of(status), message_of(status));
}

std::string wrapped(std::string_view key, std::string_view json, std::string_view beside = "") {
  return fmt::format("{{\"{}\": {}{}}}", key, json, beside);
}

class DocumentTest : public testing::Test {
 protected:
  const HonestGame game;
  const std::string proof = rpc::to_json(game.proof());
  const std::string receipt = rpc::to_json(game.receipt(), true);
  const std::string record = rpc::to_json(game.abort_record());
};

TEST_F(DocumentTest, EachKindIsReadBareOrWrapped) {
  EXPECT_EQ(verdict(proof), "valid proof");
  EXPECT_EQ(verdict(wrapped("proof", proof)), "valid proof");
  EXPECT_EQ(verdict(receipt), "valid receipt");
  EXPECT_EQ(verdict(wrapped("receipt", receipt)), "valid receipt");
  EXPECT_EQ(verdict(record), "valid abort record");
  EXPECT_EQ(verdict(wrapped("abort_record", record)), "valid abort record");
}

TEST_F(DocumentTest, AVoidRecordIsNamedAsOneBareOrWrapped) {
  api::v1::VoidRecord voided;
  voided.set_version(1);
  voided.set_game_id(game.id.text());
  voided.mutable_void_time()->set_seconds(1);
  const std::string json = rpc::to_json(voided);
  EXPECT_THAT(verdict(json), StartsWith("VOID_RECORD: "));
  EXPECT_THAT(verdict(wrapped("voidRecord", json)), HasSubstr("nothing signed to check"));
}

TEST_F(DocumentTest, KeysMayBeInLowerCamelCase) {
  EXPECT_EQ(verdict(absl::StrReplaceAll(receipt, {{"game_id", "gameId"}, {"clock_ms", "clockMs"}})),
            "valid receipt");
  EXPECT_EQ(verdict(wrapped("abortRecord", record)), "valid abort record");
}

TEST_F(DocumentTest, AFileSavedOnWindowsReadsTheSame) {
  const std::string crlf = absl::StrReplaceAll(receipt, {{"\n", "\r\n"}});
  EXPECT_EQ(verdict("\xef\xbb\xbf" + crlf), "valid receipt");
  std::string utf16 = "\xff\xfe";
  for (const char c : crlf) utf16 += {c, '\0'};
  EXPECT_EQ(verdict(utf16), "valid receipt");
}

TEST_F(DocumentTest, OtherKeysBesideAProofAreListedAsUnread) {
  const auto document = read_document(wrapped("proof", proof, R"(, "note": 1, "first_d8": [8, 5])"));
  ASSERT_EQ(document.status(), OkStatus());
  EXPECT_EQ(document->kind(), "proof");
  EXPECT_THAT(document->unread_keys, ElementsAre("first_d8", "note"));
}

TEST_F(DocumentTest, AnyOneFieldOfAReceiptBesideAProofMakesItAReceipt) {
  for (const char* rest : {R"(, "result": "0-1")", R"(, "moves": [])", R"(, "whiteSeat": 0)",
                           R"(, "rake": null)", R"(, "Result": "0-1")", R"(, "version": 1)"}) {
    EXPECT_THAT(verdict(wrapped("proof", proof, rest)), StartsWith("format: ")) << rest;
  }
}

TEST_F(DocumentTest, AReceiptThatLostItsProofIsStillAReceipt) {
  api::v1::Receipt damaged = game.receipt();
  damaged.clear_proof();
  EXPECT_EQ(verdict(rpc::to_json(damaged)), "format: proof is missing");
}

TEST_F(DocumentTest, NothingMayStandBesideAWrappedReceipt) {
  EXPECT_THAT(verdict(wrapped("receipt", receipt, R"(, "result": "0-1")")),
              HasSubstr("nothing may stand beside"));
}

TEST_F(DocumentTest, AKeyGivenTwiceIsRefusedAtAnyDepthAndInAnySpelling) {
  const auto with_extra = [&](const std::string& key, const std::string& extra) {
    return absl::StrReplaceAll(receipt, {{key, extra + key}});
  };
  EXPECT_THAT(verdict(with_extra(R"("result")", R"("result": "0-1", )")), HasSubstr("given twice"));
  EXPECT_THAT(verdict(with_extra(R"("result")", R"("\u0072esult": "0-1", )")), HasSubstr("given twice"));
  EXPECT_THAT(verdict(with_extra(R"("moves")", R"("moves": [], )")), HasSubstr("given twice"));
  EXPECT_THAT(verdict(with_extra(R"("proof")", R"("proof": {}, )")), HasSubstr("given twice"));
  EXPECT_THAT(verdict(with_extra(R"("username")", R"("username": null, )")), HasSubstr("given twice"));
  EXPECT_THAT(verdict(with_extra(R"("clock_ms")", R"("clockMs": 1, )")), HasSubstr("given twice"));
}

TEST_F(DocumentTest, WhatIsNoDocumentFailsAtTheStepFormat) {
  for (const std::string& text :
       {std::string(), std::string("{}"), std::string("1. e4 e5"), "[" + proof + "]", proof + proof,
        proof.substr(0, proof.size() / 2), wrapped("proof", "7"), wrapped("proof", std::string(100'000, '[')),
        wrapped("receipt", "null"), wrapped("proof", "{\"version\": 1e999}")}) {
    EXPECT_THAT(verdict(text), StartsWith("format: ")) << text.substr(0, 40);
  }
}

}  // namespace
}  // namespace arbiter::client
