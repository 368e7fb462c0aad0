#include "ops/gemm/split.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops {
namespace {

using core::divide_up;

// So that 32-bit indices reach all of the workspace.
constexpr std::int64_t most_partial_sums = std::int64_t{1} << 28;

/// Those that an item of the second kernel loads at once.
constexpr int slices_in_flight = 8;

/// The elements that a work-group of the second kernel finishes. They are few if the slices are
/// many, but enough to use most of what memory sends.
std::int64_t finished_run(std::int64_t items, std::int64_t slices) {
  constexpr std::int64_t least = 4;
  constexpr std::int64_t serial = 4096;
  if (items == 1) return serial;
  const std::uint64_t lanes = divide_up(slices, 2 * slices_in_flight);
  return std::max(items / static_cast<std::int64_t>(std::bit_ceil(lanes)), std::min(least, items));
}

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

// A work-group takes a run of the elements. If that is shorter than the group, several lanes share
// each element's slices, and the first adds what the others found.
std::string depth_split::finishing_kernel(std::int64_t items) const {
  if (!enabled()) return "";
  const element_type type = form_.type();
  const std::string alone = R"(
      for (index_t element = first; element < end; ++element) {
        $T sum = $zero;
        for (index_t slice = 0; slice < slices; ++slice) {
          const $T part = partial_sums[slice * elements + element];
          $add
        }
        const index_t i = element % m, j = element / m;
        $store
      })";
  const std::string together = R"(
      local $T found[$items];
      const int item = get_local_id(0), lanes = $items / (int)run, lane = item / (int)run;
      const index_t element = first + item % (int)run;
      $T sum = $zero;
      for (index_t next = lane; next < slices && element < end; next += $in_flight * lanes) {
        #pragma unroll
        for (int u = 0; u < $in_flight; ++u) {
          const index_t slice = next + u * lanes;
          const $T part = slice < slices ? partial_sums[slice * elements + element] : $zero;
          $add
        }
      }
      found[item] = sum;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (lane == 0 && element < end) {
        for (int other = 1; other < lanes; ++other) {
          const $T part = found[item + other * run];
          $add
        }
        const index_t i = element % m, j = element / m;
        $store
      })";
  return render(R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void gemm_finish($arguments) {
      $prologue
      const index_t slices = extra0, elements = m * n, groups = get_num_groups(0);
      const index_t run = max((elements + groups - 1) / groups, (index_t)1);
      const index_t first = get_group_id(0) * run, end = min(first + run, elements);)" +
                    (items == 1 ? alone : together) + "\n}",
                {{"items", items},
                 {"in_flight", slices_in_flight},
                 {"arguments", arguments()},
                 {"prologue", form_.prologue()},
                 {"T", form_.type_name()},
                 {"zero", codegen::zero(type)},
                 {"add", codegen::add_to("sum", "part", type)},
                 {"store", form_.store({"i", "j"}, "sum")}});
}

launch_plan depth_split::launches(launch product, std::int64_t items,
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
  const launch finishing{"gemm_finish", {divide_up(m * n, finished_run(items, slices)), 1, 1}};
  return {.launches = {product, finishing},
          .workspace_bytes = slices * m * n * core::info(form_.type()).bytes,
          .extra = {slices, depth}};
}

}  // namespace atidlas::ops
