#include <fmt/core.h>

#include "codegen/evaluation.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/shared/fence.hpp"
#include "ops/trsm/block_store.hpp"
#include "ops/trsm/templates.hpp"

namespace atidlas::ops {
namespace {

using codegen::magnitude;
using codegen::type_name;

// A work-group takes its step from a counter, so it waits only for groups that have started. Each
// strip has another counter, of its finished steps.
constexpr std::string_view take_ticket = R"(
  local int ticket;
  if (item == 0 && steps > 0) ticket = atomic_inc(counters + strips);
  barrier(CLK_LOCAL_MEM_FENCE);
  const index_t first_step = steps > 0 ? ticket / strips : 0, strip = steps > 0 ? ticket % strips : 0;
  const index_t end_step = min(first_step + 1, steps);
  int finished = 0;)";
constexpr std::string_view take_all =
    "const index_t first_step = 0, end_step = steps, strip = get_group_id(0);";
// A launch solves one wave of steps, in the first group of each strip. Every later step has a group
// too, so their count tells the wave. All subtract only what the wave before has found, and so none
// waits for another.
constexpr std::string_view take_wave = R"(
  const index_t across = max(strips, (index_t)1), strip = get_group_id(0) % across, turn = get_group_id(0) / across;
  const index_t wave = farthest > $narrow ? $wave_blocks : max(steps, (index_t)1);
  const index_t wave_end = steps - (get_num_groups(0) / across - 1);
  const index_t wave_begin = max(wave_end - 1, (index_t)0) / wave * wave;
  const index_t subtracted = max(wave_begin - wave, (index_t)0);
  const bool solves = turn == 0;
  const index_t first_step = solves ? wave_begin : wave_end + turn - 1;
  const index_t end_step = solves ? wave_end : first_step + 1;
  const index_t nearest = solves ? 1 : first_step - wave_begin + 1;)";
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

/// The most blocks beside the diagonal of a band that is not worth the launches of waves.
std::int64_t narrow_band(trsm::parameters const& p) { return std::int64_t{4} * p.wave_blocks; }

bool is_solved_in_waves(trsm::parameters const& p, triangular_system const& system) {
  return p.wave_blocks > 0 && system.farthest() > narrow_band(p);
}

/// The kernel in which a work-group takes a strip of right-hand sides through some steps.
///
/// A step subtracts the products with the earlier steps' solutions, and multiplies by the inverse
/// of its diagonal block D. That alone is not backward stable. So the result x is kept only if its
/// residual is small. A column that fails, as any with Inf or NaN does, is substituted.
class panel_solver {
 public:
  panel_solver(trsm::parameters const& p, kernel_form const& form)
      : p_(p),
        store_(p, form),
        panel_{.name = "panel",
               .type = form.type(),
               .rows = p.block,
               .cols = p.block_cols,
               .across = p.block_cols > 1 && form.target().runs_across(),
               .width = 1,
               .items = items_of(p)} {}

  std::int64_t local_bytes() const {
    const std::int64_t shared =
        std::int64_t{p_.lanes - 1} * p_.block * p_.block_cols *
        (core::info(type()).bytes + core::info(core::real_part(type())).bytes);
    const std::int64_t flags = std::int64_t{4} * (p_.block_cols + 1);
    // The packing kernel has two K-tiles.
    return store_.k_tile().bytes() +
           std::max(store_.k_tile().bytes(), panel_.bytes() + shared + flags);
  }

