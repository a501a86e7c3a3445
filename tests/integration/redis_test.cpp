#include <gtest/gtest.h>

#include "libs/redis/outbox.h"
#include "tests/integration/redis_server.h"

namespace arbiter::redis {
namespace {

using test::await;
using test::must;

class Redis : public testing::Test {
 protected:
  StatusOr<Reply> call(const Command& command) { return loop.run(client.call(command)); }

  async::Loop loop;
  test::RedisServer server;
  Client client{server.parsed_address()};
  Subscriber subscriber{server.parsed_address()};
};

Task<void> expect_echo(Client& client, std::string text) {
  const Command echo{"ECHO", text};
  const StatusOr<Reply> reply = co_await client.call(echo);
  EXPECT_EQ(must(reply).text, text);
}

TEST_F(Redis, PipelinedCallsEachGetTheirOwnReply) {
  async::Scope calls;
  for (int i = 0; i < 2000; ++i)
    calls.spawn(expect_echo(client, std::to_string(i) + std::string("\r\n\0", 3) + std::string(i, 'x')));
  loop.run(calls.join());
}

TEST_F(Redis, ACallFailsWhileItIsDownAndIsNotSentLater) {
  server.stop();
  EXPECT_EQ(test::outcome(call({"SET", "key", "value"})), "UNAVAILABLE");
  server.start();
  EXPECT_TRUE(must(call({"GET", "key"})).nil());
}

TEST_F(Redis, AScriptThatItHasForgottenIsSentAgain) {
  const auto run = [&] { return must(loop.run(client.run("return ARGV[1]", {}, {"said"}))).text; };
  EXPECT_EQ(run(), "said");
  must(call({"SCRIPT", "FLUSH"}));
  EXPECT_EQ(run(), "said");
}

TEST_F(Redis, AListenerIsToldWhenItMayHaveMissedMessages) {
  std::vector<std::string> heard;
  const Subscription subscription(subscriber, "news",
                                  [&](auto message) { heard.emplace_back(message.value_or("gap")); });
  await([&] { return heard.size() == 1; });
  server.stop();
  server.start();
  await([&] { return heard.size() == 2; });
  server.call({"SPUBLISH", "news", "hello"});
  await([&] { return heard.size() == 3; });
  EXPECT_EQ(heard, (std::vector<std::string>{"gap", "gap", "hello"}));
}

TEST_F(Redis, AnOutboxEntryStaysUntilItsHandlerSucceeds) {
  std::vector<std::string> handled;
  async::Scope workers;
  drain(workers,
        {client, subscriber, "outbox", telemetry::Log("test"), [&](const OutboxEntry& entry) -> Task<Status> {
           handled.push_back(entry.body);
           co_return handled.size() == 1 ? absl::UnavailableError("not yet") : OkStatus();
         }});
  must(call({"XADD", "outbox", "*", "format", "1", "trace", "id", "body", "job"}));
  await([&] { return must(call({"XLEN", "outbox"})).integer == 0; });
  loop.run(workers.stop());
  EXPECT_EQ(handled, (std::vector<std::string>{"job", "job"}));
}

TEST(RedisAddress, IsAHostAndPortOrASocket) {
  EXPECT_EQ(must(Address::parse("redis://[::1]:6380")).host, "::1");
  EXPECT_EQ(must(Address::parse("unix:/run/redis.sock")).host, "/run/redis.sock");
  for (const char* bad : {"", "host", "host:0", "host:x", "redis://user:secret@host:1"}) {
    EXPECT_EQ(test::outcome(Address::parse(bad)), "BAD_REQUEST") << bad;
  }
}

}  // namespace
}  // namespace arbiter::redis
