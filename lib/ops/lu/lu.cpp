#include "ops/lu/lu.hpp"

#include <cmath>

#include "ops/lu/templates.hpp"
#include "ops/shared/panel.hpp"

namespace atidlas::ops {
namespace {

void write_factorization(example& e) {
  const std::int64_t m = e.form().size.m;
  const view a = e.result({m, m});
  const view source = e.input({m, m});
  const view swaps = e.array(element_type::i64, {m, 1}, {contents::unset});
  const view order = e.array(element_type::i64, {m, 1}, {contents::unset});
  const value factors = apply(lu, {e.leaf(source)});
  e.assign(a, factors);
  e.assign(swaps, factors.result(1));
  e.assign(order, factors.result(2));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    const host_matrix original = before(source);
    const host_matrix rows = after(order);
    return {
        after(read_as(a, structure_kind::unit_lower)) * after(read_as(a, structure_kind::upper)),
        {m, m, [&](auto i, auto j) { return original(std::lround(rows(i).real()), j); }},
        /*is_rounded=*/true};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  // A panel that is taller than those timed may not stay in the cache at their width.
  return {
      {.forms = {{{t.cubic_side, t.cubic_side}}}, .max_m = t.cubic_side, .speaks_for_all = true}};
}

}  // namespace

descriptor describe_lu() {
  return {.name = "lu",
          .composites = {&lu, &lu_solve},
          .templates = {lu_panel_template(), lu_cpu_template()},
          .fallback = given(lu_panel_parameters{.block = 4}),
          .write_example = write_factorization,
          .works_in = is_full_float,
          .timed = timed,
          .verified = awkward_forms(1),
          .selftests = panel_selftests()};
}

}  // namespace atidlas::ops
