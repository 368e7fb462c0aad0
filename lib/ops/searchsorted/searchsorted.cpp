#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>

#include "core/arithmetic.hpp"
#include "ops/descriptor.hpp"
#include "ops/shared/operands.hpp"

namespace atidlas::ops {
namespace {
struct bisection_parameters {
  int group_size = 1;
  int item_values = 1;  ///< That a work-item looks for at once, so that its loads overlap.
  int steps = 1;        ///< How often it does so.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::bisection_parameters, group_size, item_values, steps);

namespace atidlas::ops {
namespace {

/// Every search takes the same number of halvings, and has no branch. The variant is whether a
/// value goes after its equals.
struct bisection_generator {
  static constexpr std::string_view name = "bisection";
  using parameters = bisection_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {1, 64, 256}}, {"item_values", {1, 2, 4, 8}}, {"steps", {1, 4, 256}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_at_most({"item_values", p.item_values}, 32),
                     check_at_most({"group_size * item_values * steps", share(p)}, 1 << 20)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& /*form*/,
                             device_limits const& device) {
    return check_work_group(p.group_size, 1, device);
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    ir::kernel const& k = kernel_of(form);
    const element_type type =
        detail::wider(detail::arithmetic_in(raw_array::operand(form, 0).type()),
                      detail::arithmetic_in(k.code[k.code[k.core].values().back()].result()));
    const accessor sorted = form.inputs()[0].as(type);
    return render({p, form}, R"(
      // NaN comes last.
      #define precedes(a, value) ($precedes)
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void bisection($arguments) {
        $prologue
        const index_t j = get_group_id(1), begin = (index_t)get_group_id(0) * $share;
        for (index_t top = begin + get_local_id(0); top < min(begin + $share, m); top += $group_size * $item_values) {
          $K values[$item_values];
          index_t places[$item_values];
          #pragma unroll
          for (int s = 0; s < $item_values; ++s) {
            const index_t i = top + s * $group_size < m ? top + s * $group_size : top;
            $load
            places[s] = 0;
          }
          for (index_t count = $rows + 1; count > 1; count -= count / 2) {
            #pragma unroll
            for (int s = 0; s < $item_values; ++s) {
              const $K other = $probe;
              places[s] += -(index_t)precedes(other, values[s]) & count / 2;
            }
          }
          #pragma unroll
          for (int s = 0; s < $item_values; ++s) {
            const index_t i = top + s * $group_size;
            if (i < m) $store
          }
        }
      })",
                  {{"K", codegen::type_name(type)},
                   {"share", share(p)},
                   {"precedes", variant_of(form) != 0 ? "(a <= value) | (value != value)"
                                                      : "!(a >= value) & (a == a)"},
                   {"load", compute_operand(form, {"i", "j"}, type, "values[s]")},
                   {"rows", sorted.rows()},
                   {"probe", sorted.load({"places[s] + count / 2 - 1", "0"})},
                   {"store", form.store({"i", "j"}, "places[s]")}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    return {
        .launches = {launch{name, {core::divide_up(form.size().m, share(p)), form.size().n, 1}}}};
  }

 private:
  static std::int64_t share(parameters const& p) {
    return std::int64_t{p.group_size} * p.item_values * p.steps;
  }
};

ir::result_types result_type(element_type /*any*/, std::span<const core::per_axis> operands,
                             ir::attributes const& given) {
  for (core::per_axis const& extents : operands) {
    if (core::collapsed(extents, 1U << given.axis) != core::unit_extents)
      throw shape_error(fmt::format("searchsorted takes vectors, not {}", core::describe(extents)));
  }
  return {{element_type::i64, operands[1]}};
}

void decompose(ir::composer& out, std::span<const view> results, std::span<const view> operands,
               ir::attributes const& given) {
  out.call(detail::define({.name = "searchsorted", .fused_operands = 1, .variant = given.mode}),
           results[0], operands);
}

/// Of an ascending vector and values, where each value would go in it. The mode is whether that is
/// after its equals.
constexpr ir::composite searchsorted{"searchsorted", ir::composition::by_lines, result_type,
                                     decompose};

void write_search(example& e) {
  static constexpr std::int64_t length = 1000;
  const shape size{e.form().size.m * e.form().size.n, 1};
  const view places = e.array(element_type::i64, size, {contents::unset});
  const view sorted = e.array(e.type(), {length, 1}, {contents::indices, 2 * length});
  const view values = e.array(e.type(), size, {contents::indices, length + 9});
  e.assign(places, apply(searchsorted, {e.leaf(sorted), e.leaf(values)}, {.axis = core::row_axis}));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    const host_matrix x = before(values);
    return {after(places), {size.rows, 1, [&](auto i, auto /*j*/) {
                              return std::min(x(i).real(), static_cast<double>(length));
                            }}};
  });
}

}  // namespace

descriptor describe_searchsorted() {
  return {.name = "searchsorted",
          .composites = {&searchsorted},
          .templates = {template_of<bisection_generator>()},
          .write_example = write_search,
          // Its kernels have the type of their result, whatever they compare.
          .works_in = [](element_type type) { return type == element_type::i64; },
          .timed =
              [](tuning_target const& t) {
                return std::vector<timed_set>{{.forms = {{{t.room / 8, 1}}}}};
              },
          .verified = awkward_forms(1),
          .selftests = {{.form = {.size = {5003, 1}}, .types = {element_type::i64}}}};
}

}  // namespace atidlas::ops
