// The draw service's tables. Each function runs inside a transaction.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "libs/base/time.h"
#include "libs/sql/database.h"
#include "services/draw/record.h"

namespace arbiter::draw::store {

std::span<const std::string_view> migrations();

struct Key {
  Bytes32 seed;
  Instant created;
};

// Does nothing if there is a key.
void add_first_key(sql::Transaction& transaction, const Key& key);
// Newest first.
StatusOr<std::vector<Key>> load_keys(sql::Transaction& transaction);

StatusOr<std::optional<Record>> find(sql::Transaction& transaction, const std::string& game_id);
void insert(sql::Transaction& transaction, const Record& record);
// Only the stage and the players' seeds ever change.
void update(sql::Transaction& transaction, Stage before, const Record& record);

std::map<Stage, std::int64_t> count(sql::Transaction& transaction);

}  // namespace arbiter::draw::store
