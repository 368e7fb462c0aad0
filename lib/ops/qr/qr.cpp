#include "ops/qr/qr.hpp"

#include <algorithm>

#include "ops/qr/templates.hpp"
#include "ops/shared/panel.hpp"

namespace atidlas::ops {
namespace {

void write_factorization(example& e) {
  const std::int64_t m = e.form().size.m;
  const std::int64_t n = std::min(m, e.form().size.n);
  const view q = e.result({m, n});
  const view r = e.result({n, n});
  const view a = e.input({m, n});
  const value factors = apply(qr, {e.leaf(a)});
  e.assign(q, factors);
  e.assign(r, factors.result(1));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    return {after(q) * after(read_as(r, structure_kind::upper)), before(a), /*is_rounded=*/true};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  return {
      {.forms = {{{t.cubic_side, t.cubic_side}}}, .max_m = t.cubic_side, .speaks_for_all = true}};
}

}  // namespace

descriptor describe_qr() {
  return {.name = "qr",
          .composites = {&qr},
          .templates = {qr_cpu_template(), qr_panel_template()},
          .write_example = write_factorization,
          .works_in = is_full_float,
          .timed = timed,
          .verified = awkward_forms(1),
          .selftests = panel_selftests()};
}

}  // namespace atidlas::ops
