#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>

#include "core/arithmetic.hpp"
#include "ops/descriptor.hpp"
#include "ops/shared/group_scan.hpp"
#include "ops/shared/operands.hpp"

namespace atidlas::ops {
namespace {
struct compress_parameters {
  int group_size = 1;
  int item_flags = 256;  ///< Neighbours in the mask that one work-item looks at.
  int split_groups = 4;  ///< Work-groups per compute unit.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::compress_parameters, group_size, item_flags, split_groups);

namespace atidlas::ops {
namespace {

using core::divide_up;

/// Each work-group takes a slice of the mask, and a first launch counts what each slice keeps. Then
/// the group lists the kept places of a tile in local memory, and writes their elements in order.
struct compress_generator {
  static constexpr std::string_view name = "compress";
  using parameters = compress_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {1, 64, 256, 512}},
            {"item_flags", {4, 8, 16, 1024}},
            {"split_groups", {2, 4, 8, 16}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_power_of_two({"group_size", p.group_size}, 1024),
                     check_at_most({"group_size * item_flags", tile(p)}, 1 << 15)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& /*form*/,
                             device_limits const& device) {
    return first_of({check_work_group(p.group_size, 1, device),
                     check_local_memory(2 * tile(p) + std::int64_t{8} * p.group_size, device)});
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const std::vector<accessor> inputs = form.inputs();
    const accessor mask = inputs.back().as(element_type::boolean);
    // Alone, an item can write a place before it knows whether to keep it, and needs no branch.
    constexpr std::string_view list_alone = R"(
      uint total = 0;
      for (int s = 0; s < length; ++s) {
        const index_t e = top + s;
        kept[total] = s;
        total += $flag;
      })";
    constexpr std::string_view list_together = R"(
      bool flags[$item_flags];
      uint own = 0, total;
      #pragma unroll
      for (int s = 0; s < $item_flags; ++s) {
        const index_t e = top + min(item * $item_flags + s, length - 1);
        flags[s] = $flag & (item * $item_flags + s < length);
        own += flags[s];
      }
      uint place = sum_before(shares, own, &total);
      #pragma unroll
      for (int s = 0; s < $item_flags; ++s) {
        if (flags[s]) kept[place++] = item * $item_flags + s;
      })";
    vocabulary words(p, form);
    words.add({{"flag", mask.load({"e", "0"})}, {"tile", tile(p)}});
    words.add({{"share", render(words, R"(
        $prologue
        local uint shares[2 * $group_size];
        const int item = get_local_id(0), slice = get_group_id(0);
        const index_t begin = slice * extra0, end = min(begin + extra0, $rows);)",
                                {{"rows", mask.rows()}})}});
    return render(words, R"(
      $group_count
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void count_slices($arguments, global uint* restrict counts) {
        $share
        uint own = 0, total;
        $unroll
        for (index_t e = begin + item; e < end; e += $group_size) own += $flag;
        sum_before(shares, own, &total);
        if (item == 0 && m > 0) counts[slice] = total;
      }

      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void compress($arguments, global const uint* restrict counts) {
        $share
        local ushort kept[$tile];
        // The counts are added in halves, since their sum may need over 32 bits.
        uint low = 0, high = 0;
        for (int s = item; s < slice; s += $group_size) {
          low += counts[s] & 0xffff;
          high += counts[s] >> 16;
        }
        sum_before(shares, low, &low);
        sum_before(shares, high, &high);
        index_t written = ((long)high << 16) + low;
        for (index_t top = begin; top < end; top += $tile) {
          const int length = min(end - top, (index_t)$tile);
          $list
          barrier(CLK_LOCAL_MEM_FENCE);
          const int count = min((index_t)total, m - written);
          $unroll
          for (int s = item; s < count; s += $group_size) {
            const index_t i = written + s, e = top + kept[s];
            $store
          }
          written += count;
        }
      })",
                  {{"group_count", group_count(p.group_size)},
                   {"unroll", p.group_size > 1 ? "#pragma unroll 8" : ""},
                   {"list", render(words, p.group_size == 1 ? list_alone : list_together)},
                   {"store", store(form)}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    constexpr std::int64_t least_depth = 8192;
    constexpr std::int64_t most_depth = 1 << 30;
    constexpr std::int64_t most_slices = 1 << 15;
    const std::int64_t length = form.inputs().back().size().rows;
    const std::int64_t wanted = std::min(device.compute_units * p.split_groups, most_slices);
    const std::int64_t depth =
        core::round_up(std::clamp(divide_up(length, wanted), least_depth, most_depth), tile(p));
    const std::int64_t slices = divide_up(length, depth);
    return {.launches = {launch{"count_slices", {slices - 1, 1, 1}}, launch{name, {slices, 1, 1}}},
            .workspace_bytes = 4 * (slices - 1),
            .extra = {depth}};
  }

  static bool takes_whole(parameters const& /*p*/, kernel_form const& /*form*/,
                          device_limits const& /*device*/) {
    return true;
  }

 private:
  static std::int64_t tile(parameters const& p) {
    return std::int64_t{p.group_size} * p.item_flags;
  }

  /// Of element `e`, or of its place if there are no values.
  static std::string store(kernel_form const& form) {
    const std::vector<accessor> inputs = form.inputs();
    return form.store({"i", "0"}, inputs.size() > 1 ? inputs[0].load({"e", "0"}) : "e");
  }
};

ir::result_types result_type(element_type computed, std::span<const core::per_axis> operands,
                             ir::attributes const& given) {
  core::per_axis extents = operands.back();
  if (core::collapsed(extents, 1U << given.axis) != core::unit_extents || operands[0] != extents) {
    throw shape_error(
        fmt::format("cannot select from {} by a mask of {}: both are to be one vector",
                    core::describe(operands[0]), core::describe(extents)));
  }
  extents[given.axis] = given.count;
  return {{computed, extents}};
}

void decompose(ir::composer& out, std::span<const view> results, std::span<const view> operands,
               ir::attributes const& /*given*/) {
  static auto const& kernels = detail::define({.name = "compress", .overwrites = true});
  out.update(kernels, results[0], operands, {});
}

/// Of values and a mask, the values where the mask is not zero. Of a mask alone, those places. The
/// count is how many there are.
constexpr ir::composite compress{"compress", ir::composition::by_lines, result_type, decompose};

void write_selection(example& e) {
  const std::int64_t length = e.form().size.m * e.form().size.n + 1;
  const std::int64_t count = length - divide_up(length, 3);
  const view kept = e.result({count, 1});
  const view values = e.input({length, 1});
  const view mask = e.array(element_type::u8, {length, 1}, {contents::indices, 3});
  const ir::attributes given{.count = count, .axis = core::row_axis};
  e.assign(kept, e.statements().apply(
                     {op::composite, e.type(), ir::scalar_bits(given), nullptr, &compress},
                     {e.leaf(values), e.leaf(mask)}));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    const host_matrix x = before(values);
    return {after(kept), {count, 1, [&](auto i, auto /*j*/) { return x(i + i / 2 + 1); }}};
  });
}

}  // namespace

descriptor describe_compress() {
  return {.name = "compress",
          .composites = {&compress},
          .templates = {template_of<compress_generator>()},
          .write_example = write_selection,
          .timed =
              [](tuning_target const& t) {
                return std::vector<timed_set>{{.forms = {{{t.room, 1}}}}};
              },
          .verified = awkward_forms(1),
          .selftests = {{.form = {.size = {20011, 1}}, .types = {element_type::f32}}}};
}

}  // namespace atidlas::ops
