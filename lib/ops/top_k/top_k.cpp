#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atidlas/error.hpp>

#include "core/arithmetic.hpp"
#include "ops/descriptor.hpp"
#include "ops/shared/group_scan.hpp"
#include "ops/shared/operands.hpp"
#include "ops/shared/sort_keys.hpp"
#include "ops/sort/sort.hpp"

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

/// The numbers of a selection.
enum number_place : std::uint8_t { kept, flip, carries_places };

/// A work-group keeps the elements with the least keys in its slice of a column, in their order. It
/// finds the largest of those keys a byte at a time, by counting, and then passes over the others.
///
/// The target gets the elements. The operands are their places, the column, and its own places.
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
    const raw_array elements = raw_array::operand(form, 1);
    const bool across = form.inputs()[1].runs_across();
    return render({p, form}, R"(
      $sort_keys
      $group_count
      #define for_own_digits(d) for (int d = item * $item_digits; d < min((item + 1) * $item_digits, 256); ++d)
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void radix_select($arguments) {
        $prologue
        local uint shares[2 * $group_size], found[256], chosen[3];
        const int item = get_local_id(0);
        const uint slices = max(extra0, (index_t)1), divisor = max((uint)$inner, 1u);
        const index_t slice = (uint)get_group_id(0) $slice_by divisor, j = (uint)get_group_id(0) $line_by divisor;
        const index_t begin = (long)$rows * slice / slices, end = (long)$rows * (slice + 1) / slices;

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
              keys[s] = key_of($element, $flip);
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
            const order_t key = key_of($element, $flip) & known;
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
            $moved_element = $element;
            $moved_place = $carries_places ? i : $place;
          }
          below += total & 0xffff;
          tied += total >> 16;
        }
      })",
                  {{"sort_keys", sort_keys(elements.type())},
                   {"group_count", group_count(p.group_size)},
                   {"item_digits", std::max(256 / p.group_size, 1)},
                   {"tile", p.group_size * p.item_keys},
                   {"inner", across ? "n" : "slices"},
                   {"slice_by", across ? "/" : "%"},
                   {"line_by", across ? "%" : "/"},
                   {"rows", form.inputs()[1].rows()},
                   {"bits", key_bits(elements.type())},
                   {"kept", number_text(kept)},
                   {"flip", number_text(flip)},
                   {"carries_places", number_text(carries_places)},
                   {"count", p.group_size == 1 ? "if (counts) ++found[digit];"
                                               : "if (counts) atomic_inc(found + digit);"},
                   {"element", elements.at("i", "j")},
                   {"place", raw_array::operand(form, 2).at("i", "j")},
                   {"moved_element", raw_array::target(form).at("to", "j")},
                   {"moved_place", raw_array::operand(form, 0).at("to", "j")}});
  }

  static launch_plan launches(parameters const& /*p*/, kernel_form const& form,
                              device_limits const& /*device*/) {
    const std::int64_t slices = form.size().m / number_of(form, kept);
    return {.launches = {launch{name, {slices * form.size().n, 1, 1}}}, .extra = {slices}};
  }

  static bool takes_whole(parameters const& /*p*/, kernel_form const& /*form*/,
                          device_limits const& /*device*/) {
    return true;
  }
};

/// Leaves fewer candidates for the first `count` of each column, if that is worth a launch.
bool narrow_down(ir::composer& out, sorting& job, std::int64_t count) {
  static auto const& kernels =
      detail::define({.name = "top_k", .overwrites = true, .written_operands = 1});
  constexpr std::int64_t least_length = 512;
  constexpr std::int64_t usual_slice = 8192;
  constexpr std::int64_t longest_slice = 1 << 17;
  constexpr std::int64_t many_slices = 128;
  const auto [length, lines, batches] = job.elements.size;
  const std::int64_t slice = std::max(usual_slice, 8 * count);
  const std::int64_t slices = std::max<std::int64_t>(length / slice, 1);
  // A few long slices would leave most of a device idle.
  const bool is_serial = slice > longest_slice && slices * lines * batches < many_slices;
  if (length < std::max(least_length, 4 * count) || is_serial) return false;

  const shape size{slices * count, lines, batches};
  const view elements = out.temporary(job.elements.type, size, layout::column_major);
  const view places = out.temporary(element_type::i32, size, layout::column_major);
  // Places that are made up are not read. This stands in, so that one program serves every round.
  const view carried =
      job.payload ? *job.payload : out.temporary(element_type::i32, {1, 1}, layout::column_major);
  out.update(kernels, elements, std::array{places, job.elements, carried},
             {count, flip_for(job.descends), job.payload ? 0 : 1});
  job.elements = elements;
  job.payload = places;
  return true;
}

void decompose(ir::composer& out, std::span<const view> results, std::span<const view> operands,
               ir::attributes const& given) {
  sorting job{.elements = operands[0], .descends = given.mode != 0};
  for (bool goes_on = true; goes_on;) goes_on = narrow_down(out, job, given.count);

  const shape size = job.elements.size;
  const bool is_all = size.rows == given.count && job.elements.type == results[0].type;
  const std::array sorted{
      is_all ? results[0] : out.temporary(job.elements.type, size, layout::column_major),
      is_all ? results[1] : out.temporary(element_type::i32, size, layout::column_major)};
  job.sorted_elements = sorted[0];
  job.sorted_payload = sorted[1];
  sort_columns(out, job);
  for (std::size_t i = 0; i < sorted.size() && !is_all; ++i)
    out.copy(results[i], core::sub_block(sorted[i], 0, 0, given.count, size.cols));
}

ir::result_types result_types(element_type type, std::span<const core::per_axis> operands,
                              ir::attributes const& given) {
  core::per_axis extents = operands[0];
  check_sortable("top_k", extents[given.axis]);
  if (given.count < 0 || given.count > extents[given.axis]) {
    throw shape_error(
        fmt::format("cannot take the top {} of {} elements", given.count, extents[given.axis]));
  }
  extents[given.axis] = given.count;
  return {{type, extents}, {element_type::i64, extents}};
}

/// The first `count` elements of each line's stable order, and their places. The mode is whether
/// that order descends.
constexpr ir::composite top_k{"top_k", ir::composition::by_lines, result_types, decompose};

void write_selection(example& e) {
  static constexpr std::int64_t count = 50;
  const shape size{e.form().size.m + 512, e.form().size.n};
  const view largest = e.result({count, size.cols});
  const view places = e.array(element_type::i64, largest.size, {contents::unset});
  const view elements = e.input(size, e.form().transposed_a);
  const value first = apply(top_k, {e.leaf(elements)}, {count, core::row_axis, 1});
  e.assign(largest, first);
  e.assign(places, first.result(1));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    return {after(places), sorted_places(before(elements), count, /*descends=*/true)};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  return {{.forms = {{{t.room / 256, 256}}, {{t.room, 1}}}}};
}

}  // namespace

descriptor describe_top_k() {
  return {.name = "top_k",
          .composites = {&top_k},
          .templates = {template_of<radix_select_generator>()},
          .write_example = write_selection,
          .works_in = [](element_type type) { return !detail::is_complex(type); },
          .timed = timed,
          .verified = awkward_forms(2, {{.size = {100003, 2}}}),
          .selftests = {{.form = {.size = {20011, 3}}, .types = {element_type::f32}}}};
}

}  // namespace atidlas::ops
