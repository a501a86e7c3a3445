#include "libs/config/nearest.h"

#include <gtest/gtest.h>

namespace arbiter::config {
namespace {

std::string meant(std::string_view written) {
  return nearest(written, {"host", "port", "pools", "redis-fsync", "range-max", "range-step"});
}

TEST(Nearest, ForgivesAMissingAnExtraAWrongOrASwappedLetter) {
  EXPECT_EQ(meant("pool"), "pools");
  EXPECT_EQ(meant("range-steps"), "range-step");
  EXPECT_EQ(meant("RANGE_MAX"), "range-max");
  EXPECT_EQ(meant("prot"), "port");
}

TEST(Nearest, FindsANameFromAPartOfIt) { EXPECT_EQ(meant("fsync"), "redis-fsync"); }

TEST(Nearest, OfNoNamesIsEmpty) { EXPECT_EQ(nearest("port", {}), ""); }

}  // namespace
}  // namespace arbiter::config
