#include "ops/descriptor.hpp"
#include "ops/pairwise/tiled.hpp"

// A reduction over a broadcast of two operands, such as the distances between all pairs of points,
// or a product of integers. The planner finds it among the reductions of rows.

namespace atidlas::ops {
namespace {

/// A * B, as the sums of a cube of terms.
void write_product(example& e) {
  example_form const& form = e.form();
  const auto [m, n, k] = form.size;
  const view c = e.result({m, n});
  const view a = e.input({m, k}, form.transposed_a);
  const view b = e.input({k, n}, form.transposed_b);
  // Its rows, or its columns, become the matrices of a batch.
  const auto as_batch = [&](view const& v, core::axis_order const& order) {
    return e.statements().array(v, core::permuted(core::window_of(v), order));
  };
  const value terms = e.apply(op::multiply, {e.leaf(a), as_batch(b, {0, 1, 2, 3, 4, 7, 5, 6})});
  e.statements().assign(as_batch(c, {0, 1, 2, 3, 4, 7, 6, 5}), e.sums(terms));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    return {after(c), before(a) * before(b)};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  const std::int64_t side = t.on_cpu ? 256 : 1024;
  return {{.forms = {{{side, side, side}},
                     {{2 * side, 2 * side, 32}, true},
                     {{side / 4, side / 4, side / 4}},
                     {{16, t.room / 256, 32}, true},
                     {{32, 32, t.room / 256}, true}}}};
}

}  // namespace

descriptor describe_pairwise() {
  return {.name = "pairwise",
          .serves = work::pairwise_reduction,
          .templates = {pairwise_template()},
          .write_example = write_product,
          .works_in =
              [](element_type type) {
                return detail::computed_in(type) == type && type != element_type::boolean;
              },
          .timed = timed,
          .verified = {{.size = {67, 35, 131}, .offset = 1},
                       {.size = {67, 35, 131}, .transposed_a = true, .transposed_b = true},
                       {.size = {19, 13, 4500}, .offset = 2}},
          .selftests = {{.form = {.size = {67, 43, 31}}, .types = {element_type::f32}}}};
}

}  // namespace atidlas::ops
