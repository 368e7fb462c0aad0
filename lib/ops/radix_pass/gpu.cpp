#include <algorithm>
#include <array>

#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/radix_pass/templates.hpp"
#include "ops/shared/group_scan.hpp"
#include "ops/shared/ptx.hpp"

namespace atidlas::ops {
namespace {

/// How the items of a team learn which of them have the same digit.
enum class matching : std::uint8_t {
  barriers,  ///< Each sets its bit in a word of local memory.
  warps,     ///< The same, but a team is one of NVIDIA's warps, and waits for no other.
  ballots,   ///< Such a warp votes on each bit of the digits.
};

constexpr std::array<std::string_view, 3> enumerator_names(matching /*any*/) {
  return {"barriers", "warps", "ballots"};
}

struct radix_pass_parameters {
  int group_size = 1;
  int item_keys = 1;
  int split_groups = 1;  ///< Work-groups per compute unit, among which lines are cut into slices.
  matching match = matching::barriers;
};

}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::radix_pass_parameters, group_size, item_keys, split_groups,
                     match);

namespace atidlas::ops {
namespace {

using core::divide_up;

// A compiler that sees through the packing of digits gives each a register.
constexpr std::string_view for_warps = R"(
  #define team_barrier() __asm__ volatile("bar.warp.sync 0xffffffff;" : : : "memory")
  #define keep_packed(word) __asm__("" : "+r"(word))
)";

constexpr std::string_view for_any_device = R"(
  #define team_barrier() barrier(CLK_LOCAL_MEM_FENCE)
  #define keep_packed(word)
)";

constexpr std::string_view by_ballots = R"(
  uint peers = ~0u;
  #pragma unroll
  for (uint bit = 1; bit < $values; bit *= 2) {
    uint alike;
    __asm__ volatile("{ .reg .pred p; and.b32 %0, %1, %2; setp.ne.u32 p, %0, 0; "
                     "vote.sync.ballot.b32 %0, p, 0xffffffff; @!p not.b32 %0, %0; }"
                     : "=r"(alike) : "r"(digit), "r"(bit));
    peers &= alike;
  })";

constexpr std::string_view by_marks = R"(
  atomic_or(&marks[team][digit], 1u << lane);
  team_barrier();
  const uint peers = marks[team][digit];)";

/// Up to so many slices, each work-group adds up their counts itself.
constexpr int few_slices = 48;

// The workspace has a count of each digit for each slice of a line. If the slices are many, those
// of a digit lie together, with their total last.
constexpr std::string_view find_counts = R"(
  $prologue
  const int item = get_local_id(0);
  const index_t depth = max(extra0, (index_t)1);
  const uint slices = (m + depth - 1) / depth, group = get_group_id(0);
  const bool are_few = slices <= $few_slices;
  const uint digit_step = are_few ? 1 : slices + 1, slice_step = are_few ? $values : 1;
  #define counts_of(line) (counts + (get_group_id(2) * n + (line)) * (slices + 1) * $values)
)";

// It takes the slices backwards, so that what is moved first is still in the cache.
constexpr std::string_view count_digits = R"(
  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void count_digits($arguments, global uint* restrict counts) {
    $find_counts
    const uint piece = get_num_groups(0) - 1 - group;
    $find_slice
    local uint found[$values];
    for_own_digits(d) found[d] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (index_t top = begin + item; top < end; top += $tile) {
      const int to_load = min(end - top, (index_t)$tile) - 1;
      raw_t raw[$item_keys];
      #pragma unroll
      for (int s = 0; s < $item_keys; ++s) {
        const index_t i = top + s * $group_size;
        raw[s] = s * $group_size <= to_load ? $element : 0;
      }
      #pragma unroll
      for (int s = 0; s < $item_keys; ++s) {
        if (s * $group_size <= to_load) atomic_inc(found + digit_of(raw[s]));
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (m > 0) for_own_digits(d) counts_of(j)[slice * slice_step + d * digit_step] = found[d];
  })";

// A work-group takes one digit of one line, and leaves for each slice the count before it.
constexpr std::string_view add_counts = R"(
  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void add_counts($arguments, global uint* restrict counts) {
    $find_counts
    local uint2 shares[2 * $group_size];
    counts = counts_of(group / $values) + group % $values * digit_step;
    uint earlier = 0;
    for (uint top = 0; top <= slices && m > 0; top += 8 * $group_size) {
      const uint first = top + 8 * item;
      uint some[8], own = 0;
      #pragma unroll
      for (int s = 0; s < 8; ++s) own += some[s] = first + s < slices ? counts[first + s] : 0;
      uint2 total;
      uint so_far = earlier + scan_lanes(shares, (uint2)(own, 0), item, &total).x;
      #pragma unroll
      for (int s = 0; s < 8; so_far += some[s++]) {
        if (first + s <= slices) counts[first + s] = so_far;
      }
      earlier += total.x;
    }
  })";

