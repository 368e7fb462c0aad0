#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/shared/operands.hpp"
#include "ops/shared/sort_keys.hpp"
#include "ops/sort/templates.hpp"

namespace atidlas::ops {
namespace {
struct sort_cpu_parameters {
  int vector_width = 1;  ///< Lines that are sorted together.
  int longest_line = 64;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::sort_cpu_parameters, vector_width, longest_line);

namespace atidlas::ops {
namespace {

using core::divide_up;

// An `entry_t` has a key and a place for each line. Ordering by both makes the sort stable.
constexpr std::string_view packed_entries = R"(
  typedef $L entry_t;
  #define set_entry(e, l, key, place) ((local long*)(e))[l] = (long)((ulong)((key) ^ 0x80000000u) << 32 | (place))
  #define place_in(e, l) (int)((local long*)(e))[l]
  #define order(a, b) { const entry_t low = a < b ? a : b; b = a < b ? b : a; a = low; })";

constexpr std::string_view paired_entries = R"(
  typedef struct { $L keys, places; } entry_t;
  #define set_entry(e, l, key, place) ((local long*)(e))[l] = (key) ^ LONG_MIN, ((local long*)(e))[$width + l] = (place)
  #define place_in(e, l) (int)((local long*)(e))[$width + l]
  #define order(a, b) { \
    const $L swaps = (b.keys < a.keys) | ((b.keys == a.keys) & (b.places < a.places)); \
    const entry_t low = {swaps ? b.keys : a.keys, swaps ? b.places : a.places}; \
    b.keys = swaps ? a.keys : b.keys; \
    b.places = swaps ? a.places : b.places; \
    a = low; \
  })";

/// A bitonic network, with a line in each lane of a vector. It has no branch that depends on the
/// keys, and moves nothing between lanes. Every comparison leaves the larger entry behind the
/// smaller, so one entry that is larger than all stands for those past the end.
struct sort_cpu_generator {
  static constexpr std::string_view name = "sort_cpu";
  using parameters = sort_cpu_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"vector_width", {2, 4, 8}}, {"longest_line", {512, 2048, 8192}}};
  }

  static refusal why_invalid(parameters const& p) { return check_vector_width(p.vector_width); }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const std::int64_t entry_bytes = std::int64_t{p.vector_width} * (is_packed(form) ? 8 : 16);
    return check_local_memory((p.longest_line + std::int64_t{1}) * entry_bytes, device);
  }

  // A merger's first step compares each half with the other's mirror image. Its steps are taken two
  // at a time, in registers.
  static std::string source(parameters const& p, kernel_form const& form) {
    const raw_array elements = raw_array::operand(form, elements_operand(form));
    vocabulary words(p, form);
    words.add({{"L", codegen::type_name(element_type::i64, p.vector_width)}});
    return render(words, R"(
      $sort_keys
      $entries
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void sort_cpu($arguments) {
        $prologue
        local entry_t entries[$longest_line + 1];
        const index_t first = get_group_id(0) * extra0, last = min(first + extra0, n);
        for (index_t left = first; left < last; left += $width) {
          for (index_t i = 0; i < m; ++i) {
            #pragma unroll
            for (int l = 0; l < $width; ++l) {
              const index_t j = min(left + l, last - 1);
              set_entry(entries + i, l, key_of($element, $flip), i);
            }
          }
          for (int l = 0; l < $width; ++l) set_entry(entries + m, l, ~(order_t)0, m);
          for (index_t merged = 2; merged < 2 * m; merged *= 2) {
            index_t span = merged;
            for (; span >= 4; span /= 4) {
              const index_t gap = span / 4;
              for (index_t top = 0; top + gap < m; top += span) {
                for (index_t i = top; i < min(top + gap, m - gap); ++i) {
                  const index_t third = span == merged ? 2 * top + 3 * gap - 1 - i : i + 2 * gap;
                  local entry_t *const to_c = entries + min(third, m), *const to_d = entries + min(third + gap, m);
                  entry_t a = entries[i], b = entries[i + gap], c = *to_c, d = *to_d;
                  if (span == merged) {
                    order(a, d) order(b, c)
                  } else {
                    order(a, c) order(b, d)
                  }
                  order(a, b) order(c, d)
                  entries[i] = a;
                  entries[i + gap] = b;
                  *to_c = c;
                  *to_d = d;
                }
              }
            }
            for (index_t i = 0; span == 2 && i + 1 < m; i += 2) {
              entry_t a = entries[i], b = entries[i + 1];
              order(a, b)
              entries[i] = a;
              entries[i + 1] = b;
            }
          }
          for (index_t j = left; j < min(left + $width, last); ++j) {
            for (index_t i = 0; i < m; ++i) {
              const int from = place_in(entries + i, j - left);
              $move
            }
          }
        }
      })",
                  {{"sort_keys", sort_keys(elements.type())},
                   {"entries", render(words, is_packed(form) ? packed_entries : paired_entries)},
                   {"element", elements.at("i", "j")},
                   {"flip", number_text(0)},
                   {"move", move_sorted(form)}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    constexpr std::int64_t item_elements = 2048;
    const std::int64_t lines =
        core::round_up(divide_up(item_elements, form.size().m), p.vector_width);
    return {.launches = {launch{name, {divide_up(form.size().n, lines), 1, 1}}}, .extra = {lines}};
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    // Lanes that have no line would make a long one slower than a radix sort.
    constexpr std::int64_t short_line = 256;
    const auto [m, n, k] = form.size();
    return m <= p.longest_line && (m <= short_line || 2 * n > p.vector_width);
  }

 private:
  static bool is_packed(kernel_form const& form) {
    return key_bytes(raw_array::operand(form, elements_operand(form)).type()) < 8;
  }
};

}  // namespace

any_template cpu_sort_template() { return template_of<sort_cpu_generator>(); }

}  // namespace atidlas::ops
