#include <algorithm>
#include <bit>

#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/put_rows/templates.hpp"
#include "ops/shared/operands.hpp"

namespace atidlas::ops {
namespace {
struct scatter_parameters {
  int group_size = 1;
  int local_sums = 512;  ///< The largest target whose sums a work-group first keeps to itself.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::scatter_parameters, group_size, local_sums);

namespace atidlas::ops {
namespace {

using core::divide_up;

constexpr std::string_view each_element = R"(
  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void scatter($arguments) {
    $begin
    if (item >= count * n) return;
    const index_t row = $row, j = $column;
    const long index = $index;
    if (!in_range(fault + numbers.record, index, m)) return;
    const index_t i = index;
    $put
  })";

// A table has the last row with each index, or -1. It is indexed directly if the target has few
// rows, and is otherwise a hash table. So its size follows the number of values.
constexpr std::string_view last_of_repeats = R"(
  #define is_direct (slots == m)
  #define first_slot(index) (is_direct ? (index) : mul_hi((uint)((index) ^ (index) >> 32) * 0x9e3779b1u, (uint)slots))
  #define next_slot(slot) ((slot) + 1 < slots ? (slot) + 1 : 0)

  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void clear_table($arguments, global int* restrict table) {
    $begin
    const long slots = $slots;
    for (int s = 0; s < 4; ++s) {
      const long slot = item + s * (long)get_global_size(0);
      if (slot < slots) table[get_group_id(2) * slots + slot] = -1;
    }
  }

  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void find_last($arguments, global int* table) {
    $begin
    if (item >= count) return;
    const long slots = $slots, row = item, index = $index;
    if (!in_range(fault + numbers.record, index, m)) return;
    table += get_group_id(2) * slots;
    long slot = first_slot(index);
    for (; !is_direct; slot = next_slot(slot)) {
      const int holder = atomic_cmpxchg(table + slot, -1, (int)row);
      if (holder < 0) return;
      if ($holders_index == index) break;
    }
    atomic_max(table + slot, (int)row);
  }

  // Where it can, it goes through the target and not the values, so that it writes in order.
  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void scatter($arguments, global const int* restrict table) {
    $begin
    const long slots = $slots;
    table += get_group_id(2) * slots;
    if (extra1 != 0) {
      if (item >= m * n) return;
      const index_t i = $target_row, j = $target_column, row = table[i];
      if (row >= 0) $put
      return;
    }
    if (item >= count * n) return;
    const index_t row = $row, j = $column;
    const long index = $index;
    if (index < 0 || index >= m) return;
    long slot = first_slot(index);
    for (int holder; holder = table[slot], holder != row; slot = next_slot(slot)) {
      if ($holders_index == index) return;
    }
    const index_t i = index;
    $put
  })";

// OpenCL promises only atomics of 32 bits. A long is added as two words, the second with the carry.
constexpr std::string_view atomic_addition = R"(
  #define add_words(low, high, term) do { \
    const uint low_term = (term), before = atomic_add(low, low_term); \
    const uint high_term = ((ulong)(term) >> 32) + (before + low_term < before ? 1 : 0); \
    if ($is_long && high_term != 0) atomic_add(high, high_term); \
  } while (0)
  #if $is_long && defined(cl_khr_int64_base_atomics)
  #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
  #define add_atomically(sum, term) atom_add((global ulong*)(sum), (ulong)(term))
  #elif $is_long && !defined(__ENDIAN_LITTLE__)
  #define add_atomically(sum, term) add_words((global uint*)(sum) + 1, (global uint*)(sum), term)
  #else
  #define add_atomically(sum, term) add_words((global uint*)(sum), (global uint*)(sum) + 1, term)
  #endif
)";

constexpr std::string_view integer_sums = R"(
  $each_element

