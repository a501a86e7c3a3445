#include "libs/client/account.h"

#include <gmock/gmock.h>

#include "arbiter/admin/v1/admin.pb.h"
#include "arbiter/api/v1/queue.pb.h"
#include "libs/base/reasons.h"
#include "libs/client/recruiter.h"
#include "tests/unit/client/fake_server.h"

namespace arbiter::client {
namespace {

namespace v1 = api::v1;
namespace admin = arbiter::admin::v1;
using test::must;
using test::outcome;
using testing::ElementsAre;

constexpr Millis kLife{600};

// The server's calendar stands still, far from this machine's.
class AccountTest : public FakeServerTest {
 protected:
  AccountTest() {
    answer<v1::GetLobbyRequest, v1::GetLobbyResponse>([this](const auto& /*call*/, const auto& /*request*/) {
      v1::GetLobbyResponse response;
      *response.mutable_lobby()->mutable_server_time() = wire::to_wire(time.now());
      return response;
    });
    answer<v1::RenewTokenRequest, v1::RenewTokenResponse>(
        [this](const rpc::Call& call, const auto& /*request*/) -> StatusOr<v1::RenewTokenResponse> {
          bearers.push_back(call.bearer);
          if (bearers.size() == 3) return reason::kSuspended("this account is suspended");
          v1::RenewTokenResponse response;
          response.set_token(call.bearer + "+");
          *response.mutable_expire_time() = wire::to_wire(time.now() + kLife);
          return response;
        });
    answer<v1::RegisterRequest, v1::RegisterResponse>([this](const rpc::Call& call, const auto& request) {
      bearers.push_back(call.bearer);
      v1::RegisterResponse response;
      *response.mutable_player() = player_named(request.username());
      return response;
    });
  }

  std::vector<std::string> bearers;
};

TEST_F(AccountTest, ATokenIsRenewedAtHalfOfItsLifeUntilTheServerRefuses) {
  must(loop.run(account->come_back("first")));
  async::Scope scope;
  std::vector<std::string> told;
  const std::function<void()> renewed = [&] { told.push_back(account->token()); };
  const auto began = async::Steady::now();
  EXPECT_EQ(outcome(loop.run(account->stay_signed_in(scope, renewed))), "SUSPENDED");
  EXPECT_GE(async::Steady::now() - began, kLife);
  EXPECT_THAT(bearers, ElementsAre("first", "first+", "first++"));
  EXPECT_THAT(told, ElementsAre("first++"));
}

TEST_F(AccountTest, AGuestRegistersWithTheirOwnToken) {
  must(loop.run(account->sign_up("anna", "a long password")));
  EXPECT_THAT(bearers, ElementsAre("token"));
  EXPECT_EQ(account->username(), "anna");
}

class RecruiterTest : public FakeServerTest {
 protected:
  RecruiterTest() {
    answer<v1::CreateGuestRequest, v1::CreateGuestResponse>(
        [this](const auto& /*call*/, const auto& /*request*/) {
          calls.emplace_back("guest");
          return v1::CreateGuestResponse();
        });
    answer<admin::GetStatusRequest, admin::GetStatusResponse>(
        [](const rpc::Call& call, const auto& /*request*/) -> StatusOr<admin::GetStatusResponse> {
          if (call.bearer != "credential") return reason::kBadCredential("that is not it");
          return admin::GetStatusResponse();
        });
    answer<admin::IssueTokenRequest, admin::IssueTokenResponse>(
        [this](const auto& /*call*/, const auto& request) {
          calls.push_back("issue " + request.user_id());
          admin::IssueTokenResponse response;
          response.set_token(request.user_id());
          return response;
        });
    answer<admin::VerifyRequest, admin::VerifyResponse>([this](const auto& /*call*/, const auto& request) {
      calls.push_back("verify " + request.player());
      return admin::VerifyResponse();
    });
    answer<admin::DepositRequest, admin::DepositResponse>([this](const auto& /*call*/, const auto& request) {
      calls.push_back(fmt::format("deposit {} to {}", request.amount(), request.player()));
      return admin::DepositResponse();
    });
  }

  // The new player's token, which this server makes their user id.
  std::string enrol(std::int64_t stake) {
    must(loop.run(recruiter.enrol(*account, {stake})));
    return account->token();
  }

  std::string admission(std::string_view pool, std::uint32_t level) const {
    return outcome(recruiter.check_admitted({must(Terms::parse(pool)), level}));
  }

  Recruiter recruiter;
  std::vector<std::string> calls;
};

TEST_F(RecruiterTest, WithNoCredentialPlayersAreGuestsAndCannotStake) {
  enrol(0);
  EXPECT_THAT(calls, ElementsAre("guest"));
  EXPECT_EQ(admission("standard 180+2 0", 1), "OK");
  EXPECT_EQ(admission("standard 180+2 1", 1), "CANNOT_RECRUIT");
}

TEST_F(RecruiterTest, AWrongCredentialIsToldAtOnce) {
  EXPECT_EQ(outcome(loop.run(recruiter.use_operator(address, "another"))), "BAD_CREDENTIAL");
}

TEST_F(RecruiterTest, EachPlayerIsANewUserWhoIsVerifiedAndFundedOnlyForAStake) {
  must(loop.run(recruiter.use_operator(address, "credential")));
  const std::string free = enrol(0);
  const std::string staked = enrol(100);
  EXPECT_NE(free, staked);
  EXPECT_THAT(calls, ElementsAre("issue " + free, "issue " + staked, "verify user:" + staked,
                                 "deposit 100 to user:" + staked));
}

TEST_F(RecruiterTest, APoolAboveTheFirstLevelIsRefusedEvenWithTheCredential) {
  must(loop.run(recruiter.use_operator(address, "credential")));
  EXPECT_EQ(admission("standard 180+2 100", 1), "OK");
  EXPECT_EQ(admission("standard 180+2 500", 2), "CANNOT_RECRUIT");
}

}  // namespace
}  // namespace arbiter::client
