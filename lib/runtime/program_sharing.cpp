#include "runtime/program_sharing.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <utility>
#include <vector>

namespace atidlas::runtime {
namespace {

// What the products may lose: a share of their time, and for each a tenth of a launch's.
constexpr double tolerated_share = 0.01;
constexpr double tolerated_microseconds = 0.5;

/// Products that differ only in their sizes, with the configs that some of them would take.
class kindred {
 public:
  void add(std::size_t kernel, choice const& best) {
    members_.push_back({kernel, {}});
    if (std::ranges::count(options_, best.config, &choice::config) == 0) options_.push_back(best);
  }

  void share(std::span<const ir::kernel> kernels, std::span<choice> choices,
             config_lookup& finder) {
    if (options_.size() < 2) return;
    for (member& m : members_) m.microseconds = predict(kernels[m.kernel], finder);
    std::vector<std::size_t> kept(options_.size());
    std::iota(kept.begin(), kept.end(), 0);

    const double limit = (1 + tolerated_share) * total_with(kept) +
                         tolerated_microseconds * static_cast<double>(members_.size());
    while (kept.size() > 1) {
      std::vector<std::size_t> fewer = without_least_useful(kept);
      if (total_with(fewer) > limit) break;
      kept = std::move(fewer);
    }
    for (member const& m : members_) choices[m.kernel] = options_[m.best_of(kept)];
  }

 private:
  struct member {
    std::size_t kernel;
    std::vector<double> microseconds;  ///< With each option; infinite if that is not offered.

    std::size_t best_of(std::span<const std::size_t> kept) const {
      return std::ranges::min(kept, {}, [&](std::size_t option) { return microseconds[option]; });
    }
  };

  std::vector<double> predict(ir::kernel const& k, config_lookup& finder) const {
    std::vector<double> times(options_.size(), HUGE_VAL);
    finder.first(k, nullptr, [&](offer const& candidate) {
      const auto same = std::ranges::find(options_, candidate.config, &choice::config);
      if (same != options_.end() && candidate.microseconds > 0) {
        double& time = times[same - options_.begin()];
        time = std::min(time, candidate.microseconds);
      }
      return false;
    });
    return times;
  }

  double total_with(std::span<const std::size_t> kept) const {
    double total = 0;
    for (member const& m : members_) total += m.microseconds[m.best_of(kept)];
    return total;
  }

  std::vector<std::size_t> without_least_useful(std::vector<std::size_t> const& kept) const {
    std::vector subsets(kept.size(), kept);
    for (std::size_t i = 0; i < kept.size(); ++i) std::erase(subsets[i], kept[i]);
    return std::ranges::min(subsets, {}, [&](auto const& subset) { return total_with(subset); });
  }

  std::vector<member> members_;
  std::vector<choice> options_;
};

}  // namespace

void share_programs(std::span<const ir::kernel> kernels, std::span<choice> choices,
                    config_lookup& finder) {
  if (std::ranges::none_of(kernels, [](ir::kernel const& k) { return k.has_core(ir::op::update); }))
    return;
  // Kernels with one key and one config have one program.
  std::map<std::vector<std::uint32_t>, kindred> kinds;
  std::vector<std::uint32_t> key;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    if (!kernels[i].has_product() || choices[i].microseconds == 0) continue;
    key.clear();
    append_key(kernels[i], key);
    kinds[key].add(i, choices[i]);
  }
  for (auto& [words, each] : kinds) each.share(kernels, choices, finder);
}

}  // namespace atidlas::runtime
