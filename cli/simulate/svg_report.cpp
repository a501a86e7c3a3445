#include <algorithm>

#include "cli/simulate/chart.h"
#include "cli/simulate/report.h"

namespace arbiter::simulate {
namespace {

Chart by_hours(std::string title) {
  Chart chart{std::move(title), "hours of the day"};
  for (std::size_t band = 0; band < kBands; ++band) chart.columns.push_back(band_name(band));
  return chart;
}

Chart waits(const Figures& figures) {
  Chart chart = by_hours("Seconds waited for a game, all pools");
  chart.lines = {{"median"}, {"p90"}, {"p99"}};
  for (const Waits& waits : figures.waits_by_band) {
    chart.lines[0].values.push_back(waits.seconds.median);
    chart.lines[1].values.push_back(waits.seconds.p90);
    chart.lines[2].values.push_back(waits.seconds.p99);
  }
  return chart;
}

Chart accuracy(const Figures& figures) {
  Chart chart{
      "Points between rating and true strength", "games played at stake 0", {}, {{"root mean square"}}};
  for (const Accuracy& after : figures.accuracy_by_games) {
    chart.columns.push_back(std::to_string(after.games));
    chart.lines[0].values.push_back(after.error);
  }
  return chart;
}

Chart timed_joins(const Figures& figures, std::size_t pool) {
  Chart chart = by_hours("% of timed joins that meet: " + pools().at(pool).terms.text());
  Chart::Line capped{"with the cap", std::vector<double>(kBands), true};
  for (const TimedJoinFigures& couples : figures.timed_joins) {
    if (couples.pool != pool) continue;
    Chart::Line& line = chart.lines.emplace_back(Chart::Line{std::string(couples.rank.name)});
    for (std::size_t band = 0; band < kBands; ++band) {
      const Meetings& meetings = couples.by_band.at(band);
      line.values.push_back(100 * share(meetings.without_cap, meetings.tries));
      capped.values[band] = std::max(capped.values[band], 100 * share(meetings.with_cap, meetings.tries));
    }
  }
  chart.lines.push_back(std::move(capped));
  return chart;
}

}  // namespace

std::string as_svg(const Figures& figures) {
  return draw_charts(
      fmt::format("{} simulated players, {} days, seed {}", figures.players, figures.days, figures.seed),
      {waits(figures), accuracy(figures), timed_joins(figures, 0), timed_joins(figures, kPools - 1)});
}

}  // namespace arbiter::simulate
