#include <fmt/core.h>

#include <atidlas/templates/gemm_nvidia.hpp>
#include <limits>

#include "core/element_types.hpp"
#include "ops/gemm/nvidia/tiles.hpp"
#include "ops/gemm/nvidia/warp_operand.hpp"
#include "ops/gemm/structure.hpp"
#include "ops/gemm/templates.hpp"
#include "ops/shared/ptx.hpp"

// K-tiles go round a ring of stages. After a K-tile's barrier every warp has finished with the
// stage before it, so that one is refilled while this one is multiplied.

namespace atidlas::ops {
namespace {

using namespace nvidia;
using parameters = gemm_mma::parameters;

int warps_down(parameters const& p) { return p.block_rows / p.tile_rows; }
int items(parameters const& p) { return warps_down(p) * (p.block_cols / p.tile_cols) * warp_size; }

tensor_core_product product_of(parameters const& p, kernel_form const& form) {
  return {
      {p.block_rows, p.block_cols, p.block_depth, p.panel_blocks, p.split_depth, p.split_groups},
      form};
}

std::array<warp_operand, 2> k_tiles_of(parameters const& p, staging const& staged) {
  const warp_operand a(staged, 0, p, items(p), 0);
  return {a, warp_operand(staged, 1, p, items(p), a.bytes())};
}

/// One real part of an array of fragments or of sums.
struct operand {
  std::string_view array;
  std::string_view part{};
  std::string_view sign{};
};

/// Adds the product of tile `c` of `b` and tile `r` of `a` to the four sums from `at` on.
std::string multiply(parameters const& p, element_type type, operand sums, std::string_view at,
                     operand b, operand a) {
  const bool is_narrow = core::info(type).bytes == 2;
  const std::string_view kind = is_narrow ? "r" : "d";
  const std::string first = fmt::format("{}{}[c]", b.sign, b.array);
  const std::string second = fmt::format("{}[r / 2]", a.array);
  if (is_narrow || p.wide_steps) {
    const std::string shape =
        is_narrow ? fmt::format("m16n8k16.row.col.f32.{0}.{0}.f32", core::info(type).name)
                  : "m16n8k8.row.col.f64.f64.f64.f64";
    return ptx(fmt::format("mma.sync.aligned.{0} {1}, {2}, {3}, {1};", shape, registers(0, 4),
                           registers(4, 4), registers(8, 2)),
               operands(is_narrow ? "+f" : "+d", sums.array, at, 4, sums.part),
               operands(kind, first, "0", 4, b.part) + ", " +
                   operands(kind, second, "r % 2 * 2", 2, a.part));
  }
  std::string text;
  for (int quarter = 0; quarter < 4; ++quarter) {
    text +=
        ptx("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};",
            operands("+d", sums.array, fmt::format("{} + {}", at, quarter % 2 * 2), 2, sums.part),
            operands(kind, first, std::to_string(quarter), 1, b.part) + ", " +
                operands(kind, second, fmt::format("r % 2 * 2 + {}", quarter / 2), 1, a.part));
  }
  return text;
}

/// Multiplies the step at `term`, which is 16 terms of a narrow type or 8 of doubles.
std::string multiply_step(parameters const& p, staging const& staged, int term) {
  const auto [a, b] = k_tiles_of(p, staged);
  const auto each_tile = [&](std::string const& body) {
    return render(R"(
      #pragma unroll
      for (int tile = 0; tile < $down * $across; ++tile) {
        const int r = tile / $across, c = tile % $across;
        $body
      }
      )",
                  {{"down", p.tile_rows / 8}, {"across", p.tile_cols / 16}, {"body", body}});
  };
  const auto add = [&](operand sums, operand from_b, operand from_a) {
    return each_tile(multiply(p, staged.type(), sums, "tile * 4", from_b, from_a));
  };
  std::string text = a.load_fragments("step_a", term) + b.load_fragments("step_b", term);
  if (staged.parts() == 2) {
    // Tensor cores truncate as they add, so the main product is summed outside them.
    text += each_tile("float part[4] = {0};\n" +
                      multiply(p, staged.type(), {"part"}, "0", {"step_b"}, {"step_a"}) +
                      "#pragma unroll\nfor (int l = 0; l < 4; ++l) sum[tile * 4 + l] += part[l];");
    text += a.load_fragments("rest_a", term + 16) + b.load_fragments("rest_b", term + 16) +
            add({"rest"}, {"rest_b"}, {"step_a"}) + add({"rest"}, {"step_b"}, {"rest_a"});
  } else if (core::is_complex(staged.type())) {
    text += add({"sum", ".re"}, {"step_b", ".re"}, {"step_a", ".re"}) +
            add({"sum", ".im"}, {"step_b", ".re"}, {"step_a", ".im"}) +
            add({"sum", ".re"}, {"step_b", ".im", "-"}, {"step_a", ".im"}) +
            add({"sum", ".im"}, {"step_b", ".im"}, {"step_a", ".re"});
  } else {
    text += add({"sum"}, {"step_b"}, {"step_a"});
  }
  return "{\n" + text + "}\n";
}

std::string multiply_k_tiles(parameters const& p, staging const& staged) {
  const auto [a, b] = k_tiles_of(p, staged);
  const int step = core::info(staged.type()).bytes == 2 ? 16 * staged.parts() : 8;
  std::string later_steps;
  for (int term = step; term < p.block_depth * staged.parts(); term += step)
    later_steps += multiply_step(p, staged, term);
  return render(p, R"(
    $start
    int reading = 0, writing = 0;
    #pragma unroll 1
    for (; writing < ($stages - 1) * $stage_bytes; writing += $stage_bytes) {
      $fetch
    }
    #pragma unroll 1
    for (index_t k0 = k_begin; k0 < k_end; k0 += $block_depth) {
      $wait
      barrier(CLK_LOCAL_MEM_FENCE);
      $first_step
      $fetch
      $later_steps
      writing = reading;
      reading = reading == ($stages - 1) * $stage_bytes ? 0 : reading + $stage_bytes;
    }
    $drain)",
                {{"start", a.start() + b.start()},
                 {"stage_bytes", a.bytes() + b.bytes()},
                 {"fetch", a.fetch() + b.fetch() + ptx("cp.async.commit_group;")},
                 {"wait", ptx(fmt::format("cp.async.wait_group {};", p.stages - 2))},
                 {"first_step", multiply_step(p, staged, 0)},
                 {"later_steps", later_steps},
                 {"drain", ptx("cp.async.wait_group 0;")}});
}

