#include "ops/gemm/tensor_core_product.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/evaluation.hpp"
#include "codegen/user_functions.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "ops/gemm/gpu_block.hpp"
#include "ops/gemm/packing.hpp"
#include "ops/gemm/structure.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops {
namespace {

using core::divide_up;

constexpr int finishing_items = 256;
constexpr int region_alignment = 256;

/// One block for each pair of strips.
constexpr gemm::parameters portable{.block_rows = staging::strip,
                                    .block_cols = staging::strip,
                                    .block_depth = 16,
                                    .tile_rows = 8,
                                    .tile_cols = 4,
                                    .vector_width = 4,
                                    .lane_rows = 2,
                                    .fetch_depth = 16,
                                    .panel_blocks = 8};

}  // namespace

std::string tensor_core_product::workspace() const {
  return render(R"(
    const size_t sums_bytes = extra0 > 1 ? (size_t)extra0 * m * n * sizeof *partial_sums : 0;
    global char* workspace = (global char*)partial_sums + (sums_bytes + $unit - 1) / $unit * $unit;)",
                {{"unit", region_alignment}}) +
         staged_.prologue();
}

std::string tensor_core_product::locate(std::string_view index) const {
  return split_.locate(blocks_.panel_blocks, index);
}

std::string tensor_core_product::within_block(std::string_view body) const {
  return within_terms(kernel_of(form_), block_at_origin({blocks_.block_rows, blocks_.block_cols}),
                      blocks_.block_depth, body);
}

std::string tensor_core_product::finish(int count, int width, std::string_view place) const {
  ir::kernel const& k = kernel_of(form_);
  const int piece = std::min(width, form_.target().alignment());
  const auto each_run = [&](std::string_view body) {
    return fmt::format("#pragma unroll\nfor (int run = 0; run < {}; ++run) {{\n{}\n{}}}\n", count,
                       place, body);
  };
  // On sums that are dropped, a user's function might never end, and an index be out of range.
  const bool is_harmless = codegen::user_functions(k).empty() && !checks_indices(k);
  std::string declare;
  std::string save;
  std::string compute;
  std::string store;
  for (int first = 0; first < width; first += piece) {
    const position at{codegen::plus("i", first), "j", piece};
    const std::string sum = codegen::lanes("runs[run]", k.type, first, piece, width);
    const std::string is_wanted =
        fmt::format("{} < m && j < n{}", at.i, staged_.is_scaled() ? " && is_fit[run]" : "");
    save += fmt::format("if ({}) {{\n{}}}\n", is_wanted, split_.save(at, sum));

    // Past an edge, what is computed is the last piece again, and is dropped.
    codegen::evaluation block(
        k, {fmt::format("min({}, m - {})", at.i, piece), "min(j, n - 1)", piece});
    block.give(k.core, sum);
    std::string stores;
    for (ir::output const& out : k.outputs) {
      const std::string kept = fmt::format("result{}_{}", out.slot, first);
      declare += fmt::format(
          "{} {}[{}];\n", codegen::type_name(k.operands[out.slot].view.type, piece), kept, count);
      block.append(fmt::format("{}[run] = {};\n", kept, block.result(out)));
      stores += codegen::store(k, out.slot, at, kept + "[run]");
    }
    compute += fmt::format("if ({}) {}\n", is_harmless ? "true" : is_wanted, block.text());
    store += fmt::format(
        "if ({} && {}) {{\n{}}}\n", is_wanted,
        k.visits_all() ? "true" : codegen::visited_band().touches(codegen::area_of(at)), stores);
  }
  const std::string unscale = render(R"(
      const $V scale = *(global const $V*)(scales + min(i, lines_a - $width)) * scales[lines_a + min(j, n - 1)];
      is_fit[run] = scale.s0 != 0;
      runs[run] *= scale;
      )",
                                     {{"V", form_.type_name(width)}, {"width", width}});
  return (staged_.is_scaled() ? fmt::format("bool is_fit[{}];\n", count) + each_run(unscale) : "") +
         (split_.enabled() ? fmt::format("if (is_partial) {{\n{}}} else ", each_run(save)) : "") +
         fmt::format("{{\n{}{}{}}}\n", declare, each_run(compute), each_run(store));
}

std::string tensor_core_product::portable_kernel() const {
  return render(R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void gemm_unscaled($arguments) {
      $declarations
      $prologue
      $coordinates
      $locate
      if (m == 0 || (scales[i0] != 0 && scales[lines_a + j0] != 0)) return;
      $multiply
      $store
    })",
                {{"items", gpu_block::items(portable)},
                 {"arguments", arguments()},
                 {"declarations", gpu_block::declarations(portable, form_)},
                 {"prologue", prologue()},
                 {"coordinates", gpu_block::coordinates(gpu_block::tiling(portable, form_))},
                 {"locate", ops::count_blocks({staging::strip, staging::strip}) +
                                locate_block(kernel_of(form_), {staging::strip, staging::strip},
                                             portable.panel_blocks, "get_group_id(0)")},
                 {"multiply", gpu_block::multiply_block(portable, form_)},
                 {"store", gpu_block::store_tile(portable, form_, split_)}});
}

std::string tensor_core_product::other_kernels() const {
  return packing_kernels(staged_, arguments(), form_.prologue() + workspace()) +
         (staged_.is_scaled() ? portable_kernel() : "") + split_.finishing_kernel(finishing_items);
}

launch_plan tensor_core_product::launches(std::string_view kernel, std::int64_t most_groups,
                                          int bytes_per_group, device_limits const& device) const {
  const auto [m, n, k] = form_.size();
  const std::int64_t blocks = divide_up(m, blocks_.block_rows) * divide_up(n, blocks_.block_cols);
  launch_plan plan = split_.launches({kernel, {blocks, 1, 1}}, finishing_items, device);
  launch product = plan.launches[0];
  const launch finishing = plan.launches[1];
  const std::int64_t slices = product.groups[2];
  // As few groups as finish in the same number of turns.
  product.groups[0] = divide_up(product.groups[0], divide_up(product.groups[0], most_groups));
  plan.workspace_bytes = core::round_up(plan.workspace_bytes, region_alignment) +
                         kernel_of(form_).batches * (staged_.workspace_bytes() +
                                                     product.groups[0] * slices * bytes_per_group);

  plan.launches = {};
  if (const std::int64_t strips = staged_.strips(); strips > 0) {
    const std::int64_t chunks = std::clamp<std::int64_t>(
        std::min(8 * device.compute_units / strips, k / staging::strip), 1, staging::most_chunks);
    if (staged_.is_scaled()) plan.launches.push_back({"gemm_measure", {strips, chunks, 1}});
    plan.launches.push_back({"gemm_pack", {strips, chunks, 1}});
  }
  plan.launches.push_back(product);
  if (staged_.is_scaled())
    plan.launches.push_back(
        {"gemm_unscaled",
         {divide_up(m, staging::strip) * divide_up(n, staging::strip), 1, slices}});
  plan.launches.push_back(finishing);
  return plan;
}

}  // namespace atidlas::ops
