#include "ops/gemm/split.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops {
namespace {

using core::divide_up;

// So that 32-bit indices reach all of the workspace.
constexpr std::int64_t most_partial_sums = std::int64_t{1} << 28;

}  // namespace

std::string depth_split::arguments() const {
  return enabled() ? arguments_with_workspace() : form_.arguments();
}

std::string depth_split::arguments_with_workspace() const {
  return fmt::format("{}, global {}* restrict partial_sums", form_.arguments(),
                     codegen::type_name(form_.type()));
}

std::string depth_split::prologue() const {
  if (!enabled()) return form_.prologue() + "const index_t k_begin = 0, k_end = k;";
  return form_.prologue() + R"(
    const index_t slices = extra0, slice_depth = extra1, slice = get_group_id(2);
    const index_t k_begin = slice * slice_depth, k_end = min(k_begin + slice_depth, k);)";
}

std::string depth_split::store(position const& at, std::string_view sum) const {
  if (!enabled()) return form_.store(at, sum);
  return fmt::format("{{\nif (slices > 1) {{\n{}}} else {}\n}}", save(at, sum),
                     form_.store(at, sum));
}

std::string depth_split::save(position const& at, std::string_view sum) const {
  const std::string address = fmt::format("(slice * n + {}) * m + {}", at.j, at.i);
  const element_type type = form_.type();
  std::string saves;
  if (at.width > 1 && !core::is_complex(type)) {
    saves = fmt::format("vstore{}({}, 0, partial_sums + ({}));\n", at.width, sum, address);
  } else {
    for (int l = 0; l < at.width; ++l) {
      saves += fmt::format("partial_sums[{}] = {};\n", codegen::plus(address, l),
                           codegen::lane(sum, type, l, at.width));
    }
  }
  return saves;
}

std::string depth_split::finishing_kernel(std::int64_t items) const {
  if (!enabled()) return "";
  return render(
      R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void gemm_finish($arguments) {
      $prologue
      const index_t slices = extra0, elements = m * n;
      const index_t turns = (elements + get_global_size(0) - 1) / get_global_size(0);
      const index_t first = get_group_id(0) * turns * $items, end = min(first + turns * $items, elements);
      for (index_t element = first + get_local_id(0); element < end; element += $items) {
        $T sum = $zero;
        #pragma unroll 16
        for (index_t slice = 0; slice < slices; ++slice) {
          $add
        }
        const index_t i = element % m, j = element / m;
        $store
      }
    })",
      {{"items", items},
       {"arguments", arguments()},
       {"prologue", form_.prologue()},
       {"T", form_.type_name()},
       {"zero", codegen::zero(form_.type())},
       {"add", codegen::add_to("sum", "partial_sums[slice * elements + element]", form_.type())},
       {"store", form_.store({"i", "j"}, "sum")}});
}

launch_plan depth_split::launches(launch product, std::int64_t elements_per_group,
                                  device_limits const& device) const {
  const auto [m, n, k] = form_.size();
  const std::int64_t blocks = product.groups[0] * product.groups[1];
  const std::int64_t wanted = enabled()
                                  ? std::min({groups_per_unit_ * device.compute_units / blocks,
                                              k / least_depth_, most_partial_sums / (m * n)})
                                  : 1;
  if (wanted < 2 || k <= granule_) return {.launches = {product}, .extra = {1, k}};

  const std::int64_t depth = core::round_up(divide_up(k, wanted), granule_);
  const std::int64_t slices = divide_up(k, depth);
  product.groups[2] = slices;
  return {
      .launches = {product, launch{"gemm_finish", {divide_up(m * n, elements_per_group), 1, 1}}},
      .workspace_bytes = slices * m * n * core::info(form_.type()).bytes,
      .extra = {slices, depth}};
}

}  // namespace atidlas::ops
