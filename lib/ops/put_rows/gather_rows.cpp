#include <algorithm>
#include <bit>

#include "codegen/evaluation.hpp"
#include "codegen/helpers.hpp"
#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/put_rows/templates.hpp"
#include "ops/shared/group_scan.hpp"
#include "ops/shared/identities.hpp"
#include "ops/shared/operands.hpp"

namespace atidlas::ops {
namespace {
struct gather_rows_parameters {
  int group_size = 1;
  int item_rows = 1;  ///< A work-item loads so many rows and columns of the values at once.
  int item_cols = 1;
  int sort_size = 1;  ///< Work-items in a group that sorts indices.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::gather_rows_parameters, group_size, item_rows, item_cols,
                     sort_size);

namespace atidlas::ops {
namespace {

using core::divide_up;

/// Of indices. A sort counts at most as many of the target's rows at once.
constexpr int tile = 2048;
/// The shortest run that is combined ahead. A tile has a *slot* for each multiple of it.
constexpr int long_run = 16;
constexpr int tile_slots = tile / long_run;
/// Work-items along a row, where there are many rows to share.
constexpr int fewest_lanes = 8;

// A work-group takes one tile, and one window of the target's rows. The items take places by atomic
// additions, in any order, and then each finds where it belongs among those of the same round.
constexpr std::string_view sort_tiles = R"(
  kernel __attribute__((reqd_work_group_size($sort_size, 1, 1)))
  void sort_tiles($arguments, global uchar* restrict workspace) {
    $begin
    local uint ends[$tile], shares[2 * $sort_size];
    local ushort keys[$tile], members[$tile];
    const uint windows = max((m + $tile - 1) / $tile, (index_t)1);
    const index_t own_tile = (uint)get_group_id(0) / windows, first = (uint)get_group_id(0) % windows * (index_t)$tile;
    const int length = min(count - own_tile * $tile, (index_t)$tile), width = min(m - first, (index_t)$tile);
    for (int d = item; d < $tile; d += $sort_size) ends[d] = 0;
    uint earlier = 0;
    long bad = 0;
    #pragma unroll 8
    for (int e = item; e < length; e += $sort_size) {
      const index_t row = own_tile * $tile + e;
      const long index = $index;
      keys[e] = min((ulong)index - first, (ulong)width);
      earlier += (ulong)index < (ulong)first;
      bad = (ulong)index < (ulong)m ? bad : index;
    }
    if (bad != 0) in_range(fault + numbers.record, bad, m);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int e = item; e < length; e += $sort_size) {
      if (keys[e] < width) atomic_inc(ends + keys[e]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint own = 0, total;
    for (int d = item * $item_keys; d < (item + 1) * $item_keys; ++d) own += ends[d];
    uint so_far = count_before(shares, own | earlier << 16, &total) & 0xffff;
    earlier = total >> 16;
    so_far += earlier;
    for (int d = item * $item_keys; d < (item + 1) * $item_keys; ++d) {
      const uint run = ends[d];
      ends[d] = so_far;
      so_far += run;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    runs += own_tile * $tile_slots;
    bounds += own_tile * (m + 1L) + first;
    for (int d = item; d < width; d += $sort_size) {
      const uint start = ends[d], end = d + 1 < width ? ends[d + 1] : earlier + (total & 0xffff);
      const bool is_last = first + d == m - 1;
      bounds[d] = start;
      if (is_last) bounds[d + 1] = end;
      for (uint slot = slot_of(start); slot < slot_of(is_last ? $tile : end); ++slot)
        runs[slot] = slot == slot_of(start) && end - start >= $long_run ? start | end - start << 16 : 0;
    }

    for (int top = 0; top < length; top += $sort_size) {
      const int e = top + item, key = e < length ? keys[e] : width;
      const uint before = key < width ? ends[key] : 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (key < width) members[atomic_inc(ends + key)] = e;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (key < width) {
        uint place = before;
        for (uint other = before, after = ends[key]; other < after; ++other) place += members[other] < e;
        order[own_tile * $tile + place] = e;
      }
    }
  })";

// The items of a group are `lanes` along a row, and `teams` that share the rows.
constexpr std::string_view share_rows = R"(
  const int teams = $group_size / lanes, lane = item & lanes - 1, team = item / lanes, span = lanes * $item_cols;
  const uint strips = max((n + span - 1) / span, (index_t)1);
  const index_t owner = (uint)get_group_id(0) / strips, left = (uint)get_group_id(0) % strips * (index_t)span;
  local $C sums_of_teams[$group_size * $item_cols];
  $C sums[$item_cols];)";

constexpr std::string_view clear_sums = R"(
  #pragma unroll
  for (int c = 0; c < $item_cols; ++c) sums[c] = no_rows;)";

/// Takes in the `$term` of each `row` that is `$listed` at a place `e` from `$first` up to `$last`.
constexpr std::string_view take_in_rows = R"(
  for (int top = $first + team; top < $last; top += teams * $item_rows) {
    $C terms[$item_rows][$item_cols];
    #pragma unroll
    for (int r = 0; r < $item_rows; ++r) {
      const int e = top + r * teams < $last ? top + r * teams : top;
      const index_t row = $listed;
      #pragma unroll
      for (int c = 0; c < $item_cols; ++c) {
        const index_t j = min(left + lane + c * lanes, n - 1);
        terms[r][c] = $term;
      }
    }
    #pragma unroll
    for (int r = 0; r < $item_rows; ++r) {
      #pragma unroll
      for (int c = 0; c < $item_cols; ++c) {
        if (top + r * teams < $last) sums[c] = merge_rows(sums[c], terms[r][c]);
      }
    }
  })";

/// Runs `$finish` on the `sum` of each column j, if there are any `rows`.
constexpr std::string_view join_teams = R"(
  #pragma unroll
  for (int c = 0; c < $item_cols; ++c) sums_of_teams[team * span + c * lanes + lane] = sums[c];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int c = item; c < min((index_t)span, n - left) && rows > 0; c += $group_size) {
    $C sum = sums_of_teams[c];
    for (int t = 1; t < teams; ++t) sum = merge_rows(sum, sums_of_teams[t * span + c]);
    const index_t j = left + c;
    $finish
  })";

