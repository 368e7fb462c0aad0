#include "ops/put_rows/atomic_sums.hpp"

#include <algorithm>
#include <bit>

#include "core/arithmetic.hpp"
#include "ops/put_rows/templates.hpp"
#include "ops/shared/operands.hpp"

namespace atidlas::ops {
namespace {

using core::divide_up;

/// That a work-item loads at once.
constexpr int item_terms = 4;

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

// Each sum has a number, its `key`. If there are few, a work-group has several copies of each, so
// that neighbouring items do not wait for one another. Otherwise the first key to ask for a slot
// keeps it, and the others go to memory. So a frequent index is soon added in local memory.
constexpr std::string_view add_terms = R"(
  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void add_terms($arguments $limbs_argument) {
    $prologue
    $find_limbs
    local uint holders[$local_sums], low[$local_sums], high[$is_long ? $local_sums : 1];
    const bool is_cache = extra0 == 0;
    const int own = get_local_id(0), copies = max((int)extra0, 1), slots = is_cache ? $local_sums : $sums;
    for (int s = own; s < slots * copies; s += $group_size) {
      holders[s] = UINT_MAX;
      low[s] = 0;
      if ($is_long) high[s] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const index_t count = $rows, stride = get_global_size(0);
    for (index_t first = get_global_id(0); first < count * n; first += $item_terms * stride) {
      long indices[$item_terms];
      $V values[$item_terms];
      index_t columns[$item_terms];
      #pragma unroll
      for (int s = 0; s < $item_terms; ++s) {
        const index_t item = min(first + s * stride, count * n - 1), row = $row, j = $column;
        indices[s] = $index;
        values[s] = $value;
        columns[s] = j;
      }
      #pragma unroll
      for (int s = 0; s < $item_terms; ++s) {
        if (first + s * stride >= count * n || !in_range(fault + numbers.record, indices[s], m)) continue;
        const index_t i = indices[s], j = columns[s];
        index_t key = $cell;
        $find_term
        if (term == 0) continue;
        uint slot = key * copies + (own & copies - 1);
        if (is_cache) {
          slot = (slot + slot / $local_sums * 1237) % $local_sums;
          const uint holder = atomic_cmpxchg(holders + slot, UINT_MAX, (ulong)key < UINT_MAX ? (uint)key : UINT_MAX);
          if ((ulong)key >= UINT_MAX || (holder != UINT_MAX && holder != key)) {
            add_atomically(&$sum, term);
            continue;
          }
        }
        add_words(low + slot, high + slot, term);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = own; s < slots && m > 0; s += $group_size) {
      ulong total = 0;
      for (int slot = s * copies; slot < (s + 1) * copies; ++slot)
        total += upsample($is_long ? high[slot] : 0u, low[slot]);
      if (total != 0) {
        const index_t key = is_cache ? holders[s] : (uint)s, item = key, i = $target_row, j = $target_column;
        add_atomically(&$sum, total);
      }
    }
  })";

// Floats are added exactly. The range of exponents is cut into stretches of `extra1`, and each
// element of the target has a long, or *limb*, for the terms in each. A last limb counts the
// infinities of either sign, and NaN as both.
constexpr std::string_view find_limbs = R"(
  const int width = max((int)extra1, 1), last = ($scales + width - 1) / width;
  const index_t cells = m * n;
  limbs += get_group_id(2) * (last + 1L) * cells;)";

constexpr std::string_view term_of_float = R"(
  const uint bits = as_uint(values[s]), exponent = bits >> 23 & 255, scale = max(exponent, 1u) - 1;
  const uint limb = scale * (65535u / width + 1) >> 16;
  const long digits = (long)(bits & 0x7fffff | (exponent > 0 ? 0x800000 : 0)) << scale - limb * width;
  const long infinities = (bits != 0xff800000 ? 1 : 0) + (bits != 0x7f800000 ? (long)1 << 32 : 0);
  const long term = exponent == 255 ? infinities : bits >> 31 ? -digits : digits;
  key += (exponent == 255 ? last : (int)limb) * cells;)";

constexpr std::string_view around_limbs = R"(
  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void clear_limbs($arguments, global long* restrict limbs) {
    $begin
    $find_limbs
    for (int limb = 0; limb <= last && item < cells; ++limb) limbs[limb * cells + item] = 0;
  }

  kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
  void add_limbs($arguments, global const long* restrict limbs) {
    $begin
    $find_limbs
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

/// The powers of two that a finite float's last digit may stand for.
constexpr int scales = 254;

bool adds_floats(kernel_form const& form) {
  return core::computed_in(form.type()) == element_type::f32;
}

std::int64_t rows_of(kernel_form const& form) { return form.inputs()[1].size().rows; }

/// A limb has room for the sum of all the terms, each with 24 digits and shifted by less than this.
std::int64_t limb_width(kernel_form const& form) {
  return 40 - static_cast<int>(std::bit_width(static_cast<std::uint64_t>(rows_of(form))));
}

/// Of one matrix.
std::int64_t sums_of(kernel_form const& form) {
  const std::int64_t limbs = adds_floats(form) ? divide_up(scales, limb_width(form)) + 1 : 1;
  return form.size().m * form.size().n * limbs;
}

}  // namespace

bool adds_atomically(kernel_form const& form) {
  const put_variant kind = put_variant::of(form);
  return !kind.is_distinct && kind.code == ir::op::add &&
         (adds_floats(form) || core::is_long_integer(form.type()));
}

// The limbs are to be few, or no more than the terms.
bool atomic_sums_fit(kernel_form const& form) {
  constexpr std::int64_t few = 1 << 17;
  return !adds_floats(form) ||
         sums_of(form) <= std::max(rows_of(form) * form.size().n, few / kernel_of(form).batches);
}

std::string atomic_sums_source(vocabulary words, kernel_form const& form) {
  const element_type type = core::computed_in(form.type());
  words.add({{"V", codegen::type_name(type)},
             {"value", form.inputs()[0].as(type).load({"row", "j"})},
             {"cell", form.target().runs_across() ? "i * n + j" : "i + j * m"},
             {"is_long", adds_floats(form) || core::info(type).bytes == 8 ? 1 : 0},
             {"item_terms", item_terms},
             {"scales", scales}});
  const std::string addition = render(words, atomic_addition);
  if (!adds_floats(form)) {
    return addition + render(words, add_terms,
                             {{"limbs_argument", ""},
                              {"find_limbs", ""},
                              {"sums", "m * n"},
                              {"find_term", "const long term = values[s];"},
                              {"sum", raw_array::target(form).at("i", "j")}});
  }
  words.add({{"limbs_argument", ", global long* limbs"},
             {"find_limbs", render(words, find_limbs)},
             {"sums", "(last + 1) * cells"},
             {"find_term", term_of_float},
             {"sum", "limbs[key]"},
             {"put_sum", put_element(form, "sum")}});
  return addition + render(words, add_terms) + render(words, around_limbs);
}

launch_plan atomic_sums_launches(scatter_parameters const& p, kernel_form const& form,
                                 device_limits const& device) {
  constexpr std::int64_t most_copies = 32;
  const auto [m, n, k] = form.size();
  const auto fit = static_cast<std::uint64_t>(std::min(p.local_sums / sums_of(form), most_copies));
  const auto copies = static_cast<std::int64_t>(std::bit_floor(fit));
  const std::int64_t groups =
      std::min(divide_up(rows_of(form) * n, std::max(p.local_sums, item_terms * p.group_size)),
               p.split_groups * device.compute_units);
  const launch adding{"add_terms", {groups, 1, 1}};
  if (!adds_floats(form)) return {.launches = {adding}, .extra = {copies}};
  const std::int64_t cell_groups = divide_up(m * n, p.group_size);
  return {.launches = {launch{"clear_limbs", {cell_groups, 1, 1}}, adding,
                       launch{"add_limbs", {cell_groups, 1, 1}}},
          .workspace_bytes = 8 * sums_of(form) * kernel_of(form).batches,
          .extra = {copies, limb_width(form)}};
}

}  // namespace atidlas::ops
