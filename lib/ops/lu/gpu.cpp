#include <algorithm>
#include <climits>

#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/lu/templates.hpp"
#include "ops/shared/panel.hpp"
#include "ops/shared/ptx.hpp"
#include "ops/shared/teams.hpp"

namespace atidlas::ops {
namespace {

/// A work-group of the second launch takes so many columns.
constexpr int swapped_columns = 8;

// Swaps made one after another would each wait for memory. But n of them move at most 2n rows: to
// the top, and from there to below it. An item follows one of those through the swaps, and then all
// are read before any is written.
std::string swapping_kernel(lu_panel_parameters const& p, kernel_form const& form) {
  const raw_array rows = operand_of(form, lu_operand::whole_rows);
  const std::string for_each_move = render(R"(
    #pragma unroll 4
    for (int each = item; each < $columns * $moves; each += $items) {
      const int move = each % $moves;
      const index_t beside = get_group_id(0) * $columns + each / $moves;
      const index_t j = beside < before ? beside : beside + n;
      if (j < $all_columns && from[move] != to[move]))",
                                           {{"columns", swapped_columns},
                                            {"moves", 2 * p.block},
                                            {"items", std::min(p.group_size, 256)},
                                            {"all_columns", form.inputs().back().cols()}});
  return render({p, form}, R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void swap_rows($arguments) {
      local int partners[$block], from[2 * $block], to[2 * $block];
      local $raw moved[$columns * 2 * $block];
      $prologue
      const index_t before = $before;
      const int item = get_local_id(0) % $items;
      for (int step = item; step < n; step += $items) partners[step] = $pivot - before;
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int move = item; move < 2 * $block; move += $items) {
        const bool arrives = move < $block;
        const int top = move % $block;
        int other = top;
        #pragma unroll 8
        for (int turn = 0; turn < n; ++turn) {
          const int step = arrives ? n - 1 - turn : turn, partner = partners[step];
          other = other == step ? partner : other == partner ? step : other;
        }
        if (top >= n || (!arrives && other < n)) other = top;
        from[move] = arrives ? other : top;
        to[move] = arrives ? top : other;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      $for_each_move moved[each] = $source;
      }
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      $for_each_move $destination = moved[each];
      }
    })",
                {{"items", std::min(p.group_size, 256)},
                 {"raw", rows.type_name()},
                 {"columns", swapped_columns},
                 {"before", number_text(0)},
                 {"pivot", operand_of(form, lu_operand::pivots).at("step", "0")},
                 {"for_each_move", for_each_move},
                 {"source", rows.at("from[move]", "j")},
                 {"destination", rows.at("to[move]", "j")}});
}

/// Factors a panel, and a second kernel swaps the rows beside it, if there are any.
struct lu_panel_generator {
  static constexpr std::string_view name = "lu_panel";
  using parameters = lu_panel_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"block", {8, 16, 32, 64}},      {"group_size", {1, 64, 256, 512, 1024}},
            {"item_rows", {0, 1, 2, 4}},     {"lanes", {0}},
            {"peeled_cols", {0, 256, 4096}}, {"by_warps", {0, 1}}};
  }

  static refusal why_invalid(parameters const& p) {
    const teams all(p.group_size, p.lanes);
    return first_of(
        {check_at_most({"block", p.block}, widest_panel), all.why_invalid(),
         check_at_most({"item_rows * block", std::int64_t{p.item_rows} * p.block}, 256),
         p.by_ticket
             ? check_at_least({"lanes, with tickets,", all.lanes()}, std::max(p.group_size, 2))
             : refusal(),
         p.by_warps ? check_at_least({"lanes, with warps,", all.lanes()}, nvidia::warp_size)
                    : refusal()});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const element_type type = form.type();
    const std::int64_t for_swaps =
        std::int64_t{p.block} * (2 * swapped_columns * core::info(type).bytes + 20);
    const std::int64_t for_panel =
        p.item_rows > 0 ? local_bytes_in_registers(p, type) : local_bytes_in_memory(p, type);
    return first_of({check_work_group(p.group_size, 1, device),
                     p.by_warps ? nvidia::check_target(80, INT_MAX, device) : refusal(),
                     check_local_memory(std::max(for_swaps, for_panel), device)});
  }

  /// Each step in memory reads all the columns before it, so there they must be few.
  static parameters adapted(parameters const& p, kernel_form const& form,
                            device_limits const& device) {
    if (p.item_rows == 0 || fits_in_registers(p, form, device)) return p;
    return {.block = std::min(p.block, 16), .group_size = p.group_size};
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().n <= p.block && block_width(form) <= std::max(p.block, p.peeled_cols);
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    return (p.item_rows > 0 ? panel_in_registers(p, form) : panel_in_memory(p, form)) +
           swapping_kernel(p, form);
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    launch_plan plan =
        p.item_rows > 0 ? launches_in_registers(p, form) : launch_plan{.launches = {launch{name}}};
    plan.launches.push_back({"swap_rows",
                             {core::divide_up(columns_beside(form), swapped_columns), 1,
                              plan.spans_batch ? kernel_of(form).batches : 1}});
    return plan;
  }
};

}  // namespace

any_template lu_panel_template() { return template_of<lu_panel_generator>(); }

}  // namespace atidlas::ops
