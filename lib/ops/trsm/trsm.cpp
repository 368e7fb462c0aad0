#include <algorithm>

#include "ops/descriptor.hpp"
#include "ops/trsm/templates.hpp"
#include "ops/trsm/trsm.hpp"

namespace atidlas::ops {
namespace {

std::vector<timed_set> timed(tuning_target const& t) {
  const std::int64_t side = t.cubic_side;
  return {{.forms = {{{side, side}},
                     {{side, 64}},
                     {{side, side}, true, true},
                     {{side, 8}},
                     {{side, side / 8}},
                     {{128, side}, false, true},
                     {.size = {64, 64}, .batches = side / 4}}}};
}

}  // namespace

void write_solve(example& e, std::int64_t cols) {
  example_form const& form = e.form();
  const view x = e.input({form.size.m, cols, form.batches}, form.transposed_b);
  const view triangle =
      read_as(e.dominant(), form.transposed_a ? structure_kind::upper : structure_kind::lower);
  e.assign(x, apply(triangular_solve, {e.leaf(triangle), e.leaf(x)}));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    return {before(triangle) * after(x), before(x), /*is_rounded=*/true};
  });
}

descriptor describe_trsm() {
  return {
      .name = "trsm",
      .templates = {template_of<trsm_generator>(), trsm_cpu_template(), trsm_mma_template(),
                    trsm_direct_template()},
      .fallback = given(trsm_cpu::parameters{.tile_rows = 4, .workers = 1024, .chunk_rows = 64}),
      // With one right-hand side it would be another operation.
      .write_example =
          [](example& e) { write_solve(e, std::max<std::int64_t>(e.form().size.n, 2)); },
      .works_in = is_full_float,
      .timed = timed,
      .verified = awkward_forms(2, {{.size = {1091, 19}, .offset = 2}}),
      .selftests = {{.form = {.size = {67, 43}}}}};
}

}  // namespace atidlas::ops