  // Loops with barriers run at least once, even on an empty problem. PoCL 3.1 miscompiles this
  // kernel if such a loop can be skipped.
  std::string source(std::string_view name) const {
    const std::string real = type_name(core::real_part(type()));
    const std::string shared =
        p_.lanes == 1 ? ""
                      : fmt::format(
                            "local {0} shared_sums[{2}][{3}][{4}];\nlocal {1} "
                            "shared_bounds[{2}][{3}][{4}];\n",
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
                   {"take_steps", take_steps()},
                   {"i0", store_.first_row("step")},
                   {"T", type_name(type())},
                   {"R", real},
                   {"registers", store_.k_tile().registers() + panel_.registers()},
                   {"subtract_earlier", subtract_earlier()},
                   {"solve_diagonal", solve_diagonal()},
                   {"store_panel", store_panel},
                   {"announce", p_.by_ticket ? announce_step : ""}});
  }

 private:
  element_type type() const { return panel_.type; }
  int items_down() const { return p_.block / p_.tile_rows; }
  int items_across() const { return p_.block_cols / p_.tile_cols; }

  bool has_waves() const { return p_.wave_blocks > 0; }

  std::string take_steps() const {
    if (has_waves()) return render(p_, take_wave, {{"narrow", narrow_band(p_)}});
    return std::string(p_.by_ticket ? take_ticket : take_all);
  }

  /// Leaves `text` out in a work-group that only subtracts.
  std::string if_solving(std::string const& text) const {
    return has_waves() ? fmt::format("if (solves) {{\n{}\n}}", text) : text;
  }

  // An item's rows or columns are side by side where it can read them as one vector. Otherwise they
  // are dealt out in turn, so that neighbours read neighbouring lines.
  std::string own_row() const {
    return store_.k_tile().across ? fmt::format("r * {} + item_row", items_down())
                                  : fmt::format("item_row * {} + r", p_.tile_rows);
  }

  std::string own_col() const {
    return panel_.across ? fmt::format("item_col * {} + c", p_.tile_cols)
                         : fmt::format("c * {} + item_col", items_across());
  }

  /// Runs `body` for element [r][c] of the item's tile, which is at `row` and `col` of the panel.
  std::string for_each_own(std::string_view body) const {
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

  /// Adds this lane's terms of the K-tile times the panel to `sum`, and their magnitudes to
  /// `bound`.
  std::string multiply(bool bounds) const {
    std::string add =
        fmt::format("const {} a = {}, x = {};\n", type_name(type()),
                    store_.k_tile().at("row", "term + t"), panel_.at("term + t", "col")) +
        codegen::multiply_add("sum[r][c]", "a", "x", type());
    if (bounds)
      add +=
          fmt::format("bound[r][c] += {} * {};\n", magnitude("a", type()), magnitude("x", type()));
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
  std::string meet(bool bounds, std::string_view then) const {
    if (p_.lanes == 1) return "barrier(CLK_LOCAL_MEM_FENCE);\n" + for_each_own(then);
    const std::string share = std::string("shared_sums[lane - 1][col][row] = sum[r][c];\n") +
                              (bounds ? "shared_bounds[lane - 1][col][row] = bound[r][c];" : "");
    const std::string gather = fmt::format(
        "#pragma unroll\nfor (int other = 0; other < {}; ++other) {{\n{}{}}}\n", p_.lanes - 1,
        codegen::add_to("sum[r][c]", "shared_sums[other][col][row]", type()),
        bounds ? "bound[r][c] += shared_bounds[other][col][row];\n" : "");
    return fmt::format(
        "if (lane > 0) {{{}}}\nbarrier(CLK_LOCAL_MEM_FENCE);\nif (lane == 0) {{{}}}\n",
        for_each_own(share), for_each_own(gather + std::string(then)));
  }

  /// Each turn fetches a pair of blocks, and meanwhile multiplies the pair before. The last pair is
  /// the inverse and the right-hand sides, which are left in the registers.
  std::string subtract_earlier() const {
    const std::string fetch_panel = panel_.for_each_piece(
        fmt::format("{} = top + row < m && j0 + col < n ? {} : {};", panel_.held(),
                    store_.system().load({"top + row", "j0 + col"}), codegen::zero(type())));
    return render(
        R"(
      $first_distance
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
        $skip_wave
      } while (--distance >= 0);
      barrier(CLK_LOCAL_MEM_FENCE);)",
        {{"first_distance",
          has_waves() ? "const index_t unsubtracted = min(step - subtracted, farthest);\n"
                        "const index_t first_distance = unsubtracted < nearest ? 0 : unsubtracted;"
                      : "const index_t first_distance = min(step, farthest);"},
         {"skip_wave", has_waves() ? "if (distance == nearest) distance = 1;" : ""},
         {"stash", store_.k_tile().stash() + panel_.stash()},
         {"fetch_block", store_.fetch("distance")},
         {"fetch_inverse", if_solving(store_.fetch_inverse())},
         {"await", p_.by_ticket ? await_step : ""},
         {"top", store_.first_row("step - distance")},
         {"fetch_panel", fetch_panel},
         {"multiply", multiply(false)}});
  }

  /// Leaves in the panel the right-hand sides less the sums, and then their solution.
  std::string solve_diagonal() const {
    const std::string own = panel_.at("row", "col");
    return render(
        p_, R"(
      $stash_inverse
      $stash_panel
      $fetch_diagonal
      for (int col = item; col < $block_cols; col += $items) failed[col] = 0;
      $form_rhs
      barrier(CLK_LOCAL_MEM_FENCE);
      $apply_inverse)",
        {{"stash_inverse", if_solving(store_.k_tile().stash())},
         {"stash_panel", panel_.stash()},
         {"fetch_diagonal", if_solving(store_.fetch("0"))},
         {"items", panel_.items},
         {"form_rhs", meet(false, fmt::format("{0} = rhs[r][c] = {1};", own,
                                              codegen::apply_operator(ir::op::subtract, type(), 1,
                                                                      own, "sum[r][c]")))},
         {"apply_inverse", if_solving(apply_inverse())}});
  }

  std::string apply_inverse() const {
    const std::string own = panel_.at("row", "col");
    return render(
        p_, R"(
      $clear
      $multiply
      $keep_solution
      $stash_diagonal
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
        {{"stash_diagonal", store_.k_tile().stash()},
         {"items", panel_.items},
         {"clear",
          for_each_own(fmt::format("sum[r][c] = {};\nbound[r][c] = 0;", codegen::zero(type())))},
         {"multiply", multiply(false)},
         {"keep_solution", meet(false, own + " = sum[r][c];")},
         {"multiply_back", multiply(true)},
         {"check", meet(true, check_residual(store_.k_tile(), "failed[col] = 1;"))},
         {"restore_rhs", for_each_own(fmt::format("if (failed[col]) {} = rhs[r][c];", own))},
         {"substitute", substitute(store_.k_tile(), panel_)}});
  }

  trsm::parameters p_;
  block_store store_;
  local_tile panel_;  ///< One block of the strip.
};

}  // namespace

