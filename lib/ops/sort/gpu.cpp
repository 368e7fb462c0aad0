#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/shared/operands.hpp"
#include "ops/shared/sort_keys.hpp"
#include "ops/sort/templates.hpp"

namespace atidlas::ops {
namespace {
struct merge_sort_parameters {
  int group_size = 1;
  int item_keys = 1;  ///< An odd number keeps the items' runs in different banks.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::merge_sort_parameters, group_size, item_keys);

namespace atidlas::ops {
namespace {

/// A work-group takes as many lines as fit in local memory. Each item sorts a few keys in its
/// registers. Then runs are merged in pairs: an item finds by bisection where its share of the
/// merged run begins in each of the two.
struct merge_sort_generator {
  static constexpr std::string_view name = "merge_sort";
  using parameters = merge_sort_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {64, 128, 256, 512}}, {"item_keys", {3, 5, 7, 9, 11, 15, 17}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_at_most({"item_keys", p.item_keys}, 32),
                     check_at_most({"group_size", p.group_size}, 1024)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const std::int64_t bytes = key_bytes(raw_array::operand(form, elements_operand(form)).type());
    return first_of({check_work_group(p.group_size, 1, device),
                     check_local_memory((bytes + 2) * (tile(p) + 1), device)});
  }

  // A line is padded with the largest key, which a stable sort leaves at its end.
  static std::string source(parameters const& p, kernel_form const& form) {
    const raw_array elements = raw_array::operand(form, elements_operand(form));
    const bool across = mostly_runs_across(form);
    return render(
        {p, form}, R"(
      $sort_keys
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void merge_sort($arguments) {
        $prologue
        local order_t keys[$tile + 1];
        local ushort places[$tile];
        const int item = get_local_id(0), lanes = max((int)extra0, 1), span = lanes * $item_keys;
        const index_t left = (index_t)get_group_id(0) * ($group_size / lanes);
        const int lines = min((index_t)($group_size / lanes), n - left);
        const uint divisor = max($divisor, 1), inverse = (0x7fffffffu + divisor) / divisor;
        #pragma unroll
        for (int s = 0; s < $item_keys; ++s) {
          $locate
          if (line < lines && i < span) keys[line * span + i] = i < m ? key_of($element, $flip) : ~(order_t)0;
        }
        if (item == 0) keys[lines * span] = 0;  // A merge looks one past the end of a run.
        barrier(CLK_LOCAL_MEM_FENCE);

        const bool is_busy = item < lines * lanes;
        const int lane = item % lanes, base = (item - lane) * $item_keys;
        order_t key[$item_keys];
        int place[$item_keys];
        #pragma unroll
        for (int s = 0; s < $item_keys; ++s) {
          key[s] = is_busy ? keys[item * $item_keys + s] : 0;
          place[s] = lane * $item_keys + s;
        }
        #pragma unroll
        for (int turn = 0; turn < $item_keys; ++turn) {
          #pragma unroll
          for (int s = turn % 2; s + 1 < $item_keys; s += 2) {
            const order_t a = key[s], b = key[s + 1];
            const int of_a = place[s], of_b = place[s + 1];
            key[s] = min(a, b);
            key[s + 1] = max(a, b);
            place[s] = b < a ? of_b : of_a;
            place[s + 1] = b < a ? of_a : of_b;
          }
        }

        for (int run = 1; run < lanes; run *= 2) {
          barrier(CLK_LOCAL_MEM_FENCE);
          #pragma unroll
          for (int s = 0; s < $item_keys; ++s) {
            keys[item * $item_keys + s] = key[s];
            places[item * $item_keys + s] = place[s];
          }
          barrier(CLK_LOCAL_MEM_FENCE);
          if (is_busy) {
            const int leader = lane & -2 * run, skipped = (lane - leader) * $item_keys;
            const int begin = base + leader * $item_keys, middle = base + min(leader + run, lanes) * $item_keys;
            const int end = base + min(leader + 2 * run, lanes) * $item_keys;
            int low = max(skipped - (end - middle), 0), high = min(skipped, middle - begin);
            while (low < high) {
              const int guess = (low + high) / 2;
              const bool takes_more = keys[begin + guess] <= keys[middle + skipped - 1 - guess];
              low = takes_more ? guess + 1 : low;
              high = takes_more ? high : guess;
            }
            int a = begin + low, b = middle + skipped - low;
            order_t of_a = keys[a], of_b = keys[b];
            #pragma unroll
            for (int s = 0; s < $item_keys; ++s) {
              const bool takes_b = b < end && (a >= middle || of_b < of_a);
              const int taken = takes_b ? b : a;
              const order_t next = keys[taken + 1];
              key[s] = takes_b ? of_b : of_a;
              place[s] = places[taken];
              of_a = takes_b ? of_a : next;
              of_b = takes_b ? next : of_b;
              a += takes_b ? 0 : 1;
              b += takes_b ? 1 : 0;
            }
          }
        }

        barrier(CLK_LOCAL_MEM_FENCE);
        #pragma unroll
        for (int s = 0; s < $item_keys; ++s) places[item * $item_keys + s] = place[s];
        barrier(CLK_LOCAL_MEM_FENCE);
        #pragma unroll
        for (int s = 0; s < $item_keys; ++s) {
          $locate
          if (line < lines && i < m) {
            const int from = places[line * span + i];
            $move
          }
        }
      })",
        {{"sort_keys", sort_keys(elements.type())},
         {"tile", tile(p)},
         {"divisor", across ? "lines" : "span"},
         {"locate", render(p, R"(
                      const int e = s * $group_size + item, $outer = mul_hi(2u * e, inverse), $inner = e - $outer * divisor;
                      const index_t j = left + line;)",
                           {{"outer", across ? "i" : "line"}, {"inner", across ? "line" : "i"}})},
         {"element", elements.at("i", "j")},
         {"flip", number_text(0)},
         {"move", move_sorted(form)}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    const auto [m, n, k] = form.size();
    const std::int64_t lanes = core::divide_up(std::min(m, tile(p)), p.item_keys);
    return {.launches = {launch{name, {core::divide_up(n, p.group_size / lanes), 1, 1}}},
            .extra = {lanes}};
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().m <= tile(p);
  }

 private:
  static std::int64_t tile(parameters const& p) { return std::int64_t{p.group_size} * p.item_keys; }
};

}  // namespace

any_template merge_sort_template() { return template_of<merge_sort_generator>(); }

}  // namespace atidlas::ops
