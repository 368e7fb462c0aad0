#include "ops/gemm_gemm/gemm_gemm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ops/descriptor.hpp"
#include "ops/gemm_gemm/shared_parts.hpp"
#include "ops/gemm_gemm/templates.hpp"

namespace atidlas::ops {
namespace {

host_matrix softmax_of_rows(host_matrix const& scores) {
  std::vector<double> largest(scores.rows(), -HUGE_VAL);
  std::vector<double> sums(scores.rows());
  for (std::int64_t i = 0; i < scores.rows(); ++i) {
    for (std::int64_t j = 0; j < scores.cols(); ++j)
      largest[i] = std::max(largest[i], scores(i, j).real());
    for (std::int64_t j = 0; j < scores.cols(); ++j)
      sums[i] += std::exp(scores(i, j).real() - largest[i]);
  }
  return {scores.rows(), scores.cols(),
          [&](auto i, auto j) { return std::exp(scores(i, j).real() - largest[i]) / sums[i]; }};
}

/// Q and V are equally wide. The middle is the product's magnitude or, if fused, its softmax.
void write_example(example& e) {
  example_form const& form = e.form();
  const auto [m, wanted, keys] = form.size;
  const std::int64_t n = std::min(wanted, widest_beside_a_middle);
  const view result = e.result({m, n, form.batches}, form.transposed_a);
  const view q = e.input({m, n, form.batches}, form.transposed_a);
  const view k = e.input({n, keys, form.batches}, !form.transposed_b);
  const view v = e.input({keys, n, form.batches}, form.transposed_b);
  const value scores = matmul(e.leaf(q), e.leaf(k));
  const auto softmax = [&] {
    const value powers = e.apply(op::exp, {scores - reduce(op::max, scores, ir::last_axis)});
    return e.apply(op::divide, {powers, e.sums(powers)});
  };
  e.assign(result, matmul(form.is_fused ? softmax() : e.apply(op::abs, {scores}), e.leaf(v)));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    const host_matrix sums = before(q) * before(k);
    const host_matrix sizes(m, keys, [&](auto i, auto j) { return std::abs(sums(i, j)); });
    return {after(result), (form.is_fused ? softmax_of_rows(sums) : sizes) * before(v),
            form.is_fused};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  const std::int64_t length = t.on_cpu ? 512 : 2048;
  const auto form = [](problem_size size, std::int64_t heads) {
    return example_form{size, true, true, /*is_fused=*/true, /*offset=*/0, heads};
  };
  return {
      {.forms = {form({length, 64, length}, 8), form({length, 32, length}, 8),
                 form({4 * length, 4, 4 * length}, 1), form({length / 8, 64, length / 8}, 64)}}};
}

}  // namespace

detail::definition const& gemm_gemm_of(gemm_gemm_variant kind) {
  return detail::define(
      {.name = "gemm_gemm",
       .takes_factors = true,
       .fused_operands = 1,
       .has_middle = true,
       .variant = (kind.has_softmax ? 1 : 0) + (kind.has_narrow_weights ? 2 : 0)});
}

std::string describe_middle(ir::kernel const& k) {
  const shared_parts parts(kernel_form(k), 1);
  return fmt::format(
      "computes its factor{}{}{}",
      parts.has_product() ? fmt::format(" from a product of depth {}", parts.depth()) : "",
      parts.variant().has_softmax ? " with a softmax" : "",
      parts.skips() ? ", skips the blocks that are masked" : "");
}

descriptor describe_gemm_gemm() {
  using enum element_type;
  return {.name = "gemm_gemm",
          .serves = work::two_products,
          .templates = {gemm_gemm_template(), gemm_gemm_cpu_template(), gemm_gemm_wgmma_template()},
          .strategies = {"unfused"},
          .write_example = write_example,
          .works_in = [](element_type type) { return type == f32 || type == f64; },
          .timed = timed,
          .verified = {{.size = {67, 35, 131}, .offset = 1},
                       {.size = {67, 35, 131}, .transposed_a = true, .is_fused = true},
                       {.size = {3, 5, 4500}, .transposed_b = true, .is_fused = true}},
          .selftests = {{.form = {.size = {331, 19, 277}, .is_fused = true}, .types = {f32}}}};
}

}  // namespace atidlas::ops
