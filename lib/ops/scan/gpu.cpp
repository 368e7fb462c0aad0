#include <algorithm>

#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/scan/templates.hpp"
#include "ops/shared/group_scan.hpp"
#include "ops/shared/meeting.hpp"
#include "ops/shared/operands.hpp"

namespace atidlas::ops {
namespace {
struct scan_parameters {
  int group_lines = 1;
  int lanes = 1;         ///< Work-items that share a line.
  int item_terms = 1;    ///< Neighbours in a line that one of them scans in its registers.
  int split_groups = 1;  ///< Work-groups per compute unit, where lines are cut into slices.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::scan_parameters, group_lines, lanes, item_terms, split_groups);

namespace atidlas::ops {
namespace {

using core::divide_up;

constexpr std::string_view store_results = R"(
  #pragma unroll
  for (int s = 0; s < $item_terms; ++s) run[padded(s * $spacing)] = finish(merge(before, partial[s]));
  barrier(CLK_LOCAL_MEM_FENCE);

  #pragma unroll
  for (int s = 0; s < $item_terms; ++s) {
    const index_t i = own_i + along(s * $items), j = own_j + beside(s * $items);
    const $T result = dealt[padded(s * $items)];
    if (along(s * $items) <= room_along && beside(s * $items) <= room_beside) $store
  })";

constexpr std::string_view reduce_results = R"(
  accumulator0 part = $empty;
  #pragma unroll
  for (int s = 0; s < $item_terms; ++s) {
    const index_t i = top + lane * $item_terms + s;
    const $T result = finish(merge(before, partial[s]));
    if (i < end && line <= last_line) $visit
  }
  $absorb)";

/// A work-group takes some lines, and walks along them a tile at a time. The tile passes through
/// local memory, so that memory is read and written in order at any length and alignment.
struct scan_generator {
  static constexpr std::string_view name = "scan";
  using parameters = scan_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_lines", {1, 4, 8, 16, 32, 64, 256}},
            {"lanes", {1, 4, 8, 16, 32, 64, 128, 256}},
            {"item_terms", {4, 8, 16}},
            {"split_groups", {2, 4, 8, 16}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_power_of_two({"group_lines", p.group_lines}, 1024),
                     check_power_of_two({"lanes", p.lanes}, 1024),
                     check_power_of_two({"item_terms", p.item_terms}, 32)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const std::int64_t to_meet =
        reducer_of_scan(form) ? codegen::accumulator_bytes(kernel_of(form), 0, 1) : 0;
    const std::int64_t bytes = padded_tile(p) * core::info(form.type()).value_bytes +
                               items(p) * (std::int64_t{2} * state_bytes(form) + to_meet);
    return first_of({check_work_group(items(p), 1, device), check_local_memory(bytes, device)});
  }

