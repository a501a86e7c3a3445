#include "libs/wire/values.h"

#include "libs/base/reasons.h"
#include "libs/base/text.h"

namespace arbiter::wire {

api::v1::Colour to_wire(std::optional<Colour> colour) {
  if (!colour) return api::v1::COLOUR_UNSPECIFIED;
  return *colour == Colour::kWhite ? api::v1::COLOUR_WHITE : api::v1::COLOUR_BLACK;
}

std::optional<Colour> from_wire(api::v1::Colour colour) {
  if (colour == api::v1::COLOUR_WHITE) return Colour::kWhite;
  if (colour == api::v1::COLOUR_BLACK) return Colour::kBlack;
  return std::nullopt;
}

google::protobuf::Timestamp to_wire(Instant instant) {
  google::protobuf::Timestamp timestamp;
  timestamp.set_seconds(unix_millis(instant) / 1000);
  timestamp.set_nanos(static_cast<int>(unix_millis(instant) % 1000) * 1'000'000);
  return timestamp;
}

Instant from_wire(const google::protobuf::Timestamp& timestamp) {
  return from_unix_millis(timestamp.seconds() * 1000 + timestamp.nanos() / 1'000'000);
}

api::v1::Clocks to_wire(const timecontrol::Clock& clock) {
  api::v1::Clocks clocks;
  clocks.set_white_ms(static_cast<std::uint32_t>(clock.left[Colour::kWhite].count()));
  clocks.set_black_ms(static_cast<std::uint32_t>(clock.left[Colour::kBlack].count()));
  clocks.set_running(to_wire(clock.running));
  return clocks;
}

timecontrol::Clock from_wire(const api::v1::Clocks& clocks, Instant since) {
  return {{{Millis(clocks.white_ms()), Millis(clocks.black_ms())}}, from_wire(clocks.running()), since};
}

StatusOr<Bytes32> hex_field(std::string_view name, std::string_view text) {
  if (const auto value = Bytes32::from_hex(text)) return *value;
  if (text.empty()) return reason::kBadRequest("{} is missing", name);
  return reason::kBadRequest("{} must be 64 lower-case hex digits", name);
}

StatusOr<Bytes32> bytes_field(std::string_view name, std::string_view raw) {
  if (const auto value = Bytes32::from_raw(raw)) return *value;
  return reason::kBadRequest("{} must be 32 bytes, not {}", name, raw.size());
}

StatusOr<GameId> game_id_field(std::string_view text) {
  if (text.size() == 16 && from_hex(text)) return GameId(std::string(text));
  return reason::kBadRequest("game_id must be 16 lower-case hex digits, not {}", excerpt(text));
}

}  // namespace arbiter::wire
