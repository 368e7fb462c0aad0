#include <fmt/core.h>

#include <atidlas/templates/gemm_nvidia.hpp>

#include "core/element_types.hpp"
#include "ops/gemm/nvidia/tensor_map.hpp"
#include "ops/gemm/nvidia/tiles.hpp"
#include "ops/gemm/structure.hpp"
#include "ops/gemm/templates.hpp"
#include "ops/shared/ptx.hpp"

// A work-group stays on its compute unit and takes block after block. It has warpgroups of four
// warps: one for each 64 columns, which multiplies, and a last, one of whose items orders K-tiles.
// They meet only at each stage's two barriers, `full` and `empty`. So the next block's K-tiles
// arrive while this one is being stored.

namespace atidlas::ops {
namespace {

using namespace nvidia;
using parameters = gemm_wgmma::parameters;

constexpr int warpgroup_size = 4 * warp_size;
constexpr int warpgroup_cols = 64;

int warpgroups(parameters const& p) { return p.block_cols / warpgroup_cols; }
int items(parameters const& p) { return (warpgroups(p) + 1) * warpgroup_size; }
int stage_bytes(parameters const& p) { return (p.block_rows + p.block_cols) * run_bytes; }
int local_bytes(parameters const& p) {
  return swizzle_period + p.stages * (stage_bytes(p) + 16) + 2 * map_bytes;
}

tensor_core_product product_of(parameters const& p, kernel_form const& form) {
  const int depth = run_elements / staging(kernel_of(form)).parts();
  return {{p.block_rows, p.block_cols, depth, p.panel_blocks, p.split_depth, 1}, form};
}

/// Three warpgroups would have 168 registers each. Those that multiply take what the last can
/// spare. The assembler must be told how many there are to share.
std::string share_registers(parameters const& p, std::string_view change) {
  return warpgroups(p) == 1 ? "" : fit_groups(1) + late_ptx(fmt::format("setmaxnreg.{};", change));
}

std::string wait_for(std::string_view barriers, std::string_view phase) {
  return "for (uint is_over = 0; !is_over;) " +
         ptx("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, "
             "1, 0, p; }",
             R"("=r"(is_over))", fmt::format(R"("r"({} + 8 * stage), "r"({}))", barriers, phase));
}

/// Both sides go through the same blocks and K-tiles, and so through the same stages.
std::string for_each_block(parameters const& p, tensor_core_product const& product,
                           std::string_view start, std::string_view each_k_tile,
                           std::string_view end) {
  const std::string k_tiles = render(p, R"(
      #pragma unroll 1
      for (index_t k0 = k_begin; k0 < k_end; k0 += $depth) {
        const uint k_tile_a = k_tiles + stage * $stage_bytes, k_tile_b = k_tile_a + $a_bytes;
        $each_k_tile
        if (++stage == $stages) stage = 0, phase ^= 1;
      })",
                                     {{"depth", run_elements / product.staged().parts()},
                                      {"stage_bytes", stage_bytes(p)},
                                      {"a_bytes", p.block_rows * run_bytes},
                                      {"each_k_tile", each_k_tile}});
  return render(R"(
    uint stage = 0, phase = 0;
    for (uint next = get_group_id(0); next < blocks; next += get_num_groups(0)) {
      $locate
      $start
      $k_tiles
      $end
    })",
                {{"locate", product.locate("next")},
                 {"start", start},
                 {"k_tiles", product.within_block(k_tiles)},
                 {"end", end}});
}

