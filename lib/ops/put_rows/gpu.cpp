#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/put_rows/atomic_sums.hpp"
#include "ops/put_rows/templates.hpp"
#include "ops/shared/operands.hpp"
#include "ops/shared/ptx.hpp"

ATIDLAS_DETAIL_ADAPT(atidlas::ops::scatter_parameters, group_size, local_sums, split_groups);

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

/// A work-item for each element that is written. Repeats are settled by atomic operations on
/// integers, whose order makes no difference. What they cannot do it leaves to `combine_runs`.
struct scatter_generator {
  static constexpr std::string_view name = "scatter";
  using parameters = scatter_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {1, 64, 256}},
            {"local_sums", {512, 2048, 4096}},
            {"split_groups", {1, 4, 8}}};
  }

  static refusal why_invalid(parameters const& p) {
    return check_power_of_two({"local_sums", p.local_sums}, 1 << 14);
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const std::int64_t bytes = adds_atomically(form) ? std::int64_t{12} * p.local_sums : 0;
    return first_of({check_work_group(p.group_size, 1, device),
                     device.ptx_target > 0 ? nvidia::check_declared_memory(bytes)
                                           : check_local_memory(bytes, device)});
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
    if (adds_atomically(form)) return atomic_sums_source(words, form);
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
    if (adds_atomically(form)) return atomic_sums_launches(p, form, device);
    if (kind.is_distinct || !kind.replaces()) return {.launches = {over(name, count * n)}};

    const bool is_direct = m <= 4 * count;
    const bool follows_target = is_direct && (m <= count || n == 1);
    const std::int64_t slots = is_direct ? m : 2 * count;
    return {.launches = {over("clear_table", divide_up(slots, 4)), over("find_last", count),
                         over(name, (follows_target ? m : count) * n)},
            .workspace_bytes = 4 * slots * kernel_of(form).batches,
            .extra = {is_direct ? 1 : 0, follows_target ? 1 : 0}};
  }

  static bool takes_whole(parameters const& /*p*/, kernel_form const& form,
                          device_limits const& /*device*/) {
    return adds_atomically(form) ? atomic_sums_fit(form)
                                 : !put_variant::of(form).combines_repeats();
  }
};

}  // namespace

any_template scatter_template() { return template_of<scatter_generator>(); }

}  // namespace atidlas::ops
