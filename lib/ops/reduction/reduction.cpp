#include <atidlas/templates/reduction.hpp>

#include "ops/descriptor.hpp"
#include "ops/gemv/templates.hpp"

// The kernels that reduce lines also reduce a whole array, as if it were one line.

namespace atidlas::ops {
namespace {

struct reduction_generator : reduction, special_case<reduction_generator, gemv_generator> {
  static constexpr std::string_view name = "reduction";

  static gemv::parameters in_full(parameters const& p) {
    return {p.vector_width, p.group_rows, p.group_cols, p.unroll, 0, p.split_depth, p.split_groups};
  }

  static std::vector<tuning_axis> search_space() {
    return {{"vector_width", {1, 2, 4}},       {"group_rows", {1, 4, 32, 64, 128, 256, 512}},
            {"group_cols", {1, 4, 8, 64}},     {"unroll", {1, 2, 4, 8}},
            {"split_depth", {0, 4096, 16384}}, {"split_groups", {1, 2, 4, 8, 16}}};
  }
};

struct reduction_cpu_generator : reduction_cpu,
                                 special_case<reduction_cpu_generator, gemv_cpu_generator> {
  static constexpr std::string_view name = "reduction_cpu";

  static gemv_cpu::parameters in_full(parameters const& p) {
    return {p.vector_width, p.vector_width, p.unroll,      p.streams,
            p.prefetch,     p.split_depth,  p.split_groups};
  }

  static std::vector<tuning_axis> search_space() {
    return {{"vector_width", {1, 4, 8, 16}},   {"unroll", {1, 4, 8, 16, 32}},
            {"streams", {1, 2, 4, 8}},         {"prefetch", {0, 64, 256, 512}},
            {"split_depth", {0, 4096, 65536}}, {"split_groups", {1, 2, 4}}};
  }
};

void write_dot_product(example& e) {
  const shape size{e.form().size.m, e.form().size.n};
  const view total = e.result({1, 1});
  const view x = e.input(size);
  const view y = e.input(size);
  e.assign(total, e.sums(e.apply(op::multiply, {e.leaf(x), e.leaf(y)}), ir::all_axes));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    return {after(total), before(transposed(x)) * before(y)};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  return {
      {.forms = {{{t.room, 1}}, {{t.room / 64, 1}}, {.size = {40, t.room / 256}, .offset = 4}}}};
}

}  // namespace

descriptor describe_reduction() {
  return {.name = "reduction",
          .serves = work::whole_reduction,
          .templates = {template_of<reduction_generator>(), template_of<reduction_cpu_generator>()},
          .fallback = given(
              reduction_cpu::parameters{.unroll = 16, .split_depth = 4096, .split_groups = 8}),
          .write_example = write_dot_product,
          .timed = timed,
          .verified = awkward_forms(1, slender_forms()),
          .selftests = {{.form = {.size = {193027, 1}}}}};
}

}  // namespace atidlas::ops