std::string ordering_warpgroup(parameters const& p, tensor_core_product const& product) {
  staging const& staged = product.staged();
  auto const& [a, b] = staged.factors();
  const std::string order =
      wait_for("empty", "phase ^ 1") +
      ptx(fmt::format("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], {};", stage_bytes(p)), {},
          R"("r"(full + 8 * stage))") +
      order_k_tile(staged, a, p.block_rows, "i0", "k_tile_a", "full + 8 * stage") +
      order_k_tile(staged, b, p.block_cols, "j0", "k_tile_b", "full + 8 * stage");
  return render(R"(
    $give_registers
    if (warp % 4 == 0 && k > 0) {
      global char* const map_a = workspace + (get_group_id(2) * get_num_groups(0) + get_group_id(0)) * 2 * $map_bytes;
      global char* const map_b = map_a + $map_bytes;
      $describe
      if (lane == 0) {
        $order
      }
    })",
                {{"give_registers", share_registers(p, "dec.sync.aligned.u32 40")},
                 {"map_bytes", map_bytes},
                 {"describe", describe_factor(staged, a, p.block_rows, "drafts") +
                                  describe_factor(staged, b, p.block_cols,
                                                  fmt::format("drafts + {}", map_bytes))},
                 {"order", for_each_block(p, product, "", order, "")}});
}

/// Starts to add the product of two steps to `sums`, or to replace them with it.
std::string multiply(parameters const& p, staging const& staged, std::string_view sums, int step_a,
                     int step_b, bool adds = true) {
  auto const& [a, b] = staged.factors();
  const int count = p.block_rows / 2;
  return late_ptx(fmt::format("wgmma.mma_async.sync.aligned.m64n{0}k16.f32.{1}.{1} {2}, %{3}, "
                              "%{4}, {5:d}, 1, 1, {6:d}, {7:d};",
                              p.block_rows, core::info(staged.type()).name, registers(0, count),
                              count, count + 1, adds, !b.along_terms, !a.along_terms),
                  operands("+f", sums, "0", count),
                  k_tile_operand(b, fmt::format("k_tile_b + warp / 4 * {}", square_bytes), step_b) +
                      ", " + k_tile_operand(a, "k_tile_a", step_a));
}

/// Waits for all but `pending` groups. The compiler is told that it is only now that `sums` change.
std::string settle(parameters const& p, int pending, std::string_view sums = {}) {
  return late_ptx(fmt::format("wgmma.wait_group.sync.aligned {};", pending),
                  operands("+f", sums, "0", sums.empty() ? 0 : p.block_rows / 2));
}

/// Leaves its last group running, but waits for the K-tile before.
std::string multiply_k_tile(parameters const& p, staging const& staged) {
  const std::string commit = late_ptx("wgmma.commit_group.sync.aligned;");
  std::string text = late_ptx("wgmma.fence.sync.aligned;");
  if (staged.parts() == 1) {
    for (int step = 0; step < 4; ++step) text += multiply(p, staged, "sum", step, step);
    return text + commit + settle(p, 1);
  }
  // Tensor cores truncate as they add. So the main product is summed outside them, while they work
  // on the two small ones.
  text += multiply(p, staged, "part", 0, 0, /*adds=*/false) + multiply(p, staged, "part", 2, 2) +
          commit;
  for (int step = 0; step < 4; ++step) text += multiply(p, staged, "rest", step, step ^ 1);
  return text + commit + settle(p, 1, "part") +
         fmt::format("#pragma unroll\nfor (int l = 0; l < {}; ++l) sum[l] += part[l];\n",
                     p.block_rows / 2);
}

std::string multiplying_warpgroup(parameters const& p, tensor_core_product const& product) {
  staging const& staged = product.staged();
  const std::string release = "if (held != 0 && lane == 0) " +
                              ptx("mbarrier.arrive.shared::cta.b64 _, [%0];", {}, R"("r"(held))");
  const std::string start = fmt::format(
      "float sum[{0}] = {{0}}, part[{0}] = {{0}}, rest[{0}] = {{0}};\n"
      "uint held = 0;  // The barrier of the stage that is still being read.",
      p.block_rows / 2);
  return share_registers(p, "inc.sync.aligned.u32 232") +
         for_each_block(p, product, start,
                        wait_for("full", "phase") + multiply_k_tile(p, staged) + release +
                            "held = empty + 8 * stage;",
                        settle(p, 0, staged.parts() == 1 ? "sum" : "rest") + release +
                            "const index_t warp_i = i0, warp_j = j0 + warp * 16;" +
                            store_tiles(product, p.block_rows / 8, 1, p.vector_width));
}

struct gemm_wgmma_generator : gemm_wgmma {
  static constexpr std::string_view name = "gemm_wgmma";

