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

/// The payload follows by the same way as the elements, through the same local memory.
constexpr std::string_view move_payload = R"(
  $P carried[$item_keys];
  #pragma unroll
  for (int s = 0; s < $item_keys; ++s) {
    const index_t i = top + first + s * $team;
    carried[s] = s * $team <= to_load ? $payload : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  #pragma unroll
  for (int s = 0; s < $item_keys; ++s) ((local $P*)tile)[rank[s]] = carried[s];
  barrier(CLK_LOCAL_MEM_FENCE);
  #pragma unroll
  for (int s = 0; s < $item_keys; ++s) {
    const index_t to = places[s];
    const $P sorted = ((local $P*)tile)[s * $group_size + item];
    if (s * $group_size <= to_store) $moved_payload = sorted;
  })";

/// A work-group walks along its slice a tile at a time. Each *team* of 32 items ranks its part of
/// the tile by digit. The tile is then sorted in local memory, and written out in runs.
struct radix_pass_generator {
  static constexpr std::string_view name = "radix_pass";
  using parameters = radix_pass_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {64, 128, 256, 512}},
            {"item_keys", {4, 8, 12, 16, 24}},
            {"split_groups", {2, 4, 8, 16}},
            {"match", {0, 1, 2}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_power_of_two({"group_size", p.group_size}, 1024),
                     check_at_least({"group_size", p.group_size},
                                    p.match == matching::barriers ? 1 : nvidia::warp_size),
                     check_at_most({"item_keys", p.item_keys}, 32)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const std::int64_t tables = (p.match == matching::ballots ? 1 : 2) * teams(p) + 2;
    const std::int64_t bytes =
        tile(p) * tile_bytes(form) + 4 * (tables * digit_values + std::int64_t{2} * p.group_size);
    if (p.match == matching::barriers)
      return first_of(
          {check_work_group(p.group_size, 1, device), check_local_memory(bytes, device)});
    return first_of({nvidia::check_target(70, 1000, device),
                     check_work_group(p.group_size, 1, device),
                     nvidia::check_declared_memory(bytes)});
  }

  // The workspace has a count of each digit for each slice of a line. With many slices, a launch
  // between adds them up in chunks, and leaves in each slice the count before it in its chunk.
  // Past the end of a slice, the largest digit stands in, and so is ranked last.
  static std::string source(parameters const& p, kernel_form const& form) {
    const pass_operands arrays(form);
    const bool has_marks = p.match != matching::ballots;
    const bool across =
        mostly_runs_across(form) || form.inputs()[elements_operand(form)].runs_across();
    vocabulary words = arrays.with_names({p, form});
    words.add({{"tile", tile(p)}, {"teams", teams(p)}, {"team", p.group_size / teams(p)}});
    words.add({{"sizes", render(words, R"(
        $prologue
        const int item = get_local_id(0);
        const index_t depth = max(extra0, (index_t)1);
        const uint group = get_group_id(0), slices = (m + depth - 1) / depth, chunk = max(extra1, (index_t)1);
        const uint chunks = (slices + chunk - 1) / chunk, line_counts = (slices + (chunk > 1 ? chunks : 0)) * $values;)")},
               {"slice", render(words, R"(
        const uint divisor = max((uint)$inner, 1u), slice = group $slice_by divisor;
        const index_t j = group $line_by divisor, begin = slice * depth, end = min(begin + depth, m);
        counts += (get_group_id(2) * n + j) * line_counts;)",
                                {{"inner", across ? "n" : "slices"},
                                 {"slice_by", across ? "/" : "%"},
                                 {"line_by", across ? "%" : "/"}})}});
    return render(
        words, R"(
      $only_ptx
      $digits
      $group_count
      #define team_barrier() $team_barrier
      #define for_own_digits(d) for (int d = item * $item_digits; d < min((item + 1) * $item_digits, $values); ++d)

      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void count_digits($arguments, global uint* restrict counts) {
        $sizes
        $slice
        local uint found[$values];
        for_own_digits(d) found[d] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        // It walks backwards, so that what is moved first is still in the cache.
        for (index_t bottom = end - 1 - item; bottom >= begin; bottom -= $tile) {
          raw_t raw[$item_keys];
          #pragma unroll
          for (int s = 0; s < $item_keys; ++s) {
            const index_t i = max(bottom - s * $group_size, begin);
            raw[s] = $element;
          }
          #pragma unroll
          for (int s = 0; s < $item_keys; ++s) {
            if (bottom - s * $group_size >= begin) atomic_inc(found + digit_of(raw[s]));
          }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (m > 0) for_own_digits(d) counts[slice * $values + d] = found[d];
      }

      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void add_chunks($arguments, global uint* restrict counts) {
        $sizes
        if (m == 0) return;
        counts += (get_group_id(2) * n + group / chunks) * line_counts;
        const uint first = group % chunks * chunk, last = min(first + chunk, slices);
        for_own_digits(d) {
          uint so_far = 0;
          for (uint top = first; top < last; top += 16) {
            uint some[16];
            #pragma unroll
            for (int s = 0; s < 16; ++s) some[s] = top + s < last ? counts[(top + s) * $values + d] : 0;
            #pragma unroll
            for (int s = 0; s < 16; so_far += some[s++]) {
              if (top + s < last) counts[(top + s) * $values + d] = so_far;
            }
          }
          counts[(slices + group % chunks) * $values + d] = so_far;
        }
      }

      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void radix_pass($arguments, global const uint* restrict counts) {
        $sizes
        $slice
        local $widest tile[$tile];
        local uint shares[2 * $group_size], seen[$teams][$values];
        // Where the next element with each digit goes, and where it would go from the tile's last place.
        local uint next[$values], moves[$values];
        $declare_marks
        const int team = item / $team, lane = item % $team, first = team * $team * $item_keys + lane;

        global const uint* const totals = counts + (chunk > 1 ? slices * $values : 0);
        uint own = 0, total;
        for_own_digits(d) {
          next[d] = own + (chunk > 1 ? counts[slice * $values + d] : 0);
          uint earlier = 0;
          #pragma unroll 8
          for (uint c = 0; c < chunks; ++c) {
            const uint count = totals[c * $values + d];
            own += count;
            earlier += (c + 1) * chunk <= slice ? count : 0;
          }
          next[d] += earlier;
        }
        const uint of_lower_digits = sum_before(shares, own, &total);
        for_own_digits(d) next[d] += of_lower_digits;

        for (index_t top = begin; top < end; top += $tile) {
          // How far the tile reaches past this item's first element. Steps are compared with that,
          // since sums of the two would be kept in registers for the whole loop.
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
          // Until the tile is sorted, the low bits of a rank are the digit.
          uint rank[$item_keys];
          #pragma unroll
          for (int s = 0; s < $item_keys; ++s) {
            const uint digit = s * $team <= to_load ? digit_of(raw[s]) : $values - 1;
            $find_peers
            const uint before = seen[team][digit] + popcount(peers & (1u << lane) - 1);
            team_barrier();
            if (peers >> lane == 1) {
              seen[team][digit] = before + 1;
              $clear_mark
            }
            team_barrier();
            rank[s] = before * $values + digit;
          }
          barrier(CLK_LOCAL_MEM_FENCE);

          own = 0;
          for_own_digits(d) {
            #pragma unroll
            for (int t = 0; t < $teams; ++t) own += seen[t][d];
          }
          uint so_far = sum_before(shares, own, &total);
          for_own_digits(d) {
            const uint move = next[d] - so_far;
            #pragma unroll
            for (int t = 0; t < $teams; ++t) {
              const uint count = seen[t][d];
              seen[t][d] = so_far;
              so_far += count;
            }
            moves[d] = move + last;
            next[d] = move + so_far;
          }
          barrier(CLK_LOCAL_MEM_FENCE);

          #pragma unroll
          for (int s = 0; s < $item_keys; ++s) {
            rank[s] = rank[s] / $values + seen[team][rank[s] % $values];
            ((local raw_t*)tile)[rank[s]] = raw[s];
          }
          barrier(CLK_LOCAL_MEM_FENCE);
          uint places[$item_keys];
          #pragma unroll
          for (int s = 0; s < $item_keys; ++s) {
            const raw_t element = ((local raw_t*)tile)[s * $group_size + item];
            const index_t to = places[s] = moves[digit_of(element)] - to_store + s * $group_size;
            if (s * $group_size <= to_store) $put_element
          }
          $move_payload
        }
      })",
        {{"only_ptx", p.match == matching::barriers ? "" : nvidia::only_ptx},
         {"group_count", group_count(p.group_size)},
         {"team_barrier", p.match == matching::barriers
                              ? "barrier(CLK_LOCAL_MEM_FENCE)"
                              : R"(__asm__ volatile("bar.warp.sync 0xffffffff;" : : : "memory"))"},
         {"item_digits", std::max(digit_values / p.group_size, 1)},
         {"widest", tile_bytes(form) == 8 ? "ulong" : "uint"},
         {"declare_marks", has_marks ? render(words, "local uint marks[$teams][$values];") : ""},
         {"clear", has_marks ? "marks[team][d + lane] =" : ""},
         {"clear_mark", has_marks ? "marks[team][digit] = 0;" : ""},
         {"find_peers", render(words, has_marks ? by_marks : by_ballots)},
         {"move_payload", arrays.has_payload() ? render(words, move_payload) : ""}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    constexpr std::int64_t most_chunks = 32;
    const auto [m, n, k] = form.size();
    const std::int64_t lines = n * kernel_of(form).batches;
    const std::int64_t wanted =
        std::max<std::int64_t>(device.compute_units * p.split_groups / lines, 1);
    // A slice has no fewer elements than counts.
    const std::int64_t depth =
        core::round_up(std::max<std::int64_t>(divide_up(m, wanted), digit_values), tile(p));
    const std::int64_t slices = divide_up(m, depth);
    const std::int64_t chunk = slices > 2 * most_chunks ? divide_up(slices, most_chunks) : 1;
    const std::int64_t chunks = chunk > 1 ? divide_up(slices, chunk) : 0;
    return {
        .launches = {launch{"count_digits", {slices * n, 1, 1}},
                     launch{"add_chunks", {chunks * n, 1, 1}}, launch{name, {slices * n, 1, 1}}},
        .workspace_bytes = (slices + chunks) * lines * digit_values * 4,
        .extra = {depth, chunk}};
  }

  static bool takes_whole(parameters const& /*p*/, kernel_form const& /*form*/,
                          device_limits const& /*device*/) {
    return true;
  }

 private:
  static std::int64_t tile(parameters const& p) { return std::int64_t{p.group_size} * p.item_keys; }
  static int teams(parameters const& p) { return std::max(p.group_size / nvidia::warp_size, 1); }

  static int tile_bytes(kernel_form const& form) {
    const pass_operands arrays(form);
    return std::max(core::info(arrays.elements().type()).value_bytes,
                    arrays.has_payload() ? core::info(arrays.payload().type()).value_bytes : 0);
  }
};

}  // namespace

any_template tiled_pass_template() { return template_of<radix_pass_generator>(); }

}  // namespace atidlas::ops
