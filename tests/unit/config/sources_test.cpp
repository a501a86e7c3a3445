#include "libs/config/sources.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/support/outcome.h"

namespace arbiter::config {
namespace {

using namespace std::chrono_literals;
using test::must;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Sources : public testing::Test {
 protected:
  Sources() {
    declare_file(table, path);
    table.number("port", "", port, 1, 9000);
    table.real("tau", "", tau, 0, 2);
    table.duration("reveal-time", "", reveal, 1s, 1h);
    table.on_off("sign-up", "", sign_up);
    table.text("pools", "LIST", "", pools);
    table.text("credential", "SECRET", "", credential);
    others.text("redis", "ADDRESS", "", redis);
    others.argument("NAME", "", redis);
  }

  Status file(std::string_view text) const { return apply_file(table, others, "a.toml", text); }
  std::string refusal(std::string_view text) const { return message_of(file(text)); }
  Status variables(const Variables& given) const { return apply_variables(table, others, given); }

  std::string path, pools, credential, redis;
  int port = 8080;
  double tau = 0.5;
  Millis reveal = 10s;
  bool sign_up = true;
  Table table, others;
};

TEST_F(Sources, AFileSetsEachKindOfValue) {
  must(file("port = 9_000 # the last\ntau = 0.25\nreveal-time = '2m'\nsign-up = false\npools = 'a,b'"));
  EXPECT_EQ(port, 9000);
  EXPECT_EQ(tau, 0.25);
  EXPECT_EQ(reveal, 2min);
  EXPECT_FALSE(sign_up);
  EXPECT_EQ(pools, "a,b");
}

TEST_F(Sources, AFileMayHaveAByteOrderMarkCrlfAndKeysInAnyCaseWithUnderscores) {
  must(file("\xEF\xBB\xBFReveal_Time = \"3s\"\r\n\r\nPORT = \"81\"\r\n"));
  EXPECT_EQ(reveal, 3s);
  EXPECT_EQ(port, 81);
}

TEST_F(Sources, AnArrayIsTakenForAListAndForNothingElse) {
  must(file("pools = [\n  'standard 180+2 0',\n  7,\n]"));
  EXPECT_EQ(pools, "standard 180+2 0,7");
  EXPECT_EQ(refusal("port = [1]"), "a.toml:1: port: it takes one value, not a list");
  EXPECT_THAT(refusal("pools = [['a']]"), HasSubstr("may list only text and numbers"));
}

TEST_F(Sources, ABooleanIsNotTakenForText) {
  EXPECT_EQ(refusal("pools = true"), "a.toml:1: pools: it takes LIST, not true or false");
}

TEST_F(Sources, ABadValueIsNamedWithItsSource) {
  EXPECT_EQ(refusal("\nport = 9001"), R"(a.toml:2: port: "9001" is not a whole number from 1 to 9000)");
  EXPECT_THAT(refusal("reveal-time = 10s"), StartsWith("a.toml:1: reveal-time is not valid TOML"));
  EXPECT_THAT(refusal("reveal-time = 00:00:10"), HasSubstr("time of day"));
  EXPECT_EQ(message_of(variables({{"ARBITER_PORT", "0"}})),
            R"(ARBITER_PORT: "0" is not a whole number from 1 to 9000)");
}

TEST_F(Sources, AnUnknownNameIsRefusedWithTheNearest) {
  EXPECT_EQ(refusal("port = 1\nreveal-tiem = '1s'\nalso-wrong = 1"),
            R"(a.toml:2: there is no setting "reveal-tiem"; the nearest is reveal-time)");
  EXPECT_EQ(message_of(variables({{"ARBITER_REDDIS", "x"}})),
            R"(the environment: there is no setting "ARBITER_REDDIS"; the nearest is ARBITER_REDIS)");
  EXPECT_FALSE(variables({{"ARBITER_NAME", "x"}}).ok());
}

TEST_F(Sources, AKeyGivenTwiceIsRefusedHoweverItIsSpelled) {
  EXPECT_EQ(refusal("port = 1\nport = 2"), "a.toml:2: port repeats an earlier key");
  EXPECT_EQ(refusal("sign-up = true\n\nSIGN_UP = true"), R"(a.toml:3: "SIGN_UP" repeats the key on line 1)");
}

TEST_F(Sources, AFileHasNoSectionsAndNamesNoOtherFile) {
  EXPECT_THAT(refusal("[server]\nport = 1"), StartsWith(R"(a.toml:1: "server" is a section)"));
  EXPECT_THAT(refusal("config = 'b.toml'"), HasSubstr("cannot name another"));
}

TEST_F(Sources, AnErrorNeverRepeatsASecret) {
  for (const char* line :
       {"credential = t4242", "credential = 4242424242424242424242424", "credential = \"4242",
        "credentail = '4242'", "credential = ['4242']", "credential: 4242", "credential = 0x4242z",
        "credential = 4242.4242e4242", "credential = 'a' 4242", "credential = 4242-13-01"}) {
    EXPECT_THAT(refusal(line), AllOf(StartsWith("a.toml:1: "), Not(HasSubstr("42")))) << line;
  }
  EXPECT_THAT(message_of(variables({{"ARBITER_CREDENTAIL", "4242"}})), Not(HasSubstr("42")));
}

TEST_F(Sources, ASettingOfTheOtherCommandIsPassedOver) {
  must(file("redis = 'a:1'"));
  must(variables({{"ARBITER_REDIS", "a:1"}}));
  EXPECT_EQ(redis, "");
}

TEST_F(Sources, WhatKubernetesAndTheTestsSetIsPassedOver) {
  must(variables({{"ARBITER_RULES_SERVICE_HOST", "10.0.0.1"},
                  {"ARBITER_RULES_SERVICE_PORT", "9110"},
                  {"ARBITER_RULES_SERVICE_PORT_GRPC", "9110"},
                  {"ARBITER_RULES_PORT", "tcp://10.0.0.1:9110"},
                  {"ARBITER_RULES_PORT_9110_TCP", "tcp://10.0.0.1:9110"},
                  {"ARBITER_RULES_PORT_9110_TCP_ADDR", "10.0.0.1"},
                  {"ARBITER_PORT", "tcp://10.0.0.2:80"},
                  {"ARBITER_TEST_DATA", "data"}}));
  EXPECT_EQ(port, 8080);
  EXPECT_FALSE(variables({{"ARBITER_RULES_PORT", "9110"}}).ok());
}

TEST_F(Sources, OnlyArbiterVariablesAreReadFromTheProcess) {
  setenv("ARBITER_POOLS", "a=b", 1);
  setenv("ARBITERS_POOLS", "c", 1);
  const Variables found = environment_variables();
  unsetenv("ARBITER_POOLS");
  unsetenv("ARBITERS_POOLS");
  EXPECT_EQ(found.at("ARBITER_POOLS"), "a=b");
  EXPECT_FALSE(found.contains("ARBITERS_POOLS"));
}

}  // namespace
}  // namespace arbiter::config
