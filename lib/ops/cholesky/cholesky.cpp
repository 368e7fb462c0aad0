#include "ops/cholesky/cholesky.hpp"

#include "ops/cholesky/templates.hpp"
#include "ops/shared/panel.hpp"

namespace atidlas::ops {
namespace {

void write_factorization(example& e) {
  const view a = e.result({e.form().size.m, e.form().size.m});
  const view source = e.dominant();
  e.assign(a, apply(cholesky, {e.leaf(source)}));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    const view l = read_as(a, structure_kind::lower);
    return {after(l) * after(conjugated(transposed(l))),
            before(read_as(read_as(source, structure_kind::lower), structure_kind::hermitian)),
            /*is_rounded=*/true};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  return {{.forms = {{{t.cubic_side, t.cubic_side}}}, .speaks_for_all = true}};
}

}  // namespace

descriptor describe_cholesky() {
  return {
      .name = "cholesky",
      .composites = {&cholesky},
      .templates = {cholesky_block_template(), cholesky_panel_template(), cholesky_cpu_template()},
      .fallback = given(cholesky_block_parameters{.block = 4}),
      .write_example = write_factorization,
      .works_in = is_full_float,
      .timed = timed,
      .verified = awkward_forms(1),
      .selftests = panel_selftests()};
}

}  // namespace atidlas::ops