// Past the end of a slice, the largest digit stands in, and so is ranked last.
constexpr std::string_view move_tiles = R"(
  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void radix_pass($arguments, global const uint* restrict counts) {
    $find_counts
    const uint piece = group;
    $find_slice
    local raw_t tile[$tile];
    local uint2 shares[2 * $group_size];
    // Where a team's next element with each digit goes in the tile, and where the element with that
    // digit would go from the tile's last place.
    local uint seen[$teams][$values], moves[$values];
    $declare_more
    const int team = item / $team, lane = item % $team, first = team * $team * $item_keys + lane;

    // Of the line's elements with each of the item's digits: all, and those before the tile.
    uint all[$item_digits], earlier[$item_digits];
    for_own_digits(d) {
      global const uint* const of_digit = counts_of(j) + d * digit_step;
      all[d % $item_digits] = are_few ? 0 : of_digit[slices];
      earlier[d % $item_digits] = are_few ? 0 : of_digit[slice];
      #pragma unroll 8
      for (uint s = 0; s < (are_few ? slices : 0); ++s) {
        const uint count = of_digit[s * $values];
        all[d % $item_digits] += count;
        earlier[d % $item_digits] += s < slice ? count : 0;
      }
    }

    for (index_t top = begin; top < end; top += $tile) {
      // How far the tile reaches past this item's first element. Steps are compared with that, since
      // sums of the two would be kept in registers for the whole loop.
      const int last = min(end - top, (index_t)$tile) - 1, to_load = last - first, to_store = last - item;
      raw_t raw[$item_keys];
      #pragma unroll
      for (int s = 0; s < $item_keys; ++s) {
        const index_t i = top + first + s * $team;
        raw[s] = s * $team <= to_load ? $element : 0;
      }
      #pragma unroll
      for (int d = 0; d < $values; d += $team) $clear seen[team][d + lane] = 0;
      team_barrier();
      uint digits[($item_keys + 3) / 4] = {0};
      #pragma unroll
      for (int s = 0; s < $item_keys; ++s) {
        const uint digit = s * $team <= to_load ? digit_of(raw[s]) : $values - 1;
        atomic_inc(&seen[team][digit]);
        digits[s / 4] |= digit << s % 4 * 8;
        keep_packed(digits[s / 4]);
      }
      $load_payload
      barrier(CLK_LOCAL_MEM_FENCE);

      uint2 own = 0, total;
      for_own_digits(d) {
        #pragma unroll
        for (int t = 0; t < $teams; ++t) own.x += seen[t][d];
        own.y += all[d % $item_digits];
      }
      const uint2 lower = scan_lanes(shares, own, item, &total);
      uint in_tile = lower.x, in_line = lower.y;
      for_own_digits(d) {
        const uint start = in_tile;
        #pragma unroll
        for (int t = 0; t < $teams; ++t) {
          const uint count = seen[t][d];
          seen[t][d] = in_tile;
          in_tile += count;
        }
        moves[d] = in_line + earlier[d % $item_digits] - start + last;
        earlier[d % $item_digits] += in_tile - start;
        in_line += all[d % $item_digits];
      }
      barrier(CLK_LOCAL_MEM_FENCE);

      #pragma unroll
      for (int s = 0; s < $item_keys; ++s) {
        const uint digit = digits[s / 4] >> s % 4 * 8 & $values - 1;
        $find_peers
        const uint rank = seen[team][digit] + popcount(peers & (1u << lane) - 1);
        team_barrier();
        if (peers >> lane == 1) {
          seen[team][digit] = rank + 1;
          $clear_mark
        }
        team_barrier();
        tile[rank] = raw[s];
        $rank_payload
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      #pragma unroll
      for (int s = 0; s < $item_keys; ++s) {
        const raw_t element = tile[s * $group_size + item];
        const index_t to = moves[digit_of(element)] - to_store + s * $group_size;
        if (s * $group_size <= to_store) {
          $put_element
          $put_payload
        }
      }
    }
  })";

constexpr std::string_view load_payload = R"(
  $P carried[$item_keys];
  #pragma unroll
  for (int s = 0; s < $item_keys; ++s) {
    const index_t i = top + first + s * $team;
    carried[s] = s * $team <= to_load ? $payload : 0;
  })";

