// Links chain: the accounts that a run of links joins are one group.
#pragma once

#include <functional>
#include <set>
#include <vector>

#include "libs/base/id.h"

namespace arbiter::accounts {

struct LinkGroup {
  std::set<PlayerId> members;

  // The same from whichever member the group was found, and no other group's. Empty for a lone account.
  PlayerId name() const { return members.size() > 1 ? *members.begin() : PlayerId(); }
};

// `linked_to` gives an account's direct links.
LinkGroup group_around(const PlayerId& player,
                       const std::function<std::vector<PlayerId>(const PlayerId&)>& linked_to);

}  // namespace arbiter::accounts
