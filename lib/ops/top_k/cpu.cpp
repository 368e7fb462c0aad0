#include "ops/generator.hpp"
#include "ops/top_k/templates.hpp"

namespace atidlas::ops {
namespace {
struct heap_select_parameters {
  int item_keys = 32;  ///< That are compared with the bound together.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::heap_select_parameters, item_keys);

namespace atidlas::ops {
namespace {

constexpr int largest_heap = 512;

/// A work-item keeps the least keys so far in a heap, with the largest of them on top. Few keys are
/// below that bound, so most of the work is to compare vectors with it.
struct heap_select_generator {
  static constexpr std::string_view name = "heap_select_cpu";
  using parameters = heap_select_parameters;

  static std::vector<tuning_axis> search_space() { return {{"item_keys", {8, 16, 32}}}; }

  static refusal why_invalid(parameters const& p) {
    return check_at_most({"item_keys", p.item_keys}, 32);
  }

  static refusal why_invalid(parameters const& /*p*/, kernel_form const& /*form*/,
                             device_limits const& /*device*/) {
    return std::nullopt;
  }

  static bool is_wasteful(kernel_form const& form, device_limits const& /*device*/) {
    return kept_count(form) > largest_heap || form.inputs()[1].size().rows < 16 * form.size().m;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const vocabulary words = with_selection({p, form}, form);
    return render(words, R"(
      $sort_keys
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void heap_select_cpu($arguments) {
        $prologue
        if (m == 0) return;
        $find_slice
        // Zeros fill the heap's last level, so that every key sinks by as many steps.
        const int count = $kept, leaves = 1 << 31 - clz(count);
        order_t heap[2 * $largest_heap], bound = ~(order_t)0;
        for (int h = 1; h < 2 * leaves; ++h) heap[h] = h <= count ? bound : 0;
        $find_bound
        int ties = 0;
        for (int h = 1; h <= count; ++h) ties += heap[h] == bound;
        index_t to = slice * count;
        $keep
      })",
                  {{"largest_heap", largest_heap},
                   {"find_bound", for_each_key(words, "<", R"(
                      order_t sinking = key;
                      uint hole = 1;
                      for (int level = 1; level < leaves; level *= 2) {
                        const order_t left = heap[2 * hole], right = heap[2 * hole + 1], larger = max(left, right);
                        heap[hole] = max(sinking, larger);
                        sinking = min(sinking, larger);
                        hole = 2 * hole + (right > left);
                      }
                      heap[hole] = sinking;
                      bound = heap[1];)")},
                   {"keep", for_each_key(words, "<=", R"(
                      if (key == bound && --ties < 0) continue;
                      $move
                      ++to;)")}});
  }

  static launch_plan launches(parameters const& /*p*/, kernel_form const& form,
                              device_limits const& /*device*/) {
    return selection_launches(name, form);
  }

  static bool takes_whole(parameters const& /*p*/, kernel_form const& form,
                          device_limits const& /*device*/) {
    return kept_count(form) <= largest_heap;
  }

 private:
  /// Runs `step` on each `key` of the slice that is `below` the bound, in order.
  static std::string for_each_key(vocabulary const& words, std::string_view below,
                                  std::string_view step) {
    return render(words, R"(
      for (index_t top = begin; top < end; top += $item_keys) {
        uint found = 0;
        if (top + $item_keys <= end) {
          #pragma clang loop vectorize_width(16)
          for (int s = 0; s < $item_keys; ++s) {
            const index_t i = top + s;
            found |= (uint)($key $below bound) << s;
          }
        } else {
          found = (1u << (int)(end - top)) - 1;
        }
        for (; found != 0; found &= found - 1) {
          const index_t i = top + 31 - clz(found & -found);
          const order_t key = $key;
          if (!(key $below bound)) continue;
          $step
        }
      })",
                  {{"below", below}, {"step", render(words, step)}});
  }
};

}  // namespace

any_template heap_select_template() { return template_of<heap_select_generator>(); }

}  // namespace atidlas::ops
