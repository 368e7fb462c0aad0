#include <atidlas/templates/gemv.hpp>
#include <atidlas/templates/reduction.hpp>

#include "ops/checks.hpp"
#include "ops/reduction/reducer.hpp"
#include "ops/reduction/serial_pass.hpp"

namespace atidlas {
namespace {

gemv_cpu::parameters as_gemv(reduction_cpu::parameters const& p) {
  return {p.vector_width, p.vector_width, p.unroll,      p.streams,
          p.prefetch,     p.split_depth,  p.split_groups};
}

}  // namespace

std::vector<tuning_axis> gemv_cpu::search_space() {
  return {{"vector_width", {1, 4, 8, 16}}, {"block_lines", {16, 64, 256, 1024, 2048}},
          {"unroll", {1, 4, 8, 16, 32}},   {"streams", {1, 2, 4, 8}},
          {"prefetch", {0, 64, 256, 512}}, {"split_depth", {0, 4096, 65536}},
          {"split_groups", {1, 2, 4}}};
}

std::optional<std::string> gemv_cpu::why_invalid(parameters const& p) {
  using namespace templates;
  if (auto why = check_vector_width(p.vector_width)) return why;
  return first_of({check_positive({{"block_lines", p.block_lines},
                                   {"unroll", p.unroll},
                                   {"streams", p.streams},
                                   {"split_groups", p.split_groups}}),
                   check_at_most({"streams", p.streams}, 16),
                   check_multiple({"block_lines", p.block_lines}, {"vector_width", p.vector_width}),
                   check_at_most({"unroll", p.unroll}, 256),
                   check_at_most({"split_groups", p.split_groups}, 256)});
}

std::optional<std::string> gemv_cpu::why_invalid(parameters const& p, kernel_form const& form,
                                                 device_limits const& /*device*/) {
  // The accumulators of rows are on a thread's stack, whose size no driver tells.
  constexpr std::int64_t most_bytes = 128 << 10;
  ir::kernel const& k = kernel_of(form);
  std::int64_t bytes = 0;
  for (int pass = 0; pass < k.passes && k.reduces == ir::lines::rows; ++pass) {
    bytes += 3 * codegen::accumulator_bytes(k, pass, 1) * p.block_lines;
  }
  return templates::check_at_most({"the size of a work-item's accumulators", bytes}, most_bytes);
}

std::string gemv_cpu::source(parameters const& p, kernel_form const& form) {
  return templates::serial_pass_source(p, form, name);
}

launch_plan gemv_cpu::launches(parameters const& p, kernel_form const& form,
                               device_limits const& device) {
  return templates::serial_pass_launches(p, form, name, device);
}

std::vector<tuning_axis> reduction_cpu::search_space() {
  return {{"vector_width", {1, 4, 8, 16}},   {"unroll", {1, 4, 8, 16, 32}},
          {"streams", {1, 2, 4, 8}},         {"prefetch", {0, 64, 256, 512}},
          {"split_depth", {0, 4096, 65536}}, {"split_groups", {1, 2, 4}}};
}

std::optional<std::string> reduction_cpu::why_invalid(parameters const& p) {
  return gemv_cpu::why_invalid(as_gemv(p));
}

std::optional<std::string> reduction_cpu::why_invalid(parameters const& /*p*/,
                                                      kernel_form const& /*form*/,
                                                      device_limits const& /*device*/) {
  return std::nullopt;
}

std::string reduction_cpu::source(parameters const& p, kernel_form const& form) {
  return templates::serial_pass_source(as_gemv(p), form, name);
}

launch_plan reduction_cpu::launches(parameters const& p, kernel_form const& form,
                                    device_limits const& device) {
  return templates::serial_pass_launches(as_gemv(p), form, name, device);
}

}  // namespace atidlas
