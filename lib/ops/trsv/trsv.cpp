#include "ops/descriptor.hpp"
#include "ops/trsm/templates.hpp"
#include "ops/trsv/templates.hpp"

namespace atidlas::ops {
namespace {

struct trsv_generator : trsv, special_case<trsv_generator, trsm_generator> {
  static constexpr std::string_view name = "trsv";

  static trsm::parameters in_full(parameters const& p) {
    return {.block = p.block,
            .lanes = p.lanes,
            .by_ticket = p.by_ticket,
            .chunk_rows = p.chunk_rows,
            .wave_blocks = p.wave_blocks};
  }

  static std::vector<tuning_axis> search_space() {
    return {{"block", {16, 32, 64}},
            {"lanes", {1, 2, 4, 8, 16}},
            {"chunk_rows", {128, 256, 512, 1024, 8192}},
            {"wave_blocks", {0, 1, 2, 4}}};
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& device) {
    return trsm_generator::takes_whole(in_full(p), form, device);
  }
};

std::vector<timed_set> timed(tuning_target const& t) {
  return {{.forms = {{{t.side, 1}}, {{t.side, 1}, true}, {{t.side / 8, 1}}}}};
}

}  // namespace

detail::definition const& trsv_kernels() {
  static auto const& kernels = detail::define({.name = "trsv", .takes_factors = true});
  return kernels;
}

descriptor describe_trsv() {
  return {.name = "trsv",
          .templates = {template_of<trsv_generator>(), trsv_cpu_template(), trsv_direct_template()},
          .fallback = given(trsv_cpu::parameters{.chunk_rows = 64}),
          .write_example = [](example& e) { write_solve(e, 1); },
          .works_in = is_full_float,
          .timed = timed,
          .verified = awkward_forms(2, {{.size = {1091, 1}, .offset = 2}}),
          .selftests = {{.form = {.size = {67, 1}}}}};
}

}  // namespace atidlas::ops
