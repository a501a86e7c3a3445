#include "libs/telemetry/metrics.h"

#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace arbiter::telemetry {

Metrics::Metrics() : registry_(std::make_unique<prometheus::Registry>()) {}

Metrics::~Metrics() = default;

prometheus::Counter& Metrics::counter(Metric metric, const Labels& labels) {
  return prometheus::BuildCounter().Name(metric.name).Help(metric.help).Register(*registry_).Add(labels);
}

prometheus::Gauge& Metrics::gauge(Metric metric, const Labels& labels) {
  return prometheus::BuildGauge().Name(metric.name).Help(metric.help).Register(*registry_).Add(labels);
}

prometheus::Histogram& Metrics::histogram(Metric metric, const std::vector<double>& bounds,
                                          const Labels& labels) {
  auto& family = prometheus::BuildHistogram().Name(metric.name).Help(metric.help).Register(*registry_);
  return family.Add(labels, bounds);
}

std::string Metrics::render() const { return prometheus::TextSerializer().Serialize(registry_->Collect()); }

}  // namespace arbiter::telemetry
