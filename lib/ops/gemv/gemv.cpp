#include <algorithm>

#include "ops/descriptor.hpp"
#include "ops/gemv/templates.hpp"

namespace atidlas::ops {
namespace {

/// A * x or, fused, the softmax of each row.
void write_product(example& e) {
  example_form const& form = e.form();
  const shape size{form.size.m, form.size.n};
  const view y = form.is_fused ? e.result(size, form.transposed_a) : e.result({size.rows, 1});
  const view a = e.input(size, form.transposed_a);
  const value matrix = e.leaf(a);
  if (form.is_fused) {
    const value powers =
        e.apply(op::exp, {e.apply(op::subtract, {matrix, reduce(op::max, matrix, ir::last_axis)})});
    return e.assign(y, e.apply(op::divide, {powers, e.sums(powers)}));
  }
  const view x = e.input({size.cols, 1});
  e.assign(y, e.sums(e.apply(op::multiply, {matrix, e.leaf(transposed(x))})));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    return {after(y), before(a) * before(x)};
  });
}

timed_set matrices(tuning_target const& t, bool fused) {
  timed_set set{.forms = {},
                .flags = {{"revisited", fused}, {"structured", false}, {"generated", false}}};
  for (const shape size : {shape{t.side, t.side},
                           {t.side / 4, t.side / 4},
                           {t.room / 64, 64},
                           {64, t.room / 64},
                           {t.room / 1024, 512},
                           {512, 512}}) {
    for (const bool transposed : {false, true})
      set.forms.push_back({{size.rows, size.cols}, transposed, false, fused});
  }
  // The best number of work-items for a line that stays in registers follows its length closely.
  for (std::int64_t length = 16; fused && length <= 4096; length *= 16)
    set.forms.push_back({{t.room / 4 / length, length}, true, false, true});
  return set;
}

std::vector<timed_set> timed(tuning_target const& t) {
  if (t.type != element_type::f32) return {matrices(t, false)};
  return {matrices(t, false), matrices(t, true)};
}

/// A product with one column is a gemv, and one with one row the gemv of a transpose.
std::optional<example_form> timed_for(example_form const& product) {
  const auto [m, n, k] = product.size;
  if (std::min(m, n) > 1) return std::nullopt;
  return example_form{{std::max(m, n), k}, n == 1 ? product.transposed_a : !product.transposed_b};
}

}  // namespace

descriptor describe_gemv() {
  return {
      .name = "gemv",
      .serves = work::line_reduction,
      .templates = {template_of<gemv_generator>(), template_of<gemv_cpu_generator>()},
      .fallback = given(gemv_cpu::parameters{.unroll = 16, .split_depth = 4096, .split_groups = 8}),
      .write_example = write_product,
      .timed = timed,
      .timed_for = timed_for,
      .verified = awkward_forms(2, slender_forms()),
      .selftests = {{.form = {.size = {67, 131}}}}};
}

}  // namespace atidlas::ops
