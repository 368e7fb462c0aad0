// How the planner's time grows with a statement: for trees of several kinds and sizes, the
// microseconds that it spends on each node. Nothing is compiled or launched.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atidlas/context.hpp>
#include <atidlas/error.hpp>
#include <deque>
#include <iostream>

#include "benchmark.hpp"
#include "frontend/recording.hpp"
#include "planner/planner.hpp"

namespace bench {
namespace {

namespace ir = ad::ir;
using ir::op;

constexpr ad::shape square{16, 16};
constexpr std::size_t most_nodes = 1 << 17;

/// A tree in postfix: an array, and then `step` again and again.
struct kind {
  std::string_view name;
  std::vector<op> step;
};

/// Its arrays are all different, and have no memory.
class tree {
 public:
  tree(kind const& of, std::size_t nodes) : target_(new_array()) {
    append(op::array);
    while (nodes_.size() + of.step.size() <= nodes) {
      for (const op code : of.step) append(code);
    }
  }

  void record(ir::graph& into) const {
    ad::detail::record(into, target_, nodes_, /*has_double=*/true);
  }

 private:
  ad::core::view new_array() {
    auto v = ad::core::dense_view(ad::element_type::f32, square, ad::layout::column_major);
    v.memory = reinterpret_cast<cl_mem>(&identities_.emplace_back());  // NOLINT(*-reinterpret-cast)
    return v;
  }

  void append(op code) {
    nodes_.push_back(
        code == op::array
            ? ad::detail::node{.code = code,
                               .size = square,
                               .array = &arrays_.emplace_back(new_array())}
            : ad::detail::node{.code = code, .type = ad::element_type::f32, .size = square});
  }

  std::deque<int> identities_;
  std::deque<ad::core::view> arrays_;
  ad::core::view target_;
  std::vector<ad::detail::node> nodes_;
};

double least_seconds(std::function<void()> const& call) {
  const timer time = timed(call);
  std::array<double, 5> times{};
  std::ranges::generate(times, [&] { return time(1); });
  return std::ranges::min(times);
}

void run() {
  const auto never = [](auto const&...) { return false; };
  ad::planning::planner planner(ad::default_context().device(), {never, never, never});
  ir::graph statement;
  const auto plan = [&](tree const& t) {
    statement.clear();
    t.record(statement);
    planner.plan(statement);
  };
  const std::array sizes{most_nodes >> 8, most_nodes >> 4, most_nodes};
  const std::array<kind, 4> kinds{
      {{"tanh(tanh(...))", {op::tanh}},
       {"A + B + ...", {op::array, op::add}},
       {"A*B*...", {op::array, op::product}},
       {"A*B + C*D + ...", {op::array, op::array, op::product, op::add}}}};

  fmt::print("{:<18}", "nodes");
  for (const std::size_t nodes : sizes) fmt::print("{:>9}", nodes);
  for (kind const& of : kinds) {
    fmt::print("\n{:<18}", of.name);
    for (const std::size_t nodes : sizes) {
      const tree t(of, nodes);
      fmt::print("{:>9.2f}", 1e6 * least_seconds([&] { plan(t); }) / static_cast<double>(nodes));
    }
  }
  const tree too_long(kinds[1], 2 * most_nodes);
  bool was_refused = false;
  const double seconds = least_seconds([&] {
    try {
      plan(too_long);
    } catch (ad::error const&) {
      was_refused = true;
    }
  });
  fmt::print("\nA tree of twice the limit is {} in {:.0f} us.\n",
             was_refused ? "refused" : "planned", 1e6 * seconds);
}

}  // namespace
}  // namespace bench

int main() try { bench::run(); } catch (std::exception const& e) {
  std::cerr << "atidlas_planning: " << e.what() << '\n';
  return 1;
}
