// Small values to and from their protobuf forms.
#pragma once

#include <google/protobuf/timestamp.pb.h>

#include <optional>
#include <string_view>

#include "arbiter/api/v1/board.pb.h"
#include "libs/base/bytes.h"
#include "libs/base/colour.h"
#include "libs/base/id.h"
#include "libs/base/status.h"
#include "libs/base/time.h"
#include "libs/timecontrol/clock.h"

namespace arbiter::wire {

api::v1::Colour to_wire(std::optional<Colour> colour);
std::optional<Colour> from_wire(api::v1::Colour colour);

google::protobuf::Timestamp to_wire(Instant instant);
Instant from_wire(const google::protobuf::Timestamp& timestamp);

// As of the clock's `since`.
api::v1::Clocks to_wire(const timecontrol::Clock& clock);
timecontrol::Clock from_wire(const api::v1::Clocks& clocks, Instant since);

// Each error names the field.
StatusOr<Bytes32> hex_field(std::string_view name, std::string_view text);
StatusOr<Bytes32> bytes_field(std::string_view name, std::string_view raw);
StatusOr<GameId> game_id_field(std::string_view text);

}  // namespace arbiter::wire
