// Line charts, as SVG.
#pragma once

#include <string>
#include <vector>

namespace arbiter::simulate {

// No text here may hold a character that XML reserves.
struct Chart {
  struct Line {
    std::string name;
    std::vector<double> values;  // one for each column; NaN leaves a point out
    bool dashed = false;
  };

  std::string title;
  std::string axis;  // what the columns are
  std::vector<std::string> columns;
  std::vector<Line> lines;
};

// A picture with two charts in each row.
std::string draw_charts(const std::string& title, const std::vector<Chart>& charts);

}  // namespace arbiter::simulate