  // The tile has its elements in the order of memory. Its place `e` is `along(e)` from the top of
  // line `beside(e)`. All sizes are powers of two, so these and `padded` can be taken of an item's
  // part of a place and of a step's part, and added. The second is then a constant, and needs no
  // register. Past the tile's last element that one is read again, and nothing is stored.
  static std::string source(parameters const& p, kernel_form const& form) {
    const bool across = mostly_runs_across(form);
    vocabulary words = with_slices({p, form}, form);
    words.add({{"items", items(p)},
               {"span", p.lanes * p.item_terms},
               {"spacing", across ? p.group_lines : 1},
               {"load", compute_operand(form, {"i", "j"}, form.type(), "loaded[s]")}});
    words.add({{"share", render(words, R"(
        $prologue
        local state_t shares[2 * $items];
        const int item = get_local_id(0) % $items;
        const int line = item / $line_step % $group_lines, lane = item / $spacing % $lanes;
        const uint strips = max((n + $group_lines - 1) / $group_lines, (index_t)1);
        const index_t slice = (uint)get_group_id(0) / strips, left = (uint)get_group_id(0) % strips * (index_t)$group_lines;
        const index_t begin = slice * depth, end = min(begin + depth, m);
        const int last_line = min((index_t)$group_lines, n - left) - 1;
        totals += (get_group_id(2) * n + left + min(line, last_line)) * slices;
        state_t carry = identity, error = no_error;)",
                                {{"line_step", across ? 1 : p.lanes}})}});
    add_results(words, p, form);
    return render(
        words, R"(
      $algebra
      $accumulator
      $group_scan
      #define padded(e) ((e) + (e) / 32)
      #define along(e) ((e) / $spacing % $span)
      #define beside(e) ((e) / $line_step % $group_lines)

      // It walks backwards, so that what the next launch reads first is still in the cache.
      kernel __attribute__((reqd_work_group_size($items, 1, 1)))
      void total_slices($arguments) {
        $share
        for (index_t top = end - $span; top >= begin && line <= last_line; top -= $span) {
          $T loaded[$item_terms];
          #pragma unroll
          for (int s = 0; s < $item_terms; ++s) {
            const index_t i = top + lane + s * $lanes, j = left + line;
            $load
          }
          state_t running = identity;
          #pragma unroll
          for (int s = 0; s < $item_terms; ++s) running = merge(running, lift(loaded[s]));
          carry_on(&carry, &error, running);
        }
        state_t total;
        scan_lanes(shares, carry, lane, &total);
        if (lane == 0 && line <= last_line) totals[slice] = total;
      }

      kernel __attribute__((reqd_work_group_size($items, 1, 1)))
      void scan($arguments) {
        $share
        local $T tile[$tile];
        local $T* const dealt = tile + padded(item);
        local $T* const run = tile + padded(lane * $item_terms * $spacing + line * $line_step);
        for (index_t s = lane; s < slice; s += $lanes) carry_on(&carry, &error, totals[s]);
        if (slice > 0) scan_lanes(shares, carry, lane, &carry);
        error = no_error;
        $before_results
        for (index_t top = begin; top < end; top += $span) {
          const int room_along = (int)min((index_t)$span, end - top) - 1 - along(item), room_beside = last_line - beside(item);
          const index_t own_i = top + along(item), own_j = left + beside(item);
          $T loaded[$item_terms];
          #pragma unroll
          for (int s = 0; s < $item_terms; ++s) {
            const index_t i = own_i + min(along(s * $items), room_along), j = own_j + min(beside(s * $items), room_beside);
            $load
          }
          #pragma unroll
          for (int s = 0; s < $item_terms; ++s) dealt[padded(s * $items)] = loaded[s];
          barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

          state_t partial[$item_terms], running = identity, total;
          #pragma unroll
          for (int s = 0; s < $item_terms; ++s) partial[s] = running = merge(running, lift(run[padded(s * $spacing)]));
          const state_t before = merge(carry, scan_lanes(shares, running, lane, &total));
          carry_on(&carry, &error, total);
          $take_results
        }
        $after_results
      }
      $finishing_kernel)",
        {{"algebra", scan_algebra(form)},
         {"group_scan", group_scan(p.group_lines * p.lanes, p.lanes, across ? p.group_lines : 1)},
         {"tile", padded_tile(p)},
         {"line_step", across ? 1 : p.lanes * p.item_terms}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    const auto [m, n, k] = form.size();
    const std::int64_t batches = kernel_of(form).batches;
    const std::int64_t span = std::int64_t{p.lanes} * p.item_terms;
    const std::int64_t strips = divide_up(n, p.group_lines);

    // Slices cost a launch and a second reading. Each lane adds up some of their totals.
    constexpr std::int64_t most_totals = 32;
    const bool splits = 2 * strips * batches < 3 * device.compute_units && m > 4 * span;
    const std::int64_t wanted = std::clamp<std::int64_t>(
        splits ? device.compute_units * p.split_groups / (strips * batches) : 1, 1,
        most_totals * p.lanes);
    return scan_launches(form, name, strips, core::round_up(divide_up(m, wanted), span));
  }

 private:
  static void add_results(vocabulary& words, parameters const& p, kernel_form const& form) {
    const std::optional<reducer> results = reducer_of_scan(form);
    if (!results) {
      words.add({{"accumulator", ""},
                 {"before_results", ""},
                 {"take_results",
                  render(words, store_results, {{"store", form.store({"i", "j"}, "result")}})},
                 {"after_results", ""},
                 {"finishing_kernel", ""}});
      return;
    }
    const codegen::accumulator t = results->accumulator(0, 1);
    const int spacing = mostly_runs_across(form) ? p.group_lines : 1;
    words.add({{"empty", t.empty()}});
    words.add({{"accumulator", results->definitions(1)},
               {"before_results", render(words, R"(
            local accumulator0 shared[$items];
            accumulator0 done0 = $empty, lost = done0;
            const index_t own_line = left + line;)")},
               {"take_results",
                render(words, reduce_results,
                       {{"visit", results->visit_product({"i", "own_line"}, "part", "result")},
                        {"absorb", t.absorb("done0", "lost", "part")}})},
               {"after_results",
                meet(t, "done0", "shared", {p.lanes, spacing, p.lanes * p.group_lines}) +
                    "if (lane == 0 && line <= last_line) " + results->conclude("own_line", {})},
               {"finishing_kernel", results->finishing_kernel(1, p.lanes)}});
  }

  static std::int64_t items(parameters const& p) { return std::int64_t{p.group_lines} * p.lanes; }
  /// A gap after every 32 elements keeps the items' runs in different banks.
  static std::int64_t padded_tile(parameters const& p) { return items(p) * p.item_terms * 33 / 32; }
};

}  // namespace

any_template tiled_scan_template() { return template_of<scan_generator>(); }

}  // namespace atidlas::ops
