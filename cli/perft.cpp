// `arbiter perft`: counts the move sequences from a position.
#include "libs/chess/perft.h"

#include "cli/command.h"
#include "libs/base/reasons.h"
#include "libs/variants/variant.h"

namespace arbiter::cli {
namespace {

class Perft final : public Command {
 public:
  void declare(config::Table& table) override {
    table.text("variant", "NAME", "The rules to count by", variant_);
    table.add({.name = "fen",
               .value_name = "FEN",
               .help = "The position to count from",
               .default_text = "the first position",
               .set = [this](std::string_view fen) {
                 // To a variant it would mean the first position, and hide a script's unset variable.
                 if (fen.empty()) return reason::kBadFen("the FEN is empty");
                 fen_ = fen;
                 return OkStatus();
               }});
    config::Option& depth = table.number("depth", "Plies in each sequence", depth_, 0, chess::kMaxPerftDepth);
    depth.required = true;
    depth.default_text.clear();
  }

  Status run() override {
    TRY(const variants::Variant* variant, variants::find_variant(variant_));
    TRY(const std::uint64_t count, variant->perft(fen_, depth_));
    fmt::print("{}\n", count);
    return OkStatus();
  }

 private:
  std::string variant_ = "standard";
  std::string fen_;
  int depth_ = 0;
};

}  // namespace

std::unique_ptr<Command> perft_command() { return std::make_unique<Perft>(); }

}  // namespace arbiter::cli
