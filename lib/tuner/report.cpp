#include <fmt/core.h>

#include <cmath>
#include <ostream>

#include "core/element_types.hpp"
#include "tuner/tune.hpp"

namespace atidlas {

double tuner::gain_of(std::span<const tuning_report::result> results) {
  double sum = 0;
  for (auto const& r : results) sum += std::log(r.seconds_before / r.seconds_after);
  return std::exp(sum / static_cast<double>(results.size()));
}

std::ostream& operator<<(std::ostream& out, tuning_report const& report) {
  if (!report.results.empty()) {
    out << fmt::format("{:<12} {:<5} {:<34} {:>12} {:>12} {:>7}\n", "operation", "type", "shape",
                       "before, us", "after, us", "gain");
  }
  for (auto const& [operation, type, shape, before, after] : report.results) {
    out << fmt::format("{:<12} {:<5} {:<34} {:>12.1f} {:>12.1f} {:>7.2f}\n", operation,
                       core::info(type).name, shape, before * 1e6, after * 1e6, before / after);
  }
  out << fmt::format(
      "{} candidates were tried: {} were refused, {} crashed, {} took too long and {} were wrong\n",
      report.tried, report.refused, report.crashed, report.timed_out, report.wrong);
  if (report.resumed > 0)
    out << fmt::format("{} more were tried by a run that was cut short\n", report.resumed);
  for (std::string const& note : report.notes) out << note << '\n';
  if (report.results.empty()) return out << "nothing was timed\n";
  return out << fmt::format("{:.2f} times as fast in the geometric mean; the profile is {}\n",
                            tuner::gain_of(report.results), report.file);
}

}  // namespace atidlas
