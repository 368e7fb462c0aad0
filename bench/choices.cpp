// How well the library predicts: for each product of a list, the time of the best kernel that the
// tuner kept, divided by the time of the kernel that the library chooses.

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/context.hpp>
#include <atidlas/error.hpp>
#include <atidlas/matrix.hpp>
#include <atidlas/operators.hpp>
#include <atidlas/random.hpp>
#include <atidlas/statement.hpp>
#include <cstdio>
#include <iostream>
#include <numeric>
#include <optional>
#include <sstream>

#include "measure.hpp"
#include "profiles/lookup.hpp"
#include "runtime/profile_store.hpp"
#include "shapes.hpp"

namespace bench {
namespace {

namespace profiles = ad::profiles;
using kernel_list = std::vector<profiles::measurements::kernel>;

bool requires_reduction(profiles::condition const& c) {
  const auto* const flag = std::ranges::find(profiles::problem_flags, &profiles::problem::reduced,
                                             &profiles::problem_flag::member);
  return c.flags.at(flag - profiles::problem_flags.begin()) == true;
}

kernel_list kept_kernels(ad::device const& on) {
  for (profiles::entry const& e : ad::runtime::entries_in_force(on)) {
    if (e.kind == profiles::directive::measured && is_for(e, {"gemm", ad::element_type::f32}) &&
        std::ranges::none_of(e.conditions, requires_reduction)) {
      return e.measured->kernels;
    }
  }
  throw std::runtime_error("no <measured> is in force for float gemm; run atidlas tune first");
}

ad::matrix_view<float> random_operand(std::int64_t rows, std::int64_t cols, bool transposed) {
  ad::matrix<float> stored(transposed ? cols : rows, transposed ? rows : cols);
  stored = ad::random_uniform<float>(stored.rows(), stored.cols(), rows);
  return transposed ? ad::trans(stored) : stored(ad::all, ad::all);
}

/// Prints a row and returns its ratio, unless the product runs as gemv.
std::optional<double> compare(product_shape const& s, kernel_list const& kernels) {
  ad::context const& where = ad::default_context();
  const ad::matrix_view<float> c = ad::matrix<float>(s.size.m, s.size.n);
  const auto statement = ad::assign(c, random_operand(s.size.m, s.size.k, s.transposed_a) *
                                           random_operand(s.size.k, s.size.n, s.transposed_b));
  const std::string plan = ad::explain(statement);
  if (plan.find("\n1. gemm ") == std::string::npos) return std::nullopt;

  const auto run = [&](ad::detail::given_parameters const* given) {
    ad::detail::evaluate({{&target_of(statement), nodes_of(statement)}}, given);
  };
  const auto unchecked = [] { return 0.0; };
  std::vector<contender> all{{"chosen", 1, timed([&] { run(nullptr); }, where), unchecked}};
  for (int number = 0; auto const& kernel : kernels) {
    const ad::detail::given_parameters given{kernel.config.family->parameters_type,
                                             kernel.config.values};
    const bool is_chosen = plan.find("parameters: " + describe(kernel.config)) != std::string::npos;
    const std::string name = fmt::format("{}{}", is_chosen ? "*" : "", ++number);
    try {
      run(&given);
      all.push_back({name, 1, timed([=] { run(&given); }, where), unchecked});
    } catch (ad::error const& e) {
      std::cerr << name_of(s) << ": kernel " << name << ": " << e.what() << '\n';
    }
  }
  if (all.size() == 1) return std::nullopt;

  // The least of a dozen noisy ratios is biased downwards, and less so with many short rounds.
  const schedule turns{.rounds = 11, .seconds_per_batch = is_cpu(where.device()) ? 0.01 : 0.001};
  const result measured = measure({"", unit::calls, [&] { return all; }}, where.device(), turns);
  double ratio = std::numeric_limits<double>::infinity();
  std::string times;
  for (timing const& t : measured.timings) {
    if (&t != &measured.timings.front()) ratio = std::min(ratio, t.ratio.median);
    times += fmt::format("  {}: {:.1f}", t.name, t.seconds * 1e6);
  }
  fmt::print("{:<30} {:.3f}{}\n", name_of(s), ratio, times);
  std::fflush(stdout);
  return ratio;
}

void run(shape_selection const& selection) {
  const std::vector<product_shape> shapes = selection.read();
  const kernel_list kernels = kept_kernels(ad::default_context().device());
  for (int number = 0; auto const& kernel : kernels) {
    fmt::print("{:>2}: {}\n", ++number, describe(kernel.config));
  }
  fmt::print("\nThe best kernel's time over the chosen one's (*), and the times in us:\n");
  std::vector<double> ratios;
  for (product_shape const& s : shapes) {
    if (const auto ratio = compare(s, kernels)) ratios.push_back(*ratio);
  }
  if (ratios.empty()) throw std::runtime_error("none of the products runs as gemm");
  fmt::print("\nmean ratio {:.3f}, minimum {:.3f}, over {} shapes\n",
             std::reduce(ratios.begin(), ratios.end()) / static_cast<double>(ratios.size()),
             std::ranges::min(ratios), ratios.size());
}

shape_selection parse(std::vector<std::string> const& words) {
  if (words.size() == 1 && !words[0].starts_with('-')) return {words[0]};
  if (double most = 0;
      words.size() == 3 && words[1] == "--max-gflop" && std::istringstream(words[2]) >> most) {
    return {words[0], most};
  }
  throw std::runtime_error("usage: atidlas_choices FILE.csv [--max-gflop X]");
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bench::run(bench::parse({argv + 1, argv + argc}));
  return 0;
} catch (std::exception const& e) {
  std::cerr << "atidlas_choices: " << e.what() << '\n';
  return 1;
}