constexpr std::string_view combine_long_runs = R"(
  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void combine_long_runs($arguments, global uchar* restrict workspace) {
    $begin
    const int lanes = $fewest_lanes;
    $share_rows
    local uint own_runs[$tile_slots];
    const int sharers = get_num_groups(1), first = get_group_id(1), slots = m > 0 ? $tile_slots / sharers : 0;
    for (int s = item; s < slots; s += $group_size) own_runs[s] = runs[owner * $tile_slots + first + s * sharers];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = 0;; ++s) {
      while (s < slots && own_runs[s] == 0) ++s;
      if (s >= slots) break;
      const int start = own_runs[s] & 0xffff, rows = own_runs[s] >> 16;
      $clear_sums
      $take_in_run
      $leave_sums
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  })";

// Where most rows of the target get nothing, a work-group has several, and first finds the others.
// Then each item lists what one tile has for the row: a short run's rows, or a long one's slot.
constexpr std::string_view gather_rows = R"(
  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void gather_rows($arguments, global uchar* restrict workspace) {
    $begin
    const int lanes = max((int)extra0, 1);
    $share_rows
    local uint shares[2 * $group_size];
    local int listed[$group_size * $long_run];
    local uint are_named;
    const index_t owners = get_num_groups(0) / strips;
    const int own_rows = (m - owner + owners - 1) / owners;
    if (item == 0) are_named = own_rows == 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int e = item; e < own_rows * tiles && own_rows > 1; e += $group_size) {
      global const ushort* const run = bounds + e / own_rows * (m + 1L) + owner + e % own_rows * owners;
      if (run[0] != run[1]) atomic_or(&are_named, 1u << e % own_rows);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint rest = are_named; rest != 0; rest &= rest - 1) {
      const index_t i = owner + (31 - clz(rest & -rest)) * owners;
      uint rows = 0;
      $clear_sums
      for (index_t first = 0; first < tiles; first += $group_size) {
        const index_t own_tile = min(first + item, tiles - 1);
        const uint start = bounds[own_tile * (m + 1L) + i], end = bounds[own_tile * (m + 1L) + i + 1];
        const uint run = first + item < tiles ? end - start : 0, short_run = run < $long_run ? run : 0;
        uint total;
        const uint place = sum_before(shares, run < $long_run ? run : 1 << 16, &total);
        const int shorts = total & 0xffff, all = shorts + (total >> 16);
        if (run >= $long_run) listed[shorts + (place >> 16)] = own_tile * $tile_slots + slot_of(start);
        for (uint r = 0; r < short_run; ++r) listed[(place & 0xffff) + r] = own_tile * $tile + start + r;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int e = item; e < shorts; e += $group_size) listed[e] = (listed[e] & -$tile) + order[listed[e]];
        barrier(CLK_LOCAL_MEM_FENCE);
        $take_in_short_runs
        $take_in_long_runs
        rows |= total;
      }
      $put_sums
    }
  })";

