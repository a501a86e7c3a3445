// The rating service's tables. Each function runs inside a transaction.
#pragma once

#include <optional>
#include <span>

#include "libs/base/id.h"
#include "libs/sql/database.h"
#include "services/rating/career.h"

namespace arbiter::rating::store {

std::span<const std::string_view> migrations();

Career load(sql::Transaction& transaction, const PlayerId& player);

struct Change {
  double before = 0;
  double after = 0;
};

std::optional<Change> find_change(sql::Transaction& transaction, const GameId& game, const PlayerId& player);

// Stores the track as that game left it.
void save(sql::Transaction& transaction, const GameId& game, const PlayerId& player, double before,
          const Track& after);

}  // namespace arbiter::rating::store
