#include <fmt/core.h>

#include <algorithm>

#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ops/lu/templates.hpp"
#include "ops/shared/panel.hpp"

// Crout's order: a step brings its column up to date, picks the pivot, and finishes its row. So it
// writes one column, where updating all that is to its right would write them all.

namespace atidlas::ops {
namespace {

using parameters = lu_panel_parameters;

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

}  // namespace

std::string panel_in_memory(parameters const& p, kernel_form const& form) {
  ir::kernel const& k = kernel_of(form);
  const element_type type = form.type();
  const raw_array permutation = operand_of(form, lu_operand::permutation);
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
      $begin
      for (index_t i = item; i < (before == 0 ? m : 0); i += $group_size) $origin_of_i = i;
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
        if (item == 0) {
          $pivot_of_step = before + chosen;
          const long origin = $origin_of_chosen;
          $origin_of_chosen = $origin_of_step;
          $origin_of_step = origin;
        }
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
        $check_pivot
        for (index_t first = step + 1 + item; first < ($pivot_size != 0 ? m : 0); first += $rows * $group_size) {
          $T values[$rows];
          $read_column
          $divide_column
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      }
      if (item == 0 && n > 0) {
        $store_status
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
       {"begin", begin_panel()},
       {"pivot_of_step", operand_of(form, lu_operand::pivots).at("step", "0")},
       {"origin_of_i", permutation.at("i", "0")},
       {"origin_of_chosen", permutation.at("chosen", "0")},
       {"origin_of_step", permutation.at("step", "0")},
       {"check_pivot", check_pivot(codegen::magnitude("pivot", type))},
       {"store_status", store_status(form)},
       {"update_row", codegen::multiply_add("value", "pivot_row[t]", "negated_u[t][j]", type)},
       {"negated", codegen::apply_operator(ir::op::negate, type, 1, "value")},
       {"pivot_size", codegen::magnitude("pivot", type)}});
}

std::int64_t local_bytes_in_memory(parameters const& p, element_type type) {
  return std::int64_t{p.block} * (p.block + 1) * core::info(type).bytes +
         std::int64_t{16} * p.group_size;
}

}  // namespace atidlas::ops
