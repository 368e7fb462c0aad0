#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/descriptor.hpp"
#include "ops/lu/lu.hpp"
#include "ops/shared/panel.hpp"

// Crout's order: a step brings its column up to date, picks the pivot, and finishes its row. So it
// writes one column, where updating all that is to its right would write them all.

namespace atidlas::ops {
namespace {

using parameters = panel_parameters;

/// The operands that the decomposition gives the kernel.
enum operand_index : std::uint8_t { left, right, pivots, permutation };

/// Swaps wait for memory and not for arithmetic, so they are spread over many small groups.
int swapping_items(parameters const& p) { return std::min(p.group_size, 32); }

/// So that an item's loads do not wait for its stores.
constexpr int rows_at_once = 4;

/// Runs `body` for those rows `i`, from `first` on. Any past the end repeat the first.
std::string for_each_row(parameters const& p, std::string_view body) {
  return render(p, R"(
    #pragma unroll
    for (int r = 0; r < $rows; ++r) {
      const bool exists = first + r * $group_size < m;
      const index_t i = exists ? first + r * $group_size : first;
      $body
    })",
                {{"rows", rows_at_once}, {"body", body}});
}

/// Leaves in `places[0]` the first place of the largest size. Each round merges up to eight into
/// one.
std::string find_pivot(parameters const& p) {
  std::string text;
  for (int count = p.group_size; count > 1; count = std::max(count / 8, 1)) {
    text += render(R"(
      if (item < $kept) {
        #pragma unroll
        for (int turn = 1; turn < $count / $kept; ++turn) {
          const int other = item + turn * $kept;
          if (sizes[other] > largest || (sizes[other] == largest && places[other] < place)) {
            largest = sizes[other], place = places[other];
          }
        }
        sizes[item] = largest;
        places[item] = place;
      }
      barrier(CLK_LOCAL_MEM_FENCE);)",
                   {{"kept", std::max(count / 8, 1)}, {"count", count}});
  }
  return text;
}

std::string panel_kernel(parameters const& p, kernel_form const& form) {
  ir::kernel const& k = kernel_of(form);
  const element_type type = form.type();
  const auto load = [&](position const& at) { return form.target().load(at); };
  const auto store = [&](position const& at) {
    return codegen::store(k, k.outputs[0].slot, at, "value");
  };
  const auto keep = [&](std::string const& value) {
    return fmt::format("if (!exists) continue;\nconst {} value = {};\n{}", form.type_name(), value,
                       store({"i", "step"}));
  };
  const std::string compare = fmt::format(
      "const {0} size = isnan({1}) ? INFINITY : {1};\nif (size > largest) largest = size, place = "
      "i;",
      codegen::type_name(core::real_part(type)), codegen::magnitude("value", type));
  return render(
      {p, form}, R"(
    kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
    void lu_panel($arguments) {
      local $T negated_u[$block][$block], pivot_row[$block];
      local $R sizes[$group_size];
      local index_t places[$group_size];
      $prologue
      const int item = get_local_id(0) % $group_size;
      for (int step = 0; step < n; ++step) {
        $R largest = -1;
        index_t place = step;
        for (index_t first = step + item; first < m; first += $rows * $group_size) {
          $T values[$rows];
          $read_column
          #pragma unroll 4
          for (int t = 0; t < step; ++t) {
            $update_column
          }
          $keep_column
        }
        sizes[item] = largest;
        places[item] = place;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        $find_pivot
        const index_t chosen = places[0];
        for (int j = item; j < n; j += $group_size) {
          pivot_row[j] = $load_chosen;
          const $T value = $load_step;
          $store_chosen
        }
        if (item == 0) $store_pivot
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        for (int j = item; j < n; j += $group_size) {
          $T value = pivot_row[j];
          for (int t = 0; t < (j > step ? step : 0); ++t) {
            $update_row
          }
          negated_u[step][j] = $negated;
          $store_step
        }
        const $T pivot = pivot_row[step];
        for (index_t first = step + 1 + item; first < ($pivot_size != 0 ? m : 0); first += $rows * $group_size) {
          $T values[$rows];
          $read_column
          $divide_column
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      }
    })",
      {{"rows", rows_at_once},
       {"read_column", for_each_row(p, fmt::format("values[r] = {};", load({"i", "step"})))},
       {"update_column",
        for_each_row(p, fmt::format("const {} l = {};\n", form.type_name(), load({"i", "t"})) +
                            codegen::multiply_add("values[r]", "l", "negated_u[t][step]", type))},
       {"keep_column", for_each_row(p, keep("values[r]") + compare)},
       {"divide_column", for_each_row(p, keep(codegen::apply_operator(ir::op::divide, type, 1,
                                                                      "values[r]", "pivot")))},
       {"find_pivot", find_pivot(p)},
       {"load_chosen", load({"chosen", "j"})},
       {"store_chosen", store({"chosen", "j"})},
       {"load_step", load({"step", "j"})},
       {"store_step", store({"step", "j"})},
       {"store_pivot", codegen::store(k, k.code[k.core].inputs[pivots], {"step", "0"},
                                      form.inputs()[left].cols() + " + chosen")},
       {"update_row", codegen::multiply_add("value", "pivot_row[t]", "negated_u[t][j]", type)},
       {"negated", codegen::apply_operator(ir::op::negate, type, 1, "value")},
       {"pivot_size", codegen::magnitude("pivot", type)}});
}