/// A work-group walks along its slice a tile at a time. Each *team* of 32 items counts the digits
/// in its part of the tile, and then ranks its elements. So the tile is sorted in local memory, and
/// written out in runs.
///
/// Those writes set the pace. They are fastest if the runs are long and a slice is one tile, since
/// runs that share a line of the cache are then written at about the same time.
struct radix_pass_generator {
  static constexpr std::string_view name = "radix_pass";
  using parameters = radix_pass_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {64, 128, 256, 512}},
            {"item_keys", {4, 8, 12, 16, 24, 32}},
            {"split_groups", {4, 16, 1024}},
            {"match", {0, 1, 2}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_power_of_two({"group_size", p.group_size}, 1024),
                     check_at_least({"group_size", p.group_size},
                                    p.match == matching::barriers ? 1 : nvidia::warp_size),
                     check_at_most({"item_keys", p.item_keys}, 64)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const pass_operands arrays(form);
    const int entry_bytes = core::info(arrays.elements().type()).bytes +
                            (arrays.has_payload() ? core::info(arrays.payload().type()).bytes : 0);
    const std::int64_t tables = (p.match == matching::ballots ? 1 : 2) * teams(p) + 1;
    const std::int64_t bytes =
        tile(p) * entry_bytes + 4 * (tables * digit_values + std::int64_t{4} * p.group_size);
    if (p.match == matching::barriers)
      return first_of(
          {check_work_group(p.group_size, 1, device), check_local_memory(bytes, device)});
    return first_of({nvidia::check_target(70, 1000, device),
                     check_work_group(p.group_size, 1, device),
                     nvidia::check_declared_memory(bytes)});
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const pass_operands arrays(form);
    const bool has_marks = p.match != matching::ballots;
    const bool is_ptx = p.match != matching::barriers;
    const bool across =
        mostly_runs_across(form) || form.inputs()[elements_operand(form)].runs_across();
    vocabulary words = arrays.with_names({p, form});
    words.add({{"tile", tile(p)},
               {"teams", teams(p)},
               {"team", p.group_size / teams(p)},
               {"item_digits", std::max(digit_values / p.group_size, 1)},
               {"few_slices", few_slices}});
    const auto if_marked = [&](std::string_view text) {
      return has_marks ? render(words, text) : "";
    };
    const auto if_laden = [&](std::string_view text) {
      return arrays.has_payload() ? render(words, text) : "";
    };
    words.add({{"find_counts", render(words, find_counts)},
               {"find_slice", render(words, R"(
        const uint divisor = max((uint)$inner, 1u), slice = piece $slice_by divisor;
        const index_t j = piece $line_by divisor, begin = slice * depth, end = min(begin + depth, m);)",
                                     {{"inner", across ? "n" : "slices"},
                                      {"slice_by", across ? "/" : "%"},
                                      {"line_by", across ? "%" : "/"}})},
               {"declare_more", if_marked("local uint marks[$teams][$values];\n") +
                                    if_laden("local $P payloads[$tile];")},
               {"clear", if_marked("marks[team][d + lane] =")},
               {"clear_mark", if_marked("marks[team][digit] = 0;")},
               {"find_peers", render(words, has_marks ? by_marks : by_ballots)},
               {"load_payload", if_laden(load_payload)},
               {"rank_payload", if_laden("payloads[rank] = carried[s];")},
               {"put_payload", if_laden("$moved_payload = payloads[s * $group_size + item];")}});
    return render(words, R"(
      $target
      $digits
      typedef uint2 state_t;
      #define identity 0u
      #define merge(a, b) ((a) + (b))
      $group_scan
      #define for_own_digits(d) for (int d = item * $item_digits; d < min((item + 1) * $item_digits, $values); ++d)
      )",
                  {{"target", is_ptx ? std::string(nvidia::only_ptx) + std::string(for_warps)
                                     : std::string(for_any_device)},
                   {"group_scan", group_scan(p.group_size, p.group_size, 1)}}) +
           render(words, count_digits) + render(words, add_counts) + render(words, move_tiles);
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    const auto [m, n, k] = form.size();
    const std::int64_t lines = n * kernel_of(form).batches;
    const std::int64_t wanted =
        std::max<std::int64_t>(device.compute_units * p.split_groups / lines, 1);
    // A slice has no fewer elements than counts.
    const std::int64_t depth =
        core::round_up(std::max<std::int64_t>(divide_up(m, wanted), digit_values), tile(p));
    const std::int64_t slices = divide_up(m, depth);
    return {.launches = {launch{"count_digits", {slices * n, 1, 1}},
                         launch{"add_counts", {slices > few_slices ? digit_values * n : 0, 1, 1}},
                         launch{name, {slices * n, 1, 1}}},
            .workspace_bytes = (slices + 1) * lines * digit_values * 4,
            .extra = {depth}};
  }

  static bool takes_whole(parameters const& /*p*/, kernel_form const& /*form*/,
                          device_limits const& /*device*/) {
    return true;
  }

 private:
  static std::int64_t tile(parameters const& p) { return std::int64_t{p.group_size} * p.item_keys; }
  static int teams(parameters const& p) { return std::max(p.group_size / nvidia::warp_size, 1); }
};

}  // namespace

any_template tiled_pass_template() { return template_of<radix_pass_generator>(); }

}  // namespace atidlas::ops
