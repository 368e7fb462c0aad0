#include "tuner/sampler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <cmath>
#include <cstdlib>

namespace atidlas::tuner {
namespace {

using ops::kernel_config;

/// With fewer trials than this, there is little to stay near and nothing to learn from.
constexpr std::size_t enough_trials = 12;

bool is_worth_trying(kernel_config const& r, std::span<const trial> history) {
  return std::ranges::count(history, r, &trial::config) == 0 && !why_invalid(r);
}

/// The logarithm of how much likelier its values are in the fastest fifth than in the rest.
double promise(kernel_config const& r, std::span<const trial> history) {
  if (history.size() < enough_trials) return 0;
  const auto frequency = [&](std::span<const trial> trials, std::size_t parameter) {
    const auto count = std::ranges::count_if(trials, [&](trial const& t) {
      return t.config.family == r.family && t.config.values[parameter] == r.values[parameter];
    });
    return (static_cast<double>(count) + 1) / (static_cast<double>(trials.size()) + 4);
  };
  const std::size_t fast = history.size() / 5;
  double total = 0;
  for (std::size_t parameter = 0; parameter < r.family->parameters.size(); ++parameter) {
    total += std::log(frequency(history.first(fast), parameter) /
                      frequency(history.subspan(fast), parameter));
  }
  return total;
}

}  // namespace

int sampler::axis::moved(int value, int steps) const {
  const auto nearest =
      std::ranges::min_element(values, {}, [&](int v) { return std::abs(v - value); });
  return values[std::clamp<std::ptrdiff_t>(nearest - values.begin() + steps, 0,
                                           std::ssize(values) - 1)];
}

sampler::sampler(std::string_view operation, device_kind kind, unsigned seed) : random_(seed) {
  for (auto const* const family : ops::all_templates()) {
    if (family->operation != operation) continue;
    space& s = spaces_.emplace_back(space{family, {}});
    for (auto& [name, values] : family->search_space()) {
      const auto found = std::ranges::find(family->parameters, name, &detail::parameter_info::name);
      if (found == family->parameters.end() || values.empty()) {
        throw profile_error(fmt::format(
            "the sampler space of {} has an axis \"{}\", which is empty or not a parameter",
            family->name, name));
      }
      s.axes.push_back(
          {static_cast<std::size_t>(found - family->parameters.begin()), std::move(values)});
    }
  }
  const auto is_elsewhere = [&](space const& s) {
    return s.family->name.ends_with("_cpu") != (kind == device_kind::cpu);
  };
  if (!std::ranges::all_of(spaces_, is_elsewhere)) std::erase_if(spaces_, is_elsewhere);
}

sampler::space const* sampler::space_of(kernel_config const& r) const {
  const auto found = std::ranges::find(spaces_, r.family, &space::family);
  return found == spaces_.end() ? nullptr : &*found;
}

std::optional<kernel_config> sampler::transplanted(kernel_config const& foreign) const {
  space const* const s = space_of(foreign);
  if (s == nullptr) return std::nullopt;
  kernel_config r{foreign.family, foreign.family->defaults};
  for (axis const& a : s->axes) r.values[a.parameter] = foreign.values[a.parameter];
  if (why_invalid(r)) return std::nullopt;
  return r;
}

kernel_config sampler::anywhere(std::span<const kernel_config> parents) {
  space const& s = spaces_[below(spaces_.size())];
  const auto best = std::ranges::find(parents, s.family, &kernel_config::family);
  kernel_config r = best == parents.end() ? kernel_config{s.family, s.family->defaults} : *best;
  for (axis const& a : s.axes) r.values[a.parameter] = a.values[below(a.values.size())];
  return r;
}

kernel_config sampler::near(std::span<const kernel_config> parents) {
  const auto parent = [&] {
    return parents[std::geometric_distribution<std::size_t>(0.3)(random_) % parents.size()];
  };
  kernel_config r = parent();
  std::vector<axis> const& axes = space_of(r)->axes;
  if (const kernel_config other = parent(); other.family == r.family && happens(0.25)) {
    for (axis const& a : axes) {
      if (happens(0.5)) r.values[a.parameter] = other.values[a.parameter];
    }
  }
  for (bool more = !axes.empty(); more; more = happens(0.6)) {
    axis const& a = axes[below(axes.size())];
    int& value = r.values[a.parameter];
    value = happens(0.7) ? a.moved(value, happens(0.5) ? 1 : -1) : a.values[below(a.values.size())];
  }
  return r;
}

/// With one parameter changed to any value, or failing that with two moved a step each.
std::optional<kernel_config> sampler::beside(kernel_config const& leader,
                                             std::span<const trial> history) {
  std::vector<axis> const& axes = space_of(leader)->axes;
  std::array<std::vector<kernel_config>, 2> rings;
  for (auto a = axes.begin(); a != axes.end(); ++a) {
    for (const int value : a->values) rings[0].emplace_back(leader).values[a->parameter] = value;
    for (auto b = axes.begin(); b != a; ++b) {
      for (auto const& [along_a, along_b] : {std::pair{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        auto& values = rings[1].emplace_back(leader).values;
        values[a->parameter] = a->moved(values[a->parameter], along_a);
        values[b->parameter] = b->moved(values[b->parameter], along_b);
      }
    }
  }
  for (std::vector<kernel_config>& ring : rings) {
    std::ranges::shuffle(ring, random_);
    const auto found = std::ranges::find_if(
        ring, [&](kernel_config const& r) { return is_worth_trying(r, history); });
    if (found != ring.end()) return *found;
  }
  return std::nullopt;
}

std::optional<kernel_config> sampler::propose(std::span<const trial> history) {
  constexpr int guesses = 3;
  constexpr int attempts = 2000;
  std::vector<kernel_config> parents;
  for (auto const& [tried, seconds] : history) {
    if (std::isfinite(seconds) && space_of(tried) != nullptr) parents.push_back(tried);
  }
  if (parents.size() >= enough_trials && happens(0.5)) {
    if (const auto neighbour = beside(parents.front(), history)) return neighbour;
  }
  const bool roams = parents.empty() || happens(parents.size() < enough_trials ? 0.4 : 0.1);
  std::optional<kernel_config> best;
  for (int attempt = 0, found = 0; attempt < attempts && found < guesses; ++attempt) {
    const kernel_config guess = roams || attempt > attempts / 2 ? anywhere(parents) : near(parents);
    if (!is_worth_trying(guess, history)) continue;
    if (!best || promise(guess, history) > promise(*best, history)) best = guess;
    ++found;
  }
  return best;
}

}  // namespace atidlas::tuner
