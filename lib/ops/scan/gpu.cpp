#include <algorithm>

#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/scan/templates.hpp"
#include "ops/shared/group_scan.hpp"
#include "ops/shared/operands.hpp"

namespace atidlas::ops {
namespace {
struct scan_parameters {
  int group_size = 1;
  int item_terms = 1;    ///< Neighbours in a line that one work-item scans in its registers.
  int group_lines = 1;   ///< The fewest that a work-group takes, where lines are interleaved.
  int split_groups = 1;  ///< Work-groups per compute unit, where lines are cut into slices.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::scan_parameters, group_size, item_terms, group_lines,
                     split_groups);

namespace atidlas::ops {
namespace {

using core::divide_up;

/// A work-group takes some lines, and walks along them a tile at a time. The tile passes through
/// local memory, so that memory is read and written in order at any length and alignment.
struct scan_generator {
  static constexpr std::string_view name = "scan";
  using parameters = scan_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {64, 128, 256, 512}},
            {"item_terms", {2, 4, 8, 16}},
            {"group_lines", {8, 16, 32}},
            {"split_groups", {2, 4, 8, 16}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_power_of_two({"group_size", p.group_size}, 1024),
                     check_power_of_two({"item_terms", p.item_terms}, 32),
                     check_at_most({"group_lines", p.group_lines}, p.group_size)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const std::int64_t bytes = std::int64_t{padded_tile(p)} * core::info(form.type()).value_bytes +
                               std::int64_t{2} * p.group_size * state_bytes(form);
    return first_of({check_work_group(p.group_size, 1, device), check_local_memory(bytes, device)});
  }

