// A process's Prometheus metrics. Label values come from fixed sets, never from a caller's text.
#pragma once

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace arbiter::telemetry {

using Labels = std::map<std::string, std::string>;

struct Metric {
  const char* name;
  const char* help;
};

// Asking again with the same name and labels gives the same series.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  prometheus::Counter& counter(Metric metric, const Labels& labels = {});
  prometheus::Gauge& gauge(Metric metric, const Labels& labels = {});
  prometheus::Histogram& histogram(Metric metric, const std::vector<double>& bounds,
                                   const Labels& labels = {});

  // In the text exposition format.
  std::string render() const;

 private:
  std::unique_ptr<prometheus::Registry> registry_;
};

}  // namespace arbiter::telemetry
