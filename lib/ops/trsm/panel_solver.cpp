#include "ops/trsm/panel_solver.hpp"

#include <fmt/core.h>

#include <cmath>

#include "codegen/evaluation.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops {
namespace {

using codegen::magnitude;
using codegen::type_name;

// A work-group takes its step from a counter, so it waits only for groups that have started. Each
// strip has another counter, of its finished steps. mem_fence need only reach a work-group.
constexpr std::string_view device_fence = R"(
  #if defined(__NVPTX__) || defined(__NV_CL_C_VERSION)
  #define device_fence() __asm__ volatile("membar.gl;" ::: "memory")
  #else
  #define device_fence() mem_fence(CLK_GLOBAL_MEM_FENCE)
  #endif
)";
constexpr std::string_view take_ticket = R"(
  local int ticket;
  if (item == 0 && steps > 0) ticket = atomic_inc(counters + strips);
  barrier(CLK_LOCAL_MEM_FENCE);
  const index_t first_step = steps > 0 ? ticket / strips : 0, strip = steps > 0 ? ticket % strips : 0;
  const index_t end_step = min(first_step + 1, steps);
  int finished = 0;)";
constexpr std::string_view take_all =
    "const index_t first_step = 0, end_step = steps, strip = get_group_id(0);";
constexpr std::string_view await_step = R"(
  if (item == 0 && distance > 0 && finished <= step - distance) {
    do finished = counters[strip];
    while (finished <= step - distance);
    device_fence();
  })";
constexpr std::string_view announce_step = R"(
  if (item == 0 && steps > 0) {
    device_fence();
    counters[strip] = step + 1;
  })";

std::string minus_sum(std::string_view from, element_type type) {
  return codegen::apply_operator(ir::op::subtract, type, 1, from, "sum[r][c]");
}

}  // namespace

std::string check_residual(local_tile const& diagonal, std::string_view on_failure) {
  const element_type type = diagonal.type;
  return render(
      R"(
    const $T residual = $residual;
    const $R limit = $factor * $epsilon * (bound[r][c] + $size_of_rhs);
    if (!($size_of_residual <= limit && limit < INFINITY)) $on_failure)",
      {{"T", type_name(type)},
       {"R", type_name(core::real_part(type))},
       {"residual", minus_sum("rhs[r][c]", type)},
       {"factor", std::lround(std::sqrt(diagonal.rows))},
       {"epsilon", core::real_part(type) == element_type::f32 ? "FLT_EPSILON" : "DBL_EPSILON"},
       {"size_of_rhs", magnitude("rhs[r][c]", type)},
       {"size_of_residual", magnitude("residual", type)},
       {"on_failure", on_failure}});
}

panel_solver::panel_solver(trsm::parameters const& p, kernel_form const& form)
    : p_(p),
      store_(p, form),
      panel_{.name = "panel",
             .type = form.type(),
             .rows = p.block,
             .cols = p.block_cols,
             .across = p.block_cols > 1 && form.target().runs_across(),
             .width = 1,
             .items = items_of(p)} {}

std::int64_t panel_solver::local_bytes() const {
  const std::int64_t shared =
      std::int64_t{p_.lanes - 1} * p_.block * p_.block_cols *
      (core::info(type()).bytes + core::info(core::real_part(type())).bytes);
  const std::int64_t flags = std::int64_t{4} * (p_.block_cols + 1);
  // The packing kernel has two K-tiles.
  return store_.k_tile().bytes() +
         std::max(store_.k_tile().bytes(), panel_.bytes() + shared + flags);
}

// An item's rows or columns are side by side where it can read them as one vector. Otherwise they
// are dealt out in turn, so that neighbours read neighbouring lines.
std::string panel_solver::own_row() const {
  return store_.k_tile().across ? fmt::format("r * {} + item_row", items_down())
                                : fmt::format("item_row * {} + r", p_.tile_rows);
}

std::string panel_solver::own_col() const {
  return panel_.across ? fmt::format("item_col * {} + c", p_.tile_cols)
                       : fmt::format("c * {} + item_col", items_across());
}

