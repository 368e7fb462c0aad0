#include <fmt/core.h>

#include <atidlas/error.hpp>
#include <utility>
#include <vector>

#include "codegen/evaluation.hpp"
#include "codegen/helpers.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/descriptor.hpp"
#include "ops/scan/templates.hpp"
#include "ops/shared/identities.hpp"
#include "ops/shared/operands.hpp"

namespace atidlas::ops {
namespace {

op operator_of(kernel_form const& form) { return static_cast<op>(variant_of(form)); }

/// A part of a product may leave the range though no product from the start does. So the exponent
/// is kept apart.
bool has_wide_range(kernel_form const& form) {
  return operator_of(form) == op::multiply && core::is_floating(form.type()) &&
         !core::is_complex(form.type());
}

constexpr std::string_view plain_state = R"(
  typedef $T state_t;
  #define identity ((state_t){$identity})
  #define no_error $zero
  #define lift(x) (x)
  #define finish(s) (s)
  $inlined state_t merge(const state_t a, const state_t b) { return $merged; })";

constexpr std::string_view wide_state = R"(
  typedef struct { $T fraction; int power; } state_t;
  #define identity ((state_t){1, 0})
  #define no_error identity
  $inlined state_t lift(const $T x) {
    state_t s = {x, 0};
    int power = 0;
    if (fabs(x) < 0x1p-60f || fabs(x) > 0x1p60f) s.fraction = frexp(x, &power);
    s.power = power;
    return s;
  }
  $inlined $T finish(const state_t s) {
    if (s.power < -$vanishes) return s.fraction * 0;
    return s.power == 0 ? s.fraction : ldexp(s.fraction, min(s.power, 4096));
  }
  $inlined state_t merge(const state_t a, const state_t b) {
    state_t s = lift(a.fraction * b.fraction);
    s.power = clamp(s.power + a.power + b.power, -(1 << 29), 1 << 29);
    return s;
  })";

ir::result_types result_type(element_type computed, std::span<const core::per_axis> operands,
                             ir::attributes const& given) {
  const auto code = static_cast<op>(given.mode);
  if (identity_of(code, computed).empty() || ir::pattern_for(code, computed).empty()) {
    throw error(fmt::format("cannot accumulate {} values with {}", core::info(computed).name,
                            ir::info(code).name));
  }
  return {{detail::arithmetic_in(computed), operands[0]}};
}

void decompose(ir::composer& out, std::span<const view> results, std::span<const view> operands,
               ir::attributes const& given) {
  out.call(detail::define(
               {.name = "scan", .fused_operands = 1, .may_reduce = true, .variant = given.mode}),
           results[0], operands);
}

/// Each element is merged with all before it along the axis. The mode is the operator.
constexpr ir::composite scan{"scan", ir::composition::by_lines, result_type, decompose};

void write_sums(example& e) {
  const shape size{e.form().size.m, e.form().size.n};
  const view sums = e.result(size, e.form().transposed_a);
  const view terms = e.input(size, e.form().transposed_a);
  e.assign(sums, apply(scan, {e.leaf(terms)},
                       {.axis = core::row_axis, .mode = static_cast<int>(op::add)}));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    const host_matrix x = before(terms);
    std::vector<number> running(size.cols);
    return {after(sums),
            {size.rows, size.cols, [&](auto i, auto j) { return running[j] += x(i, j); }}};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  return {{.forms = {{{t.room, 1}},
                     {{t.side, t.side}},
                     {{t.side, t.side}, true},
                     {{100, t.room / 100}},
                     {{4, t.room / 4}}}}};
}

}  // namespace

std::string scan_algebra(kernel_form const& form) {
  const op code = operator_of(form);
  const element_type type = form.type();
  const std::string state = render(has_wide_range(form) ? wide_state : plain_state,
                                   {{"inlined", codegen::inlined},
                                    {"T", form.type_name()},
                                    {"zero", codegen::zero(type)},
                                    {"identity", identity_of(code, type)},
                                    {"vanishes", type == element_type::f32 ? 211 : 1136},
                                    {"merged", codegen::apply_operator(code, type, 1, "a", "b")}});
  return render(
      R"(
    $state
    $inlined void carry_on(state_t* carry, state_t* error, state_t term) {
      $step
    })",
      {{"state", state},
       {"inlined", codegen::inlined},
       {"step", code == op::add && core::is_floating(type)
                    ? codegen::add_compensated("(*carry)", "(*error)", "term", type)
                    : "*carry = merge(*carry, term);"}});
}

int state_bytes(kernel_form const& form) {
  return core::info(form.type()).value_bytes * (has_wide_range(form) ? 2 : 1);
}

std::optional<reducer> reducer_of_scan(kernel_form const& form) {
  if (kernel_of(form).reduces == ir::lines::none) return std::nullopt;
  return reducer(form, /*may_split=*/true);
}

// The totals follow the reducer's part of the workspace.
vocabulary with_slices(vocabulary words, kernel_form const& form) {
  const std::optional<reducer> results = reducer_of_scan(form);
  if (!results) {
    return words.add(
        {{"arguments", form.arguments() + ", global state_t* restrict totals"},
         {"prologue", form.prologue() + "const index_t slices = extra0, depth = extra1;\n"}});
  }
  return words.add({{"arguments", results->arguments()}, {"prologue", results->prologue() + R"(
    const long accumulators = (long)slices * n * get_num_groups(2);
    global state_t* totals = (global state_t*)((global uint4*)partials + (accumulators * sizeof(*partials) + 15) / 16);)"}});
}

launch_plan scan_launches(kernel_form const& form, std::string_view name, std::int64_t strips,
                          std::int64_t depth) {
  const std::int64_t slices = core::divide_up(form.size().m, depth);
  const launch scanning{name, {strips * slices, 1, 1}};
  const std::optional<reducer> results = reducer_of_scan(form);
  launch_plan plan = results ? results->launches(scanning, slices, depth, 1)
                             : launch_plan{.launches = {scanning}, .extra = {slices, depth}};
  if (slices == 1) return plan;
  const launch_list later =
      std::exchange(plan.launches, {launch{"total_slices", {strips * (slices - 1), 1, 1}}});
  for (launch const& each : later) plan.launches.push_back(each);
  plan.workspace_bytes = core::round_up(plan.workspace_bytes, 16) +
                         slices * form.size().n * kernel_of(form).batches * state_bytes(form);
  return plan;
}

descriptor describe_scan() {
  return {.name = "scan",
          .composites = {&scan},
          .templates = {cpu_scan_template(), tiled_scan_template()},
          .write_example = write_sums,
          .works_in = [](element_type type) { return detail::summed_in(type) == type; },
          .timed = timed,
          .verified = awkward_forms(2, slender_forms()),
          .selftests = {{.form = {.size = {40001, 3}}, .types = {element_type::f32}}}};
}

}  // namespace atidlas::ops