  // There are several copies of each sum, so that neighbouring items do not wait for one another.
  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void add_in_groups($arguments) {
    $prologue
    local uint low[$local_sums], high[$is_long ? $local_sums : 1];
    const int own = get_local_id(0), copies = extra0, sums = m * n;
    for (int s = own; s < sums * copies; s += $group_size) {
      low[s] = 0;
      if ($is_long) high[s] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const index_t count = $rows, stride = get_global_size(0);
    for (index_t first = get_global_id(0); first < count * n; first += 4 * stride) {
      long indices[4];
      $T terms[4];
      int columns[4];
      #pragma unroll
      for (int s = 0; s < 4; ++s) {
        const index_t item = min(first + s * stride, count * n - 1), row = $row, j = $column;
        indices[s] = $index;
        terms[s] = $value;
        columns[s] = j;
      }
      #pragma unroll
      for (int s = 0; s < 4; ++s) {
        if (first + s * stride >= count * n || !in_range(fault + numbers.record, indices[s], m)) continue;
        const int place = ((int)indices[s] * (int)n + columns[s]) * copies + (own & copies - 1);
        add_words(low + place, high + place, terms[s]);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = own; s < sums; s += $group_size) {
      ulong total = 0;
      for (int place = s * copies; place < (s + 1) * copies; ++place)
        total += upsample($is_long ? high[place] : 0u, low[place]);
      const index_t i = s / n, j = s % n;
      if (total != 0) add_atomically(&$sum, total);
    }
  })";

// Floats are added exactly, as integers. The range of exponents is cut into stretches of `extra0`,
// and each element of the target has a long, or *limb*, for the terms in each. A last limb counts
// the infinities of either sign, and NaN as both.
constexpr std::string_view exact_sums = R"(
  #define limbs_of_batch const int width = max((int)extra0, 1), last = 256 / width; \
    const long cells = (long)m * n; \
    limbs += get_group_id(2) * (last + 1) * cells

  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void clear_limbs($arguments, global long* restrict limbs) {
    $begin
    limbs_of_batch;
    for (int limb = 0; limb <= last && item < cells; ++limb) limbs[limb * cells + item] = 0;
  }

  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void scatter($arguments, global long* limbs) {
    $begin
    limbs_of_batch;
    if (item >= count * n) return;
    const index_t row = $row, j = $column;
    const long index = $index;
    const uint bits = as_uint($value), exponent = bits >> 23 & 255, scale = max(exponent, 1u) - 1;
    if (!in_range(fault + numbers.record, index, m)) return;
    const long digits = (long)(bits & 0x7fffff | (exponent > 0 ? 0x800000 : 0)) << (scale & width - 1);
    const long infinities = (bits != 0xff800000 ? 1 : 0) + (bits != 0x7f800000 ? (long)1 << 32 : 0);
    const long term = exponent == 255 ? infinities : bits >> 31 ? -digits : digits;
    const int limb = exponent == 255 ? last : scale >> 31 - clz(width);
    if (term != 0) add_atomically(limbs + limb * cells + ($cell), term);
  }

  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void add_limbs($arguments, global const long* restrict limbs) {
    $begin
    limbs_of_batch;
    if (item >= cells) return;
    const long infinities = limbs[last * cells + item];
    bool is_named = infinities != 0;
    float sum = ((uint)infinities != 0 ? INFINITY : 0) - (infinities >> 32 != 0 ? INFINITY : 0);
    #pragma unroll 8
    for (int limb = 0; limb < last; ++limb) {
      const long digits = limbs[limb * cells + item];
      is_named |= digits != 0;
      if (digits != 0) sum += ldexp(convert_float(digits), limb * width - 149);
    }
    const index_t i = $target_row, j = $target_column;
    if (is_named) $put_sum
  })";

/// A work-item for each element that is written. Repeats are settled by atomic operations on
/// integers, whose order makes no difference. What they cannot do it leaves to `combine_runs`.
struct scatter_generator {
  static constexpr std::string_view name = "scatter";
  using parameters = scatter_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {1, 64, 256}}, {"local_sums", {512, 2048, 4096}}};
  }

  static refusal why_invalid(parameters const& /*p*/) { return std::nullopt; }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    return first_of(
        {check_work_group(p.group_size, 1, device),
         check_local_memory(adds_integers(form) ? std::int64_t{8} * p.local_sums : 0, device)});
  }

  // Neighbouring work-items write neighbours in memory, where the target has any.
  static std::string source(parameters const& p, kernel_form const& form) {
    const put_variant kind = put_variant::of(form);
    const bool across = form.target().runs_across();
    const std::string rows = form.inputs()[1].rows();
    vocabulary words(p, form);
    words.add({{"begin", render(words, R"(
                  $prologue
                  const index_t count = $rows, item = (index_t)get_group_id(0) * $group_size + get_local_id(0);)",
                                {{"rows", rows}})},
               {"rows", rows},
               {"row", across ? "item / n" : "item % count"},
               {"column", across ? "item % n" : "item / count"},
               {"index", index_of_row(form, "row")},
               {"target_row", across ? "item / n" : "item % m"},
               {"target_column", across ? "item % n" : "item / m"},
               {"put", put_element(form)}});
    if (adds_floats(form)) {
      words.add({{"value", form.inputs()[0].as(element_type::f32).load({"row", "j"})},
                 {"cell", across ? "index * n + j" : "index + j * m"},
                 {"put_sum", put_element(form, "sum")},
                 {"is_long", 1}});
      return render(words, atomic_addition) + render(words, exact_sums);
    }
    if (adds_integers(form)) {
      words.add({{"sum", raw_array::target(form).at("i", "j")},
                 {"value", form.inputs()[0].load({"row", "j"})},
                 {"is_long", form.type() == element_type::i64 ? 1 : 0}});
      words.add({{"put", render(words, "const $T term = $value;\nadd_atomically(&$sum, term);")}});
      return render(words, atomic_addition) +
             render(words, integer_sums, {{"each_element", render(words, each_element)}});
    }
    if (kind.is_distinct || !kind.replaces()) return render(words, each_element);
    return render(words, last_of_repeats,
                  {{"slots", "extra0 != 0 ? m : 2 * (long)count"},
                   {"holders_index", index_of_row(form, "holder")}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    const put_variant kind = put_variant::of(form);
    const auto [m, n, k] = form.size();
    const std::int64_t count = form.inputs()[1].size().rows;
    const auto over = [&](std::string_view kernel, std::int64_t items) {
      return launch{kernel, {divide_up(items, p.group_size), 1, 1}};
    };
    if (adds_integers(form) && m * n <= p.local_sums && count > 4 * m) {
      const auto fit =
          static_cast<std::uint64_t>(std::min<std::int64_t>(p.local_sums / (m * n), 32));
      const std::int64_t groups =
          std::min(divide_up(count * n, std::int64_t{2} * p.local_sums), 8 * device.compute_units);
      return {.launches = {launch{"add_in_groups", {groups, 1, 1}}},
              .extra = {static_cast<std::int64_t>(std::bit_floor(fit))}};
    }
    if (adds_floats(form)) {
      return {
          .launches = {over("clear_limbs", m * n), over(name, count * n), over("add_limbs", m * n)},
          .workspace_bytes = 8 * (256 / limb_width(count) + 1) * m * n * kernel_of(form).batches,
          .extra = {limb_width(count)}};
    }
    if (kind.is_distinct || !kind.replaces()) return {.launches = {over(name, count * n)}};

    const bool is_direct = m <= 4 * count;
    const bool follows_target = is_direct && (m <= count || n == 1);
    const std::int64_t slots = is_direct ? m : 2 * count;
    return {.launches = {over("clear_table", divide_up(slots, 4)), over("find_last", count),
                         over(name, (follows_target ? m : count) * n)},
            .workspace_bytes = 4 * slots * kernel_of(form).batches,
            .extra = {is_direct ? 1 : 0, follows_target ? 1 : 0}};
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    const put_variant kind = put_variant::of(form);
    if (!adds_floats(form)) return kind.is_distinct || kind.replaces() || adds_integers(form);
    // The limbs are to take no more room than the terms and their indices. And a target so small
    // that all work-items would queue for it is soon sorted.
    const auto [m, n, k] = form.size();
    const std::int64_t count = form.inputs()[1].size().rows;
    return m * (256 / limb_width(count) + 1) <= count && 8 * m * n > p.local_sums;
  }

 private:
  /// A limb has room for the sum of all the terms, each with 24 digits and shifted by less than
  /// this.
  static std::int64_t limb_width(std::int64_t count) { return count <= 1 << 24 ? 16 : 8; }

  static bool adds_floats(kernel_form const& form) {
    const put_variant kind = put_variant::of(form);
    return !kind.is_distinct && kind.code == ir::op::add &&
           core::computed_in(form.type()) == element_type::f32;
  }

  static bool adds_integers(kernel_form const& form) {
    const put_variant kind = put_variant::of(form);
    return !kind.is_distinct && kind.code == ir::op::add && core::is_long_integer(form.type());
  }
};

}  // namespace

any_template scatter_template() { return template_of<scatter_generator>(); }

}  // namespace atidlas::ops