/// Runs `body` for element [r][c] of the item's tile, which is at `row` and `col` of the panel.
std::string panel_solver::for_each_own(std::string_view body) const {
  return render(p_, R"(
    #pragma unroll
    for (int c = 0; c < $tile_cols; ++c) {
      #pragma unroll
      for (int r = 0; r < $tile_rows; ++r) {
        const int row = $row, col = $col;
        $body
      }
    }
    )",
                {{"row", own_row()}, {"col", own_col()}, {"body", body}});
}

/// Adds this lane's terms of the K-tile times the panel to `sum`, and their magnitudes to `bound`.
std::string panel_solver::multiply(bool bounds) const {
  std::string add =
      fmt::format("const {} a = {}, x = {};\n", type_name(type()),
                  store_.k_tile().at("row", "term + t"), panel_.at("term + t", "col")) +
      codegen::multiply_add("sum[r][c]", "a", "x", type());
  if (bounds)
    add += fmt::format("bound[r][c] += {} * {};\n", magnitude("a", type()), magnitude("x", type()));
  return render(R"(
    #pragma unroll $unroll
    for (int turn = 0; turn < $span; turn += 4) {
      const int term = lane * $span + turn;
      #pragma unroll
      for (int t = 0; t < 4; ++t) {
        $add
      }
    })",
                {{"unroll", p_.tile_rows * p_.tile_cols < 16 ? 4 : 2},
                 {"span", p_.block / p_.lanes},
                 {"add", for_each_own(add)}});
}

/// After a barrier, the first lane adds the others' sums to its own, and runs `then` on each.
std::string panel_solver::meet(bool bounds, std::string_view then) const {
  if (p_.lanes == 1) return "barrier(CLK_LOCAL_MEM_FENCE);\n" + for_each_own(then);
  const std::string share = std::string("shared_sums[lane - 1][col][row] = sum[r][c];\n") +
                            (bounds ? "shared_bounds[lane - 1][col][row] = bound[r][c];" : "");
  const std::string gather = fmt::format(
      "#pragma unroll\nfor (int other = 0; other < {}; ++other) {{\n{}{}}}\n", p_.lanes - 1,
      codegen::add_to("sum[r][c]", "shared_sums[other][col][row]", type()),
      bounds ? "bound[r][c] += shared_bounds[other][col][row];\n" : "");
  return fmt::format("if (lane > 0) {{{}}}\nbarrier(CLK_LOCAL_MEM_FENCE);\nif (lane == 0) {{{}}}\n",
                     for_each_own(share), for_each_own(gather + std::string(then)));
}

/// Each turn fetches a pair of blocks, and meanwhile multiplies the pair before. The last pair is
/// the inverse and the right-hand sides, which are left in the registers.
std::string panel_solver::subtract_earlier() const {
  const std::string fetch_panel = panel_.for_each_piece(
      fmt::format("{} = top + row < m && j0 + col < n ? {} : {};", panel_.held(),
                  store_.system().load({"top + row", "j0 + col"}), codegen::zero(type())));
  return render(R"(
    const index_t first_distance = min(step, farthest);
    index_t distance = first_distance;
    do {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (distance < first_distance) {
        $stash
      }
      if (distance > 0) {
        $fetch_block
      } else {
        $fetch_inverse
      }
      $await
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      const index_t top = $top;
      $fetch_panel
      if (distance < first_distance) {
        $multiply
      }
    } while (--distance >= 0);
    barrier(CLK_LOCAL_MEM_FENCE);)",
                {{"stash", store_.k_tile().stash() + panel_.stash()},
                 {"fetch_block", store_.fetch("distance")},
                 {"fetch_inverse", store_.fetch_inverse()},
                 {"await", p_.by_ticket ? await_step : ""},
                 {"top", store_.first_row("step - distance")},
                 {"fetch_panel", fetch_panel},
                 {"multiply", multiply(false)}});
}

