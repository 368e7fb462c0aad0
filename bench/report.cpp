#include "report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

namespace bench {
namespace {

constexpr char const* row_format = "{:<37} {:<21} {:>11} {:>17}  {:<21} {:<9} {}\n";

char const* name_of(unit u) { return u == unit::flops ? "FLOP" : u == unit::bytes ? "B" : "call"; }

}  // namespace

std::string table_heading(ad::device const& on) {
  return fmt::format("{} ({})\n\n", on.name(), on.driver()) +
         fmt::format(row_format, "case", "contender", "time, us", "rate", "atidlas's rate / this",
                     "rms error", "result");
}

std::string table_rows(result const& r) {
  std::string text;
  for (timing const& t : r.timings) {
    const bool ours = &t == &r.timings.front();
    text += fmt::format(
        row_format, ours ? r.name : "", t.name, fmt::format("{:.2f}", t.seconds * 1e6),
        r.unit == unit::calls || r.unit == unit::first_calls
            ? ""
            : fmt::format("{:.1f} G{}/s", t.rate / 1e9, name_of(r.unit)),
        ours ? ""
             : fmt::format("{:.2f} ({:.2f}-{:.2f})", t.ratio.median, t.ratio.lower, t.ratio.upper),
        t.error.relative ? fmt::format("{:.2e}", *t.error.relative) : "",
        t.right() ? "right" : "WRONG");
  }
  return text;
}

std::string summary(std::span<const result> results) {
  std::map<std::string, std::vector<std::pair<double, std::string>>> by_peer;
  for (result const& r : results) {
    for (timing const& t : std::span(r.timings).subspan(1)) {
      by_peer[t.name].emplace_back(t.ratio.median, r.name);
    }
  }
  std::string text = "\n";
  for (auto const& [peer, ratios] : by_peer) {
    double logarithms = 0;
    for (auto const& [ratio, name] : ratios) logarithms += std::log(ratio);
    const auto [least, where] = std::ranges::min(ratios);
    text += fmt::format("against {}: geometric mean {:.3f} over {} shapes, minimum {:.3f} at {}\n",
                        peer, std::exp(logarithms / static_cast<double>(ratios.size())),
                        ratios.size(), least, where);
  }
  return text;
}

std::string to_json(ad::device const& on, std::span<const result> results) {
  using json = nlohmann::ordered_json;
  json cases = json::array();
  for (result const& r : results) {
    json contenders = json::array();
    for (timing const& t : r.timings) {
      contenders.push_back({{"name", t.name},
                            {"seconds", t.seconds},
                            {"rate", t.rate},
                            {"ratio", t.ratio.median},
                            {"ratio_quartiles", {t.ratio.lower, t.ratio.upper}},
                            {"right", t.right()}});
      if (t.error.relative) contenders.back()["relative_error"] = *t.error.relative;
    }
    cases.push_back({{"name", r.name}, {"unit", name_of(r.unit)}, {"contenders", contenders}});
  }
  return json{{"device", on.name()}, {"driver", on.driver()}, {"cases", cases}}.dump(2) + "\n";
}

}  // namespace bench