  static std::vector<tuning_axis> search_space() {
    return {{"block_rows", {64, 128, 192, 256}}, {"block_cols", {64, 128}},
            {"stages", {3, 4, 5, 6, 7, 9}},      {"vector_width", {2, 4, 8}},
            {"panel_blocks", {1, 4, 8, 16, 32}}, {"split_depth", {0, 256, 1024}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of(
        {check_at_least({"stages", p.stages}, 2),
         check_multiple({"block_rows", p.block_rows}, {"a run", run_elements}),
         check_multiple({"block_cols", p.block_cols}, {"a warpgroup's columns", warpgroup_cols}),
         check_at_most({"block_rows", p.block_rows}, 256),
         check_at_most({"block_cols", p.block_cols}, 128), check_at_most({"stages", p.stages}, 16),
         check_at_most({"panel_blocks", p.panel_blocks}, 1024), check_run_width(p.vector_width)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const staging staged(kernel_of(form));
    if (auto why = first_of({check_target(90, 90, device), staged.why_unsuited()})) return why;
    if (form.type() != element_type::f32) return "it does not take doubles";
    if (!kernel_of(form).has_narrow_extents()) return "TMA's indices have only 32 bits";
    return first_of({check_at_most({"block_rows", p.block_rows}, 256 / staged.parts()),
                     check_work_group(items(p), 1, device), check_declared_memory(local_bytes(p))});
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const tensor_core_product product = product_of(p, form);
    const auto start_barrier = [](std::string_view barriers, int arrivals) {
      return ptx(fmt::format("mbarrier.init.shared::cta.b64 [%0], {};", arrivals), {},
                 fmt::format(R"("r"({} + 8 * lane))", barriers));
    };
    return render(
        p, R"(
      $only_ptx
      kernel __attribute__((reqd_work_group_size($items, 1, 1)))
      void gemm_wgmma($arguments) {
        local uint4 memory[$local_bytes / 16];
        $prologue
        if (m == 0) return;
        const uint k_tiles = ((uint)(size_t)memory + $period - 1) & -$period, drafts = k_tiles + $stages * $stage_bytes;
        const uint full = drafts + 2 * $map_bytes, empty = full + 8 * $stages, lane = get_local_id(0) % 32;
        int warp = get_local_id(0) / 32;
        $tell_that_it_is_uniform
        if (warp == 0 && lane < $stages) {
          $start_barriers
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        $count_blocks
        if (warp >= 4 * $warpgroups) {
          $ordering_warpgroup
        } else {
          $multiplying_warpgroup
        }
      }
      $other_kernels)",
        {{"only_ptx", only_ptx},
         {"items", items(p)},
         {"arguments", product.arguments()},
         {"local_bytes", local_bytes(p)},
         {"prologue", product.prologue()},
         {"period", swizzle_period},
         {"stage_bytes", stage_bytes(p)},
         {"map_bytes", map_bytes},
         {"tell_that_it_is_uniform", ptx("shfl.sync.idx.b32 %0, %0, 0, 31, -1;", R"("+r"(warp))")},
         {"start_barriers", start_barrier("full", 1) + start_barrier("empty", 4 * warpgroups(p)) +
                                ptx("fence.proxy.async.shared::cta;")},
         {"count_blocks", product.count_blocks()},
         {"warpgroups", warpgroups(p)},
         {"ordering_warpgroup", ordering_warpgroup(p, product)},
         {"multiplying_warpgroup", multiplying_warpgroup(p, product)},
         {"other_kernels", product.other_kernels()}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    return product_of(p, form).launches(name, device.compute_units, 2 * map_bytes, device);
  }

  static bool is_wasteful(kernel_form const& form, device_limits const& device) {
    return is_too_sparse_for_blocks(kernel_of(form)) ||
           staging(kernel_of(form)).is_wasteful(device);
  }

  /// `block_cols` decides which instructions are used.
  static parameters self_check(parameters const& p) { return {.block_cols = p.block_cols}; }
};

}  // namespace

any_template gemm_wgmma_template() { return template_of<gemm_wgmma_generator>(); }

}  // namespace atidlas::ops