std::vector<tuning_axis> trsm_generator::search_space() {
  return {{"block", {16, 32, 64}},
          {"block_cols", {2, 4, 8, 16, 32, 64}},
          {"tile_rows", {1, 2, 4, 8}},
          {"tile_cols", {1, 2, 4, 8}},
          {"lanes", {1, 2, 4}},
          {"store", {0, 1, 2}},
          {"chunk_rows", {128, 256, 512, 1024}},
          {"wave_blocks", {0, 2}}};
}

refusal trsm_generator::why_invalid(parameters const& p) {
  return first_of(
      {check_at_most({"block", p.block}, 256),
       p.by_ticket ? check_at_most({"wave_blocks, with tickets,", p.wave_blocks}, 0) : std::nullopt,
       p.wave_blocks > 0 ? check_at_least({"chunk_rows, with waves,", p.chunk_rows}, 1)
                         : std::nullopt,
       check_power_of_two({"block_cols", p.block_cols}, 256),
       check_multiple({"block", p.block}, {"the rows of a substitution", 8}),
       check_multiple({"block", p.block}, {"tile_rows", p.tile_rows}),
       check_multiple({"block", p.block}, {"4 * lanes", std::int64_t{4} * p.lanes}),
       check_multiple({"block_cols", p.block_cols}, {"tile_cols", p.tile_cols}),
       check_at_most({"tile_rows * tile_cols", std::int64_t{p.tile_rows} * p.tile_cols}, 64)});
}

refusal trsm_generator::why_invalid(parameters const& p, kernel_form const& form,
                                    device_limits const& device) {
  return first_of({check_work_group(items_of(p), 1, device),
                   check_local_memory(panel_solver(p, form).local_bytes(), device)});
}

std::string trsm_generator::source(parameters const& p, kernel_form const& form,
                                   std::string_view kernel) {
  return panel_solver(p, form).source(kernel);
}

launch_plan trsm_generator::launches(parameters const& p, kernel_form const& form,
                                     device_limits const& /*device*/, std::string_view kernel) {
  const block_store store(p, form);
  const std::int64_t strips = core::divide_up(form.size().n, p.block_cols);
  launch_plan plan = store.plan();
  const std::int64_t steps = store.system().steps();
  if (is_solved_in_waves(p, store.system())) {
    for (std::int64_t later = steps - p.wave_blocks; later > 0; later -= p.wave_blocks)
      plan.launches.push_back({kernel, {strips * (1 + later), 1, 1}});
  }
  plan.launches.push_back({kernel, {p.by_ticket ? strips * steps : strips, 1, 1}});
  return plan;
}

bool trsm_generator::takes_whole(parameters const& p, kernel_form const& form,
                                 device_limits const& device) {
  const block_store store(p, form);
  // A wave has a work-group for each later step, even beyond a band.
  const bool is_small = is_solved_in_waves(p, store.system())
                            ? form.size().m <= p.chunk_rows
                            : store.system().is_within(p.chunk_rows);
  return is_small && store.plan().image[1] <= device.largest_image[1];
}

// The least image has a block and its inverse. A batch would need one for each triangle.
trsm::parameters trsm_generator::adapted(parameters p, kernel_form const& form,
                                         device_limits const& device) {
  const auto [width, height] = device.largest_image;
  if (p.store == triangle_store::image && (block_store(p, form).k_tile().pieces() > width ||
                                           height < 2 || kernel_of(form).batches > 1)) {
    p.store = triangle_store::buffer;
  }
  return p;
}

}  // namespace atidlas::ops
