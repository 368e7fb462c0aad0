#include <algorithm>

#include "ops/generator.hpp"
#include "ops/shared/group_scan.hpp"
#include "ops/shared/operands.hpp"
#include "ops/shared/sort_keys.hpp"
#include "ops/top_k/templates.hpp"

namespace atidlas::ops {
namespace {
struct radix_select_parameters {
  int group_size = 1;
  int item_keys = 1;  ///< That one work-item loads at a time.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::radix_select_parameters, group_size, item_keys);

namespace atidlas::ops {
namespace {

/// A work-group finds the largest of the keys that it keeps a byte at a time, by counting, and then
/// passes over the others.
struct radix_select_generator {
  static constexpr std::string_view name = "radix_select";
  using parameters = radix_select_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {1, 64, 128, 256, 512}}, {"item_keys", {1, 4, 8, 16}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_power_of_two({"group_size", p.group_size}, 1024),
                     check_at_most({"item_keys", p.item_keys}, 32)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& /*form*/,
                             device_limits const& device) {
    return first_of({check_work_group(p.group_size, 1, device),
                     check_local_memory(4 * (259 + std::int64_t{2} * p.group_size), device)});
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    return render(with_selection({p, form}, form), R"(
      $sort_keys
      $group_count
      #define for_own_digits(d) for (int d = item * $item_digits; d < min((item + 1) * $item_digits, 256); ++d)
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void radix_select($arguments) {
        $prologue
        local uint shares[2 * $group_size], found[256], chosen[3];
        const int item = get_local_id(0);
        $find_slice

        // All keys are kept whose `known` bits are below `bound`, and `wanted` of those that equal it.
        order_t known = 0, bound = 0;
        uint wanted = $kept, tied = end - begin, total;
        for (int shift = $bits - 8; shift >= 0 && wanted < tied; shift -= 8) {
          for_own_digits(d) found[d] = 0;
          barrier(CLK_LOCAL_MEM_FENCE);
          for (index_t top = begin + item; top < end; top += $tile) {
            order_t keys[$item_keys];
            #pragma unroll
            for (int s = 0; s < $item_keys; ++s) {
              const index_t i = min(top + s * $group_size, end - 1);
              keys[s] = $key;
            }
            #pragma unroll
            for (int s = 0; s < $item_keys; ++s) {
              const uint digit = keys[s] >> shift & 255;
              const bool counts = (top + s * $group_size < end) & ((keys[s] & known) == bound);
              $count
            }
          }
          barrier(CLK_LOCAL_MEM_FENCE);
          uint own = 0;
          for_own_digits(d) own += found[d];
          uint so_far = sum_before(shares, own, &total);
          for_own_digits(d) {
            if (so_far < wanted && wanted <= so_far + found[d]) {
              chosen[0] = d;
              chosen[1] = wanted - so_far;
              chosen[2] = found[d];
            }
            so_far += found[d];
          }
          barrier(CLK_LOCAL_MEM_FENCE);
          known |= (order_t)255 << shift;
          bound |= (order_t)chosen[0] << shift;
          wanted = chosen[1];
          tied = chosen[2];
        }

        // One sum counts the keys below the bound in its low half, and the ties in its high half.
        uint below = 0;
        tied = 0;
        for (index_t top = begin; top < end; top += $tile) {
          uint kinds[$item_keys], own = 0;
          #pragma unroll
          for (int s = 0; s < $item_keys; ++s) {
            const index_t place = top + item * $item_keys + s, i = min(place, end - 1);
            const order_t key = $key & known;
            kinds[s] = place >= end || key > bound ? 0 : key < bound ? 1 : 1 << 16;
            own += kinds[s];
          }
          uint so_far = sum_before(shares, own, &total);
          #pragma unroll
          for (int s = 0; s < $item_keys; so_far += kinds[s++]) {
            const uint ties = tied + (so_far >> 16);
            if (kinds[s] == 0 || (kinds[s] > 1 && ties >= wanted)) continue;
            const index_t i = top + item * $item_keys + s;
            const index_t to = slice * $kept + below + (so_far & 0xffff) + min(ties, wanted);
            $move
          }
          below += total & 0xffff;
          tied += total >> 16;
        }
      })",
                  {{"group_count", group_count(p.group_size)},
                   {"item_digits", std::max(256 / p.group_size, 1)},
                   {"tile", p.group_size * p.item_keys},
                   {"bits", key_bits(raw_array::operand(form, 1).type())},
                   {"count", p.group_size == 1 ? "if (counts) ++found[digit];"
                                               : "if (counts) atomic_inc(found + digit);"}});
  }

  static launch_plan launches(parameters const& /*p*/, kernel_form const& form,
                              device_limits const& /*device*/) {
    return selection_launches(name, form);
  }

  static bool takes_whole(parameters const& /*p*/, kernel_form const& /*form*/,
                          device_limits const& /*device*/) {
    return true;
  }
};

}  // namespace

any_template radix_select_template() { return template_of<radix_select_generator>(); }

}  // namespace atidlas::ops
