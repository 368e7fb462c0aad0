#include "ops/gemm/split.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/gemm/structure.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops {
namespace {

using core::divide_up;

// So that 32-bit indices reach all of the workspace.
constexpr std::int64_t most_partial_sums = std::int64_t{1} << 28;
constexpr std::int64_t negligible_partial_sums = std::int64_t{1} << 18;
constexpr std::int64_t most_tail_slices = 8;

/// Those that an item of the second kernel loads at once.
constexpr int slices_in_flight = 8;

/// The elements that a work-group of the second kernel finishes. They are few if the slices are
/// many, but enough to use most of what memory sends.
std::int64_t finished_run(std::int64_t items, std::int64_t slices) {
  constexpr std::int64_t least = 4;
  constexpr std::int64_t serial = 4096;
  if (items == 1) return serial;
  const std::uint64_t lanes = divide_up(slices, std::int64_t{2} * slices_in_flight);
  return std::max(items / static_cast<std::int64_t>(std::bit_ceil(lanes)), std::min(least, items));
}

}  // namespace

double rounds_of_blocks(double whole, double split, double slices, double units) {
  const double rounds = std::ceil(whole / units);
  const double left = std::max(split - (rounds * units - whole), 0.0);
  return rounds + std::ceil(left * slices / units) / slices;
}

std::string depth_split::arguments() const {
  return enabled() ? arguments_with_workspace() : form_.arguments();
}

std::string depth_split::arguments_with_workspace() const {
  return fmt::format("{}, global {}* restrict partial_sums", form_.arguments(),
                     codegen::type_name(form_.type()));
}

std::string depth_split::prologue() const {
  if (!enabled()) return form_.prologue() + "const index_t k_begin = 0, k_end = k;";
  constexpr std::string_view in_layers = R"(
    const index_t slice = get_group_id(2);
    const bool is_partial = slices > 1;)";
  constexpr std::string_view in_line = R"(
    const uint blocks_down = max((m + $rows - 1) / $rows, (index_t)1), whole_blocks = split_from / $cols * blocks_down;
    const bool in_tail = get_group_id(0) >= whole_blocks, is_partial = in_tail && slices > 1;
    const uint blocks_across = max(((in_tail ? n - split_from : split_from) + $cols - 1) / $cols, (index_t)1);
    const uint in_part = get_group_id(0) - (in_tail ? whole_blocks : 0);
    $count_needed
    const index_t slice = in_part / blocks;)";
  return form_.prologue() + render(R"(
    const index_t slices = max(extra0, (index_t)1), split_from = extra1;
    $find_slice
    const index_t slice_depth = is_partial ? ((k + slices - 1) / slices + $granule - 1) / $granule * $granule : k;
    const index_t k_begin = slice * slice_depth, k_end = min(k_begin + slice_depth, k);)",
                                   {{"granule", granule_},
                                    {"find_slice", render(grid_ == grid::line ? in_line : in_layers,
                                                          {{"rows", block_.rows},
                                                           {"cols", block_.cols},
                                                           {"count_needed", count_needed()}})}});
}

std::string depth_split::count_needed() const {
  if (!halves()) return "\nconst uint blocks = blocks_down * blocks_across;\n";
  return render(R"(
    uint blocks = blocks_down * blocks_across;
    for (uint col = 0; is_partial && col < blocks_across; ++col) blocks -= col * $cols / $rows;
    )",
                {{"rows", block_.rows}, {"cols", block_.cols}});
}

std::string depth_split::count_blocks() const { return ops::count_blocks(block_) + count_needed(); }

std::string depth_split::locate(int panel, std::string_view index) const {
  ir::kernel const& k = kernel_of(form_);
  const bool has_tail = enabled() && grid_ == grid::line;
  if (!halves())
    return locate_block(k, block_, panel, index, has_tail ? "(in_tail ? split_from : 0)" : "0");
  // The index is of the needed blocks, and so passes over those at the top of each column.
  return render(R"(
    uint among_all = $index;
    for (uint col = 1; is_partial && among_all >= col * blocks_down; ++col) among_all += col * $cols / $rows;)",
                {{"index", index}, {"rows", block_.rows}, {"cols", block_.cols}}) +
         locate_block(k, block_, 1, "among_all");
}

std::string depth_split::locate_own(int panel) const {
  return enabled() ? locate(panel, "in_part - slice * blocks")
                   : ops::count_blocks(block_) + locate(panel, "get_group_id(0)");
}

std::string depth_split::is_needed(codegen::area const& a) const {
  return halves() ? fmt::format("(!is_partial || {} >= {})", a.last_i, a.j) : "true";
}

std::string depth_split::store(position const& at, std::string_view sum) const {
  if (!enabled()) return form_.store(at, sum);
  return fmt::format("{{\nif (is_partial) {{\n{}}} else {}\n}}", save(at, sum),
                     form_.store(at, sum));
}

std::string depth_split::save(position const& at, std::string_view sum) const {
  const std::string address =
      fmt::format("(slice * (n - split_from) - split_from + {}) * m + {}", at.j, at.i);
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
  return halves() ? fmt::format("if {} {{\n{}}}\n", is_needed(codegen::area_of(at)), saves) : saves;
}

