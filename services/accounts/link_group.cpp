#include "services/accounts/link_group.h"

namespace arbiter::accounts {

LinkGroup group_around(const PlayerId& player,
                       const std::function<std::vector<PlayerId>(const PlayerId&)>& linked_to) {
  LinkGroup group{{player}};
  std::vector<PlayerId> unvisited{player};
  while (!unvisited.empty()) {
    const std::vector<PlayerId> neighbours = linked_to(unvisited.back());
    unvisited.pop_back();
    for (const PlayerId& neighbour : neighbours) {
      if (group.members.insert(neighbour).second) unvisited.push_back(neighbour);
    }
  }
  return group;
}

}  // namespace arbiter::accounts
