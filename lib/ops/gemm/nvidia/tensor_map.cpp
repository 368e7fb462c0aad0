#include "ops/gemm/nvidia/tensor_map.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "ops/generator.hpp"
#include "ops/shared/ptx.hpp"

namespace atidlas::ops::nvidia {

std::string describe_factor(staging const& staged, staging::factor const& f, int lines,
                            std::string_view draft) {
  const auto set = [&](std::string_view field, int bits, std::string_view value,
                       std::string const& input = {}) {
    return late_ptx(fmt::format("tensormap.replace.tile.{}.shared::cta.b1024.b{} [%0], {};", field,
                                bits, value),
                    {}, fmt::format(R"("r"({}){}{})", draft, input.empty() ? "" : ", ", input));
  };
  const std::string all_lines = fmt::format(R"("r"((int){}))", f.extent);
  const std::string all_terms = staged.parts() == 1 ? R"("r"((int)k))" : R"("r"((uint)terms))";
  const std::string fields =
      set("global_address", 64, "%1", fmt::format(R"("l"(factor_{}))", f.name)) +
      set("rank", 32, "1") + set("global_dim", 32, "0, %1", f.along_terms ? all_terms : all_lines) +
      set("global_dim", 32, "1, %1", f.along_terms ? all_lines : all_terms) +
      set("global_stride", 64, "0, %1", fmt::format(R"("l"(2 * pitch_{}))", f.name)) +
      set("box_dim", 32, fmt::format("0, {}", run_elements)) +
      set("box_dim", 32, fmt::format("1, {}", f.along_terms ? lines : run_elements)) +
      set("element_stride", 32, "0, 1") + set("element_stride", 32, "1, 1") +
      set("elemtype", 32, "6") +     // Halves; any 16 bits are copied alike.
      set("swizzle_mode", 32, "3");  // Over 128 bytes.
  const std::string map = fmt::format(R"("l"(map_{}))", f.name);
  return render(
      R"(
    $clear
    $converge
    if (lane == 0) {
      $fields
    }
    $converge
    $publish
    $acquire)",
      {{"clear", ptx("st.shared.b32 [%0], 0;", {}, fmt::format(R"("r"({} + 4 * lane))", draft))},
       {"converge", ptx("bar.warp.sync -1;")},
       {"fields", fields},
       {"publish", late_ptx("tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release."
                            "gpu.sync.aligned [%0], [%1], 128;",
                            {}, fmt::format(R"({}, "r"({}))", map, draft))},
       {"acquire", late_ptx("fence.proxy.tensormap::generic.acquire.gpu [%0], 128;", {}, map) +
                       // The fence is itself asynchronous.
                       ptx("cp.async.bulk.commit_group;") +
                       ptx("cp.async.bulk.wait_group.read 0;")}});
}

std::string order_k_tile(staging const& staged, staging::factor const& f, int lines,
                         std::string_view first_line, std::string_view to,
                         std::string_view barrier) {
  const std::string term = fmt::format("(int)k0 * {}", staged.parts());
  std::string text;
  for (int square = 0; square < (f.along_terms ? 1 : lines / run_elements); ++square) {
    const std::string line = fmt::format("(int){} + {}", first_line, square * run_elements);
    text +=
        ptx("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], "
            "[%1, {%2, %3}], [%4];",
            {},
            fmt::format(R"("r"({} + {}), "l"(map_{}), "r"({}), "r"({}), "r"({}))", to,
                        square * square_bytes, f.name, f.along_terms ? term : line,
                        f.along_terms ? line : term, barrier));
  }
  return text;
}

// A descriptor has, in units of 16 bytes, the address, the distance between squares and that
// between groups of eight runs; and then the kind of swizzling.
std::string swizzled_operand(std::string_view at, int offset, int between_squares) {
  const std::uint64_t layout = static_cast<std::uint64_t>(between_squares / 16) << 16U |
                               std::uint64_t{swizzle_period / 16} << 32U | std::uint64_t{1} << 62U;
  return fmt::format(R"("l"({:#x}UL | ((({}) & 0x3ffff) / 16 + {})))", layout, at, offset / 16);
}

std::string k_tile_operand(staging::factor const& f, std::string_view at, int step) {
  return swizzled_operand(at, step * 16 * (f.along_terms ? 2 : run_bytes), square_bytes);
}

}  // namespace atidlas::ops::nvidia