/// Each row of the target has work-groups that fetch the rows meant for it, so it needs no atomic
/// operation. To find those, each *tile* of the indices is sorted by itself, which makes a *run*
/// for each row of the target. Long runs are combined ahead, so that a frequent index is shared
/// out.
struct gather_rows_generator {
  static constexpr std::string_view name = "gather_rows";
  using parameters = gather_rows_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {32, 64, 128, 256}},
            {"item_rows", {2, 4, 8}},
            {"item_cols", {1, 2, 4}},
            {"sort_size", {64, 256, 512}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of(
        {check_power_of_two({"group_size", p.group_size}, 1024),
         check_power_of_two({"sort_size", p.sort_size}, 1024),
         check_at_most({"item_rows * item_cols", std::int64_t{p.item_rows} * p.item_cols}, 64)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    if (!put_variant::of(form).combines_repeats()) return "it only combines rows that may repeat";
    const std::int64_t to_sort = std::int64_t{8} * (tile + p.sort_size);
    const std::int64_t to_gather =
        p.group_size * (std::int64_t{4} * (long_run + 2) + p.item_cols * sum_bytes(form));
    return first_of({check_work_group(std::max(p.group_size, p.sort_size), 1, device),
                     check_local_memory(std::max(to_sort, to_gather), device)});
  }

  /// The rows are to lie in one piece each, and outweigh the bounds of the runs.
  static bool is_wasteful(kernel_form const& form, device_limits const& /*device*/) {
    const auto [m, n, k] = form.size();
    return !mostly_runs_across(form) || n < fewest_lanes || m > tile / 4 * n ||
           m > 8 * std::max<std::int64_t>(form.inputs()[1].size().rows, tile);
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const ir::op code = put_variant::of(form).code;
    const element_type type = detail::arithmetic_in(form.type());
    vocabulary words(p, form);
    words.add({{"C", codegen::type_name(type)},
               {"tile", tile},
               {"long_run", long_run},
               {"tile_slots", tile_slots},
               {"fewest_lanes", std::min(fewest_lanes, p.group_size)},
               {"item_keys", tile / p.sort_size},
               {"rows", form.inputs()[1].rows()},
               {"index", index_of_row(form, "row")},
               {"term", form.inputs()[0].as(type).load({"row", "j"})}});
    const auto take_in = [&](std::string_view first, std::string_view last, std::string_view listed,
                             vocabulary const& known) {
      return render(known, take_in_rows,
                    {{"first", first}, {"last", last}, {"listed", render(words, listed)}});
    };
    words.add(
        {{"begin", render(words, R"(
            $prologue
            const int item = get_local_id(0);
            const index_t count = $rows, tiles = (count + $tile - 1) / $tile;
            global $C* const partials = (global $C*)(workspace + get_group_id(2) * 16L * extra1);
            global uint* runs = (global uint*)(partials + (long)tiles * $tile_slots * n);
            global ushort* const order = (global ushort*)(runs + tiles * $tile_slots);
            global ushort* bounds = order + tiles * $tile;)")},
         {"share_rows", render(words, share_rows)},
         {"clear_sums", render(words, clear_sums)},
         {"take_in_run",
          take_in("start", "start + rows", "owner * $tile + order[owner * $tile + e]", words)},
         {"take_in_short_runs", take_in("0", "shorts", "listed[e]", words)},
         {"take_in_long_runs",
          take_in("shorts", "all", "listed[e]",
                  vocabulary(words).add({{"term", "partials[(long)row * n + j]"}}))},
         {"leave_sums",
          render(
              words, join_teams,
              {{"finish",
                render(words,
                       "partials[(owner * $tile_slots + (long)slot_of(start)) * n + j] = sum;")}})},
         {"put_sums", render(words, join_teams, {{"finish", put_element(form, "sum")}})}});
    return render(words, R"(
      #define no_rows (($C){$identity})
      #define slot_of(place) (((place) + $long_run - 1) / $long_run)
      $inlined $C merge_rows(const $C a, const $C b) { return $merged; }
      $group_count
      )",
                  {{"identity", identity_of(code, type)},
                   {"inlined", codegen::inlined},
                   {"merged", codegen::apply_operator(code, type, 1, "a", "b")},
                   {"group_count", group_count(p.group_size, "sum_before") +
                                       group_count(p.sort_size, "count_before")}}) +
           render(words, sort_tiles) + render(words, combine_long_runs) +
           render(words, gather_rows);
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    const auto [m, n, k] = form.size();
    const std::int64_t count = form.inputs()[1].size().rows;
    const std::int64_t tiles = divide_up(count, tile);
    const auto at_least = [](std::int64_t x) {
      return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(x)));
    };
    const auto strips = [&](std::int64_t lanes) { return divide_up(n, lanes * p.item_cols); };

    const std::int64_t narrow = std::min(fewest_lanes, p.group_size);
    const std::int64_t usual_rows = count / m < long_run * tiles ? divide_up(count, m) : tiles;
    const std::int64_t teams = at_least(divide_up(usual_rows, std::int64_t{4} * p.item_rows));
    const std::int64_t lanes =
        std::max(std::min(at_least(divide_up(n, p.item_cols)), p.group_size / teams), narrow);
    const std::int64_t own_rows = std::clamp<std::int64_t>(2 * m / count, 1, 32);
    const std::int64_t sharers = std::min<std::int64_t>(
        at_least(divide_up(8 * device.compute_units, tiles * strips(narrow))), tile_slots / 4);
    const std::int64_t bytes =
        core::round_up(tiles * (tile_slots * (n * sum_bytes(form) + 4) + 2 * (tile + m + 1)), 16);
    return {.launches = {launch{"sort_tiles", {tiles * divide_up(m, tile), 1, 1}},
                         launch{"combine_long_runs", {tiles * strips(narrow), sharers, 1}},
                         launch{name, {divide_up(m, own_rows) * strips(lanes), 1, 1}}},
            .workspace_bytes = bytes * kernel_of(form).batches,
            .extra = {lanes, bytes / 16}};
  }

  static bool takes_whole(parameters const& /*p*/, kernel_form const& /*form*/,
                          device_limits const& /*device*/) {
    return true;
  }

 private:
  static std::int64_t sum_bytes(kernel_form const& form) {
    return core::info(detail::arithmetic_in(form.type())).value_bytes;
  }
};

}  // namespace

any_template gather_rows_template() { return template_of<gather_rows_generator>(); }

}  // namespace atidlas::ops
