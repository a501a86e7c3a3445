#include "services/pairing/admission.h"

#include <iterator>

#include "libs/base/reasons.h"

namespace arbiter::pairing {

int level_for(Credits stake, const StakeLevels& levels) {
  const auto above = levels.upper_bound(stake);
  return above == levels.begin() ? 1 : std::prev(above)->second;
}

Status admit(const Applicant& applicant, Credits stake, const StakeLevels& levels) {
  if (applicant.suspended) return reason::kSuspended("this account is suspended");
  if (stake == Credits{}) return OkStatus();
  if (!applicant.verified) return reason::kNotVerified("a pool with a stake admits verified accounts only");
  if (const int needed = level_for(stake, levels); applicant.level < needed) {
    return reason::kLevelTooLow("a stake of {} needs level {}, and yours is {}", stake.amount, needed,
                                applicant.level);
  }
  if (applicant.balance < stake) {
    return reason::kNotEnoughCredits("the stake is {}, and your balance is {}", stake.amount,
                                     applicant.balance.amount);
  }
  return OkStatus();
}

}  // namespace arbiter::pairing