int local_bytes(parameters const& p, staging const& staged) {
  const auto [a, b] = k_tiles_of(p, staged);
  return p.stages * (a.bytes() + b.bytes());
}

struct gemm_mma_generator : gemm_mma {
  static constexpr std::string_view name = "gemm_mma";

  static std::vector<tuning_axis> search_space() {
    return {{"block_rows", {16, 32, 64, 128, 256}},
            {"block_cols", {16, 32, 64, 128, 256}},
            {"block_depth", {8, 16, 32, 64, 128}},
            {"tile_rows", {16, 32, 64}},
            {"tile_cols", {16, 32, 64}},
            {"stages", {2, 3, 4, 5}},
            {"wide_steps", {0, 1}},
            {"vector_width", {2, 4, 8}},
            {"panel_blocks", {1, 4, 8, 16}},
            {"split_depth", {0, 128, 512}},
            {"split_groups", {1, 2, 4}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_power_of_two({"block_rows", p.block_rows}, 512),
                     check_power_of_two({"block_cols", p.block_cols}, 512),
                     check_power_of_two({"block_depth", p.block_depth}, 256),
                     check_power_of_two({"tile_rows", p.tile_rows}, p.block_rows),
                     check_power_of_two({"tile_cols", p.tile_cols}, p.block_cols),
                     check_at_least({"stages", p.stages}, 2),
                     check_multiple({"tile_rows", p.tile_rows}, {"a fragment's lines", 16}),
                     check_multiple({"tile_cols", p.tile_cols}, {"a fragment's lines", 16}),
                     check_at_most({"stages", p.stages}, 16),
                     check_at_most({"panel_blocks", p.panel_blocks}, 1024),
                     check_run_width(p.vector_width)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const staging staged(kernel_of(form));
    constexpr int any = std::numeric_limits<int>::max();
    if (auto why =
            first_of({check_target(p.wide_steps ? 90 : 80, any, device), staged.why_unsuited()}))
      return why;
    const int sums = p.tile_rows * p.tile_cols * staged.parts() * core::info(form.type()).bytes / 4;
    return first_of(
        {check_multiple({"block_depth", p.block_depth},
                        {"a step", core::info(staged.type()).bytes == 2 ? 16 : 8}),
         check_at_most({"an item's registers for sums", sums / warp_size}, 128),
         check_at_most(
             {"a work-group's registers for sums", std::int64_t{sums} / warp_size * items(p)},
             32768),
         check_work_group(items(p), 1, device), check_declared_memory(local_bytes(p, staged))});
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const tensor_core_product product = product_of(p, form);
    return render(
        {p, form}, R"(
      $only_ptx
      $definitions
      kernel __attribute__((reqd_work_group_size($items, 1, 1)))
      void gemm_mma($arguments) {
        local uint4 memory[$local_bytes / 16] __attribute__((aligned(128)));
        $prologue
        if (m == 0) return;
        const uint k_tiles = (uint)(size_t)memory;
        const int item = get_local_id(0) % $items, lane = item % 32;
        const int warp_row = item / 32 % $warps_down * $tile_rows, warp_col = item / 32 / $warps_down * $tile_cols;
        $locate
        $T sum[$sums] = {0}, rest[$sums] = {0};
        $multiply
        const index_t warp_i = i0 + warp_row, warp_j = j0 + warp_col;
        $store
      }
      $other_kernels)",
        {{"only_ptx", only_ptx},
         {"definitions", warp_operand::definitions},
         {"items", items(p)},
         {"arguments", product.arguments()},
         {"local_bytes", local_bytes(p, product.staged())},
         {"prologue", product.prologue()},
         {"warps_down", warps_down(p)},
         {"locate", product.count_blocks() + product.locate("get_group_id(0)")},
         {"sums", p.tile_rows * p.tile_cols / warp_size},
         {"multiply", product.within_block(multiply_k_tiles(p, product.staged()))},
         {"store", store_tiles(product, p.tile_rows / 8, p.tile_cols / 16, p.vector_width)},
         {"other_kernels", product.other_kernels()}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    return product_of(p, form).launches(name, std::numeric_limits<std::int32_t>::max(), 0, device);
  }

  static bool is_wasteful(kernel_form const& form, device_limits const& device) {
    return is_too_sparse_for_blocks(kernel_of(form)) ||
           staging(kernel_of(form)).is_wasteful(device);
  }

  /// `wide_steps` decides which instructions are used.
  static parameters self_check(parameters const& p) { return {.wide_steps = p.wide_steps}; }
};

}  // namespace

any_template gemm_mma_template() { return template_of<gemm_mma_generator>(); }

}  // namespace atidlas::ops