  // The tile has its elements in the order of memory. Its place `e` is `along(e)` from the top of
  // line `beside(e)`. Past the tile's last element that one is read again, and nothing is stored.
  static std::string source(parameters const& p, kernel_form const& form) {
    const bool across = mostly_runs_across(form);
    vocabulary words(p, form);
    words.add({{"load", compute_operand(form, {"i", "j"}, form.type(), "loaded[s]")}});
    words.add({{"share", render(words, R"(
        $prologue
        local state_t shares[2 * $group_size];
        const int item = get_local_id(0), lanes = max((int)extra0, 1), span = lanes * $item_terms;
        const int lines = clamp(n, (index_t)1, (index_t)($group_size / lanes)), spacing = $spacing;
        const index_t depth = max(extra1, (index_t)1), slices = (m + depth - 1) / depth;
        const uint strips = max((n + lines - 1) / lines, (index_t)1);
        const index_t slice = (uint)get_group_id(0) / strips, left = (uint)get_group_id(0) % strips * lines;
        const index_t begin = slice * depth, end = min(begin + depth, m);
        const int last_line = min((index_t)lines, n - left) - 1;
        // An item that no line needs is the only lane of one that does not exist.
        const bool is_idle = item >= lines * lanes;
        const int line = is_idle ? lines : $line, lane = is_idle ? 0 : $lane, own_lanes = is_idle ? 1 : lanes;
        totals += (get_group_id(2) * n + left + min(line, last_line)) * slices;
        state_t carry = identity, error = no_error;)",
                                {{"spacing", across ? "lines" : "1"},
                                 {"line", across ? "item % lines" : "item / lanes"},
                                 {"lane", across ? "item / lines" : "item % lanes"}})}});
    return render(words, R"(
      $algebra
      $group_scan
      #define padded(e) ((e) + (e) / 32)
      #define quotient(e) (int)mul_hi(2u * (e), inverse)
      #define along(e) $along
      #define beside(e) $beside

      // It walks backwards, so that what the next launch reads first is still in the cache.
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void total_slices($arguments, global state_t* restrict totals) {
        $share
        for (index_t top = end - span; top >= begin && line <= last_line; top -= span) {
          $T loaded[$item_terms];
          #pragma unroll
          for (int s = 0; s < $item_terms; ++s) {
            const index_t i = top + s * lanes + lane, j = left + line;
            $load
          }
          state_t running = identity;
          #pragma unroll
          for (int s = 0; s < $item_terms; ++s) running = merge(running, lift(loaded[s]));
          carry_on(&carry, &error, running);
        }
        state_t total;
        scan_lanes(shares, carry, lane, own_lanes, spacing, &total);
        if (lane == 0 && line <= last_line) totals[slice] = total;
      }

      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void scan($arguments, global const state_t* restrict totals) {
        $share
        local $T tile[$tile];
        const uint inverse = (0x7fffffffu + $divisor) / $divisor;
        for (index_t s = lane; s < slice && !is_idle; s += lanes) carry_on(&carry, &error, totals[s]);
        if (slice > 0) scan_lanes(shares, carry, lane, own_lanes, spacing, &carry);
        error = no_error;
        const int first = is_idle ? item * $item_terms : $first, stride = is_idle ? 1 : spacing;
        for (index_t top = begin; top < end; top += span) {
          const int last_along = min((index_t)span, end - top) - 1;
          $T loaded[$item_terms];
          #pragma unroll
          for (int s = 0; s < $item_terms; ++s) {
            const int e = s * $group_size + item;
            const index_t i = top + min(along(e), last_along), j = left + min(beside(e), last_line);
            $load
          }
          #pragma unroll
          for (int s = 0; s < $item_terms; ++s) tile[padded(s * $group_size + (uint)item)] = loaded[s];
          barrier(CLK_LOCAL_MEM_FENCE);

          state_t partial[$item_terms], running = identity, total;
          #pragma unroll
          for (int s = 0; s < $item_terms; ++s) {
            running = merge(running, lift(tile[padded((uint)(first + s * stride))]));
            partial[s] = running;
          }
          const state_t before = merge(carry, scan_lanes(shares, running, lane, own_lanes, spacing, &total));
          carry_on(&carry, &error, total);
          #pragma unroll
          for (int s = 0; s < $item_terms; ++s)
            tile[padded((uint)(first + s * stride))] = finish(merge(before, partial[s]));
          barrier(CLK_LOCAL_MEM_FENCE);

          #pragma unroll
          for (int s = 0; s < $item_terms; ++s) {
            const int e = s * $group_size + item;
            const index_t i = top + along(e), j = left + beside(e);
            const $T result = tile[padded((uint)e)];
            if (along(e) <= last_along && beside(e) <= last_line) $store
          }
        }
      })",
                  {{"algebra", scan_algebra(form)},
                   {"group_scan", group_scan(p.group_size)},
                   {"tile", padded_tile(p)},
                   {"divisor", across ? "lines" : "span"},
                   {"along", across ? "quotient(e)" : "((e) - quotient(e) * span)"},
                   {"beside", across ? "((e) - quotient(e) * lines)" : "quotient(e)"},
                   {"first", across ? render(p, "lane * $item_terms * lines + line")
                                    : render(p, "item * $item_terms")},
                   {"store", form.store({"i", "j"}, "result")}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    const auto [m, n, k] = form.size();
    const std::int64_t batches = kernel_of(form).batches;
    const std::int64_t least_lines =
        mostly_runs_across(form) ? std::min<std::int64_t>(n, p.group_lines) : 1;
    const std::int64_t lanes = std::min(divide_up(m, p.item_terms), p.group_size / least_lines);
    const std::int64_t span = lanes * p.item_terms;
    const std::int64_t strips = divide_up(n, p.group_size / lanes);

    // Slices cost a launch and a second reading. Each lane adds up some of their totals.
    constexpr std::int64_t most_totals = 32;
    const bool splits = 2 * strips * batches < 3 * device.compute_units && m > 4 * span;
    const std::int64_t wanted = std::clamp<std::int64_t>(
        splits ? device.compute_units * p.split_groups / (strips * batches) : 1, 1,
        most_totals * lanes);
    const std::int64_t depth = core::round_up(divide_up(m, wanted), span);
    const std::int64_t slices = divide_up(m, depth);
    return {.launches = {launch{"total_slices", {strips * (slices - 1), 1, 1}},
                         launch{name, {strips * slices, 1, 1}}},
            .workspace_bytes = slices > 1 ? slices * n * batches * state_bytes(form) : 0,
            .extra = {lanes, depth}};
  }

 private:
  /// A gap after every 32 elements keeps the items' runs in different banks.
  static int padded_tile(parameters const& p) { return p.group_size * p.item_terms * 33 / 32 + 1; }
};

}  // namespace

any_template tiled_scan_template() { return template_of<scan_generator>(); }

}  // namespace atidlas::ops
