#include "profiles/predictor.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace atidlas::profiles {
namespace {

constexpr std::size_t remembered_answers = 256;
/// A kernel that could not run on a shape counts as this many times slower than the best there.
constexpr double penalty = 100;

double dot(cost_terms const& a, cost_terms const& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// The non-negative weights that bring each of `rows` nearest to 1, by coordinate descent.
cost_terms fit(std::span<const cost_terms> rows) {
  constexpr std::size_t count = std::tuple_size_v<cost_terms>;
  std::array<cost_terms, count> gram{};
  cost_terms sums{};
  for (cost_terms const& row : rows) {
    for (std::size_t i = 0; i < count; ++i) {
      sums[i] += row[i];
      for (std::size_t j = 0; j < count; ++j) gram[i][j] += row[i] * row[j];
    }
  }
  cost_terms weights{};
  for (int round = 0; round < 300; ++round) {
    for (std::size_t i = 0; i < count; ++i) {
      if (gram[i][i] == 0) continue;
      weights[i] = std::max(weights[i] + (sums[i] - dot(gram[i], weights)) / gram[i][i], 0.0);
    }
  }
  return weights;
}

/// It is positive even for a kernel that never ran.
double log_of_fit(cost_terms const& weights, cost_terms const& terms) {
  return std::log(dot(weights, terms) + 1e-9);
}

/// In doublings of m, n, k and the batch.
std::array<double, 4> place_of(problem const& p) {
  const auto doublings = [](std::int64_t extent) {
    return std::log2(std::max(static_cast<double>(extent), 1.0));
  };
  const double m = doublings(p.size.m);
  const double n = doublings(p.size.n);
  return {m, n, doublings(p.size.k), doublings(p.elements) - m - n};
}

int differing_flags(problem const& a, problem const& b) {
  return static_cast<int>(std::ranges::count_if(
      problem_flags, [&](problem_flag const& f) { return a.*f.member != b.*f.member; }));
}

}  // namespace

predictor::predictor(measurements const& table, cost_function const& cost)
    : table_(&table), remembered_(remembered_answers) {
  for (measurements::row const& row : table.rows) places_.push_back(place_of(row.shape));
  for (std::size_t kernel = 0; kernel < table.kernels.size(); ++kernel) {
    std::vector<cost_terms> terms;
    std::vector<cost_terms> relative;  // So that each row's error counts as a share of its time.
    for (auto const& [shape, times] : table.rows) {
      relative.push_back(terms.emplace_back(cost(table.kernels[kernel].config, shape)));
      for (double& term : relative.back()) term /= times[kernel];
    }
    model& fitted = models_.emplace_back(model{fit(relative), {}});
    for (std::size_t row = 0; row < terms.size(); ++row) {
      auto const& times = table.rows[row].microseconds;
      const double time = std::min(times[kernel], penalty * std::ranges::min(times));
      fitted.misses.push_back(std::log(time) - log_of_fit(fitted.weights, terms[row]));
    }
  }
}

std::span<const predictor::prediction> predictor::rank(problem const& p,
                                                       cost_function const& cost) {
  std::uint64_t hash = 0;
  for (const std::int64_t extent :
       {p.size.m, p.size.n, p.size.k, p.elements, std::int64_t{p.transposed_a ? 1 : 0},
        std::int64_t{p.transposed_b ? 1 : 0}}) {
    hash = (hash ^ static_cast<std::uint64_t>(extent)) * 0x9e3779b97f4a7c15U;
  }
  answer& known = remembered_[(hash >> 40U) % remembered_.size()];
  if (known.question != p) known = predict(p, cost);
  return std::span(known.order).first(known.count);
}

predictor::answer predictor::predict(problem const& p, cost_function const& cost) const {
  const place here = place_of(p);
  const double reach = std::log2(table_->reach) + 1e-9;
  bool is_in_reach = table_->reach == 0;
  double total_weight = 0;
  std::array<double, measurements::most_kernels> times{};
  for (std::size_t row = 0; row < places_.size(); ++row) {
    const int differences = differing_flags(p, table_->rows[row].shape);
    double square = 3 * differences;
    bool is_near = differences == 0;
    for (std::size_t axis = 0; axis < here.size(); ++axis) {
      const double gap = std::abs(here[axis] - places_[row][axis]);
      square += gap * gap;
      is_near = is_near && gap <= reach;
    }
    is_in_reach = is_in_reach || is_near;
    const double weight = 1 / (square * std::sqrt(square) + 1e-12);
    total_weight += weight;
    for (std::size_t kernel = 0; kernel < models_.size(); ++kernel)
      times[kernel] += weight * models_[kernel].misses[row];
  }

  answer result{.question = p, .count = is_in_reach ? models_.size() : 0};
  const std::span order = std::span(result.order).first(result.count);
  for (std::uint8_t kernel = 0; prediction & each : order) {
    times[kernel] = times[kernel] / total_weight +
                    log_of_fit(models_[kernel].weights, cost(table_->kernels[kernel].config, p));
    each = {kernel, static_cast<float>(std::exp(times[kernel]))};
    ++kernel;
  }
  std::ranges::sort(order, {}, [&](prediction const& each) {
    return std::pair(times[each.kernel], each.kernel);
  });
  return result;
}

}  // namespace atidlas::profiles