// A work-group takes a run of the elements. If that is shorter than the group, several lanes share
// each element's slices, and the first adds what the others found.
std::string depth_split::finishing_kernel(std::int64_t items) const {
  if (!enabled()) return "";
  const element_type type = form_.type();
  const std::string alone = R"(
      for (index_t element = first; element < end; ++element) {
        const index_t row = element % m, col = split_from + element / m;
        if (!$is_summed) continue;
        $T sum = $zero;
        for (index_t slice = 0; slice < slices; ++slice) {
          const $T part = partial_sums[slice * elements + element];
          $add
        }
        $store
      })";
  const std::string together = R"(
      local $T found[$items];
      const int item = get_local_id(0), lanes = $items / (int)run, lane = item / (int)run;
      const index_t element = first + item % (int)run, rows = max(m, (index_t)1);
      const index_t row = element % rows, col = split_from + element / rows;
      const bool has_work = element < end && $is_summed;
      $T sum = $zero;
      for (index_t next = lane; next < slices && has_work; next += $in_flight * lanes) {
        #pragma unroll
        for (int u = 0; u < $in_flight; ++u) {
          const index_t slice = next + u * lanes;
          const $T part = slice < slices ? partial_sums[slice * elements + element] : $zero;
          $add
        }
      }
      found[item] = sum;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (lane == 0 && has_work) {
        for (int other = 1; other < lanes; ++other) {
          const $T part = found[item + other * run];
          $add
        }
        $store
      })";
  const std::string store_both = render(R"(
        for (int side = 0; side < (row == col ? 1 : 2); ++side) {
          const index_t i = side == 0 ? row : col, j = side == 0 ? col : row;
          $store
        })",
                                        {{"store", form_.store({"i", "j"}, "sum")}});
  return render(R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void gemm_finish($arguments) {
      $prologue
      const index_t slices = extra0, split_from = extra1, elements = m * (n - split_from);
      const index_t groups = get_num_groups(0), run = max((elements + groups - 1) / groups, (index_t)1);
      const index_t first = get_group_id(0) * run, end = min(first + run, elements);)" +
                    (items == 1 ? alone : together) + "\n}",
                {{"items", items},
                 {"in_flight", slices_in_flight},
                 {"arguments", arguments()},
                 {"prologue", form_.prologue()},
                 {"T", form_.type_name()},
                 {"zero", codegen::zero(type)},
                 {"is_summed", halves() ? "(row >= col)" : "true"},
                 {"add", codegen::add_to("sum", "part", type)},
                 {"store", halves() ? store_both : form_.store({"row", "col"}, "sum")}});
}

std::int64_t depth_split::needed_blocks() const {
  const std::int64_t down = divide_up(form_.size().m, block_.rows);
  const std::int64_t across = divide_up(form_.size().n, block_.cols);
  std::int64_t blocks = down * across;
  for (std::int64_t col = 0; halves() && col < across; ++col)
    blocks -= col * block_.cols / block_.rows;
  return blocks;
}

// The partial sums take less room than the operands and the result, even once that is rounded up.
std::int64_t depth_split::slices_within(std::int64_t wanted, std::int64_t from) const {
  const auto [m, n, k] = form_.size();
  const double stored = static_cast<double>(halves() ? m : m + n) * static_cast<double>(k) +
                        static_cast<double>(m) * static_cast<double>(n);
  const auto room = static_cast<std::int64_t>(
      std::clamp<double>(0.875 * stored, negligible_partial_sums, most_partial_sums));
  wanted = std::min({wanted, k / least_depth_, room / m / (n - from)});
  return wanted < 2 ? 1 : divide_up(k, core::round_up(divide_up(k, wanted), granule_));
}

depth_split::cut depth_split::cut_for(std::int64_t units) const {
  ir::kernel const& k = kernel_of(form_);
  if (!enabled() || core::count(k.space()) == 0) return {};
  const std::int64_t blocks = needed_blocks();
  if (const std::int64_t wanted = groups_per_unit_ * units / blocks; wanted > 1)
    return {slices_within(wanted, 0)};
  if (grid_ != grid::line || halves() || !k.visits_all() || is_lopsided(k, 0) || is_lopsided(k, 1))
    return {};

  const std::int64_t down = divide_up(k.size.m, block_.rows);
  const std::int64_t whole = blocks / units * units / down * down;
  if (whole == 0 || whole == blocks) return {};
  const std::int64_t from = whole / down * block_.cols;
  const auto rounds = [&](std::int64_t slices) {
    const auto real = [](std::int64_t count) { return static_cast<double>(count); };
    return rounds_of_blocks(real(whole), real(blocks - whole), real(slices), real(units));
  };
  // A tail is split for a twentieth of the time, and each further slice must be worth its sums.
  cut best;
  double least = 0.95 * rounds(1);
  for (std::int64_t wanted = 2; wanted <= most_tail_slices; ++wanted) {
    const std::int64_t slices = slices_within(wanted, from);
    // With more groups than fit at once, an H100 acts as if two whole blocks shared a unit.
    if (whole <= units && whole + slices * (blocks - whole) > 2 * units) break;
    if (slices == 1 || rounds(slices) >= least) continue;
    best = {slices, from};
    least = 0.98 * rounds(slices);
  }
  return best;
}

launch_plan depth_split::launches(launch product, std::int64_t items,
                                  device_limits const& device) const {
  const auto [slices, from] = cut_for(device.compute_units);
  if (slices == 1) return {.launches = {product}, .extra = {1, 0}};

  const auto [m, n, k] = form_.size();
  if (grid_ != grid::box) product.groups[0] = needed_blocks();
  if (grid_ == grid::line) {
    const std::int64_t whole = divide_up(m, block_.rows) * (from / block_.cols);
    product.groups[0] = whole + slices * (product.groups[0] - whole);
  } else {
    product.groups[2] = slices;
  }
  const std::int64_t elements = m * (n - from);
  const launch finishing{"gemm_finish", {divide_up(elements, finished_run(items, slices)), 1, 1}};
  return {.launches = {product, finishing},
          .workspace_bytes = slices * elements * core::info(form_.type()).bytes,
          .extra = {slices, from}};
}

}  // namespace atidlas::ops
