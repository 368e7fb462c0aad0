#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atidlas/error.hpp>

#include "ops/descriptor.hpp"
#include "ops/shared/operands.hpp"
#include "ops/shared/sort_keys.hpp"
#include "ops/sort/sort.hpp"
#include "ops/top_k/templates.hpp"

namespace atidlas::ops {
namespace {

/// The numbers of a selection.
enum number_place : std::uint8_t { kept, flip, carries_places };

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
  if (!out.update(kernels, elements, std::array{places, job.elements, carried},
                  {count, flip_for(job.descends), job.payload ? 0 : 1}))
    return false;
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

std::int64_t kept_count(kernel_form const& form) { return number_of(form, kept); }

vocabulary with_selection(vocabulary words, kernel_form const& form) {
  const raw_array elements = raw_array::operand(form, 1);
  const bool across = form.inputs()[1].runs_across();
  return words.add(
      {{"sort_keys", sort_keys(elements.type())},
       {"find_slice", render(R"(
        const uint slices = max(extra0, (index_t)1), divisor = max((uint)$inner, 1u);
        const index_t slice = (uint)get_group_id(0) $slice_by divisor, j = (uint)get_group_id(0) $line_by divisor;
        const index_t begin = (long)$rows * slice / slices, end = (long)$rows * (slice + 1) / slices;)",
                             {{"inner", across ? "n" : "slices"},
                              {"slice_by", across ? "/" : "%"},
                              {"line_by", across ? "%" : "/"},
                              {"rows", form.inputs()[1].rows()}})},
       {"kept", number_text(kept)},
       {"key", fmt::format("key_of({}, {})", elements.at("i", "j"), number_text(flip))},
       {"move",
        fmt::format("{} = {};\n{} = {} ? i : {};", raw_array::target(form).at("to", "j"),
                    elements.at("i", "j"), raw_array::operand(form, 0).at("to", "j"),
                    number_text(carries_places), raw_array::operand(form, 2).at("i", "j"))}});
}

launch_plan selection_launches(std::string_view name, kernel_form const& form) {
  const std::int64_t slices = form.size().m / kept_count(form);
  return {.launches = {launch{name, {slices * form.size().n, 1, 1}}}, .extra = {slices}};
}

descriptor describe_top_k() {
  return {.name = "top_k",
          .composites = {&top_k},
          .templates = {radix_select_template(), heap_select_template()},
          .write_example = write_selection,
          .works_in = [](element_type type) { return !detail::is_complex(type); },
          .timed = timed,
          .verified = awkward_forms(2, {{.size = {100003, 2}}}),
          .selftests = {{.form = {.size = {20011, 3}}, .types = {element_type::f32}}}};
}

}  // namespace atidlas::ops