std::string panel_solver::solve_diagonal() const {
  const std::string own = panel_.at("row", "col");
  return render(
      p_, R"(
    $stash_k_tile
    $stash_panel
    $fetch_diagonal
    for (int col = item; col < $block_cols; col += $items) failed[col] = 0;
    $form_rhs
    barrier(CLK_LOCAL_MEM_FENCE);
    $clear
    $multiply
    $keep_solution
    $stash_k_tile
    barrier(CLK_LOCAL_MEM_FENCE);
    $clear
    $multiply_back
    $check
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane == 0) {
      $restore_rhs
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int col = item; col < $block_cols; col += $items) {
      if (!failed[col]) continue;
      $substitute
    }
    barrier(CLK_LOCAL_MEM_FENCE);)",
      {{"stash_k_tile", store_.k_tile().stash()},
       {"stash_panel", panel_.stash()},
       {"fetch_diagonal", store_.fetch("0")},
       {"items", panel_.items},
       {"form_rhs",
        meet(false, fmt::format("{0} = rhs[r][c] = {1};", own, minus_sum(own, type())))},
       {"clear",
        for_each_own(fmt::format("sum[r][c] = {};\nbound[r][c] = 0;", codegen::zero(type())))},
       {"multiply", multiply(false)},
       {"keep_solution", meet(false, own + " = sum[r][c];")},
       {"multiply_back", multiply(true)},
       {"check", meet(true, check_residual(store_.k_tile(), "failed[col] = 1;"))},
       {"restore_rhs", for_each_own(fmt::format("if (failed[col]) {} = rhs[r][c];", own))},
       {"substitute", substitute(store_.k_tile(), panel_)}});
}

// Loops with barriers run at least once, even on an empty problem. PoCL 3.1 miscompiles this kernel
// if its barriers can be skipped.
std::string panel_solver::source(std::string_view name) const {
  const std::string real = type_name(core::real_part(type()));
  const std::string shared =
      p_.lanes == 1
          ? ""
          : fmt::format(
                "local {0} shared_sums[{2}][{3}][{4}];\nlocal {1} shared_bounds[{2}][{3}][{4}];\n",
                type_name(type()), real, p_.lanes - 1, p_.block_cols, p_.block);
  const std::string store_panel = panel_.for_each_piece(
      fmt::format("if (i0 + row < m && j0 + col < n) {}",
                  store_.system().store({"i0 + row", "j0 + col"}, panel_.piece())));
  return render(p_, R"(
    $definitions
    $device_fence
    $packing_kernel
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void $name($arguments) {
      $declarations
      local int failed[$block_cols];
      $prologue
      const int item_row = item % $items_down, item_col = item / $items_down % $items_across;
      const int lane = item / ($items_down * $items_across);
      $take_steps
      index_t step = first_step;
      do {
        const index_t i0 = $i0, j0 = strip * $block_cols;
        $T sum[$tile_rows][$tile_cols] = {{0}}, rhs[$tile_rows][$tile_cols];
        $R bound[$tile_rows][$tile_cols];
        $registers
        $subtract_earlier
        $solve_diagonal
        $store_panel
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        $announce
      } while (++step < end_step);
    })",
                {{"definitions", store_.definitions()},
                 {"device_fence", p_.by_ticket ? device_fence : ""},
                 {"packing_kernel", store_.packing_kernel()},
                 {"items", panel_.items},
                 {"name", name},
                 {"arguments", store_.arguments("read_only")},
                 {"declarations", store_.k_tile().declaration() + panel_.declaration() + shared},
                 {"prologue", store_.prologue()},
                 {"items_down", items_down()},
                 {"items_across", items_across()},
                 {"take_steps", p_.by_ticket ? take_ticket : take_all},
                 {"i0", store_.first_row("step")},
                 {"T", type_name(type())},
                 {"R", real},
                 {"registers", store_.k_tile().registers() + panel_.registers()},
                 {"subtract_earlier", subtract_earlier()},
                 {"solve_diagonal", solve_diagonal()},
                 {"store_panel", store_panel},
                 {"announce", p_.by_ticket ? announce_step : ""}});
}

}  // namespace atidlas::ops
