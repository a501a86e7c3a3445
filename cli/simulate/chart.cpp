#include "cli/simulate/chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace arbiter::simulate {
namespace {

// Each chart's cell, and the plotted area inside it.
constexpr double kWidth = 480;
constexpr double kHeight = 320;
constexpr double kLeft = 52;
constexpr double kRight = 460;
constexpr double kTop = 62;
constexpr double kBottom = 268;
constexpr double kHeading = 36;

// Of Okabe and Ito's palette, which colour-blind readers can tell apart.
constexpr std::array kInks{"#0072b2", "#e69f00", "#009e73", "#333333"};

std::string text(double x, double y, std::string_view anchor, std::string_view words, int size = 12) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" font-size="{}">{}</text>)"
                     "\n",
                     x, y, anchor, size, words);
}

std::string stroke(std::string_view points, std::string_view ink, int width, bool dashed = false) {
  return fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}"{}/>)"
                     "\n",
                     points, ink, width, dashed ? R"( stroke-dasharray="5 3")" : "");
}

std::string point(double x, double y) { return fmt::format("{:.1f},{:.1f} ", x, y); }

// From 0, in at most five round steps.
struct Scale {
  double step = 1;
  int steps = 1;

  explicit Scale(const Chart& chart) {
    double highest = 1;
    for (const Chart::Line& line : chart.lines) {
      for (const double value : line.values) highest = std::fmax(highest, value);
    }
    for (int i = 0; highest > 5 * step; ++i) step *= i % 3 == 1 ? 2.5 : 2;
    steps = static_cast<int>(std::ceil(highest / step));
  }

  double y(double value) const { return kBottom - (kBottom - kTop) * value / (step * steps); }
};

std::string draw(const Chart& chart) {
  const Scale scale(chart);
  const auto x = [&](std::size_t column) {
    return kLeft +
           (kRight - kLeft) * (static_cast<double>(column) + 0.5) / static_cast<double>(chart.columns.size());
  };
  std::string out = text(kLeft, 24, "start", chart.title, 14);
  for (int i = 0; i <= scale.steps; ++i) {
    const double y = scale.y(i * scale.step);
    out += stroke(point(kLeft, y) + point(kRight, y), i == 0 ? "#888888" : "#e2e2e2", 1);
    out += text(kLeft - 8, y + 4, "end", fmt::format("{:.0f}", i * scale.step));
  }
  for (std::size_t column = 0; column < chart.columns.size(); ++column)
    out += text(x(column), kBottom + 18, "middle", chart.columns[column]);
  out += text((kLeft + kRight) / 2, kBottom + 37, "middle", chart.axis);

  double key = kLeft;
  for (std::size_t i = 0; i < chart.lines.size(); ++i) {
    const Chart::Line& line = chart.lines[i];
    const std::string_view ink = kInks.at(i % kInks.size());
    std::string points;
    for (std::size_t column = 0; column < line.values.size(); ++column) {
      if (std::isfinite(line.values[column])) points += point(x(column), scale.y(line.values[column]));
    }
    out += stroke(points, ink, 2, line.dashed);
    out += stroke(point(key, 42) + point(key + 18, 42), ink, 2, line.dashed);
    out += text(key + 23, 46, "start", line.name);
    key += 38 + 6.5 * static_cast<double>(line.name.size());
  }
  return out;
}

}  // namespace

std::string draw_charts(const std::string& title, const std::vector<Chart>& charts) {
  std::string body = text(kWidth, 26, "middle", title, 16);
  double bottom = kHeading;
  for (std::size_t i = 0; i < charts.size(); ++i) {
    const bool left = i % 2 == 0;
    if (left) bottom += kHeight;
    body += fmt::format("<g transform=\"translate({},{})\">\n{}</g>\n", left ? 0 : kWidth, bottom - kHeight,
                        draw(charts[i]));
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="sans-serif" fill="#222222">)"
      "\n<title>{2}</title>\n"
      R"(<rect width="{0}" height="{1}" fill="#ffffff"/>)"
      "\n{3}</svg>\n",
      2 * kWidth, bottom, title, body);
}

}  // namespace arbiter::simulate
