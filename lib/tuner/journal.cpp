#include "tuner/journal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>

// A line is a workload's index, the time or 0 for a rejection, a template's name, its values, and a
// full stop. It begins with the line break, so one that was torn does not spoil the next.

namespace atidlas::tuner {
namespace {

constexpr std::string_view last_line = "finished";

}  // namespace

journal::journal(std::filesystem::path file) : file_(std::move(file)) {
  const std::vector<ops::any_template const*> families = ops::all_templates();
  std::ifstream in(file_);
  for (std::string text; std::getline(in, text);) {
    was_finished_ = text == last_line;
    std::istringstream words(text);
    line l{};
    std::string name;
    std::string stop;
    words >> l.workload >> l.outcome.seconds >> name;
    for (int& value : l.outcome.config.values) words >> value;
    const auto family = std::ranges::find(families, name, &ops::any_template::name);
    if (!(words >> stop) || family == families.end()) continue;
    l.outcome.config.family = *family;
    if (l.outcome.seconds <= 0) l.outcome.seconds = std::numeric_limits<double>::infinity();
    if (!why_invalid(l.outcome.config)) earlier_.push_back(l);
  }
}

void journal::note(line const& l) const {
  auto const& [config, seconds] = l.outcome;
  std::ofstream(file_, std::ios::app)
      << fmt::format("\n{} {} {} {} .", l.workload, std::isfinite(seconds) ? seconds : 0,
                     config.family->name, fmt::join(config.values, " "));
}

void journal::finish() const { std::ofstream(file_, std::ios::app) << '\n' << last_line; }

}  // namespace atidlas::tuner