/// A work-item makes all the swaps in one column: of the left, of the right, or the permutation.
std::string swapping_kernel(parameters const& p, kernel_form const& form) {
  ir::kernel const& k = kernel_of(form);
  const std::vector<accessor> inputs = form.inputs();
  const auto swap_all = [&](operand_index which, std::string const& j) {
    const int slot = k.code[k.core].inputs.at(which);
    const codegen::source column(k, slot);
    return render(R"(
      for (int step = 0; step < n; ++step) {
        const index_t chosen = $pivot - before;
        const $T upper = $upper, lower = $lower;
        $store_upper
        $store_lower
      })",
                  {{"pivot", inputs[pivots].as(element_type::i64).load({"step", "0"})},
                   {"T", codegen::type_name(column.type())},
                   {"upper", column.load({"step", j})},
                   {"lower", column.load({"chosen", j})},
                   {"store_upper", codegen::store(k, slot, {"step", j}, "lower")},
                   {"store_lower", codegen::store(k, slot, {"chosen", j}, "upper")}});
  };
  return render({p, form}, R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void swap_rows($arguments) {
      $prologue
      const index_t j = get_global_id(0), before = $before, beside = before + $after;
      if (j < before) {
        $left
      } else if (j < beside) {
        $right
      } else if (j == beside) {
        $permutation
      }
    })",
                {{"items", swapping_items(p)},
                 {"before", inputs[left].cols()},
                 {"after", inputs[right].cols()},
                 {"left", swap_all(left, "j")},
                 {"right", swap_all(right, "j - before")},
                 {"permutation", swap_all(permutation, "0")}});
}

/// Factors a panel of any height where it lies, and a second kernel swaps the rows beside it.
struct lu_panel_generator : panel_generator {
  static constexpr std::string_view name = "lu_panel";
  using panel_generator::why_invalid;

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const std::int64_t bytes =
        std::int64_t{p.block} * (p.block + 1) * core::info(form.type()).bytes +
        std::int64_t{16} * p.group_size;
    return first_of({check_work_group(p.group_size, 1, device), check_local_memory(bytes, device)});
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    return panel_kernel(p, form) + swapping_kernel(p, form);
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    const std::vector<accessor> inputs = form.inputs();
    const std::int64_t columns = inputs[left].size().cols + inputs[right].size().cols + 1;
    return {.launches = {launch{name},
                         launch{"swap_rows", {core::divide_up(columns, swapping_items(p)), 1, 1}}}};
  }
};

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
          .templates = {template_of<lu_panel_generator>()},
          .fallback = given(panel_parameters{.block = 4}),
          .write_example = write_factorization,
          .works_in = is_full_float,
          .timed = timed,
          .verified = awkward_forms(1),
          .selftests = panel_selftests()};
}

}  // namespace atidlas::ops
