#include "ops/sort/sort.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <utility>

#include "ops/descriptor.hpp"
#include "ops/radix_pass/radix_pass.hpp"
#include "ops/shared/operands.hpp"
#include "ops/shared/sort_keys.hpp"
#include "ops/sort/templates.hpp"

namespace atidlas::ops {
namespace {

/// No template takes a longer column, so none is built only to be asked.
constexpr std::int64_t longest_whole = 8192;

/// An operand of another type than the result is converted first.
view in_type(ir::composer& out, view const& v, element_type type) {
  if (v.type == type) return v;
  const view converted = out.temporary(type, v.size, layout_of(v));
  out.copy(converted, v);
  return converted;
}

// The mode of both is whether the order descends.

constexpr ir::composite sort{.name = "sort",
                             .works = ir::composition::by_lines,
                             .results =
                                 [](element_type type, std::span<const core::per_axis> operands,
                                    ir::attributes const& given) {
                                   check_sortable("sort", operands[0][given.axis]);
                                   return ir::result_types{{type, operands[0]}};
                                 },
                             .decompose =
                                 [](ir::composer& out, std::span<const view> results,
                                    std::span<const view> operands, ir::attributes const& given) {
                                   sort_columns(
                                       out, {.elements = in_type(out, operands[0], results[0].type),
                                             .sorted_elements = results[0],
                                             .descends = given.mode != 0});
                                 }};

constexpr ir::composite argsort{
    .name = "argsort",
    .works = ir::composition::by_lines,
    .results =
        [](element_type /*any*/, std::span<const core::per_axis> operands,
           ir::attributes const& given) {
          check_sortable("argsort", operands[0][given.axis]);
          return ir::result_types{{element_type::i64, operands[0]}};
        },
    .decompose =
        [](ir::composer& out, std::span<const view> results, std::span<const view> operands,
           ir::attributes const& given) {
          sort_columns(
              out,
              {.elements = operands[0], .sorted_payload = results[0], .descends = given.mode != 0});
        }};

void find_middles(ir::composer& out, std::span<const view> results, std::span<const view> operands,
                  ir::attributes const& /*given*/) {
  static auto const& kernels = detail::define({.name = "sort",
                                               .overwrites = true,
                                               .written_operands = 1,
                                               .variant = static_cast<int>(sort_yields::middles)});
  const view elements = in_type(out, operands[0], results[0].type);
  const auto [length, lines, batches] = elements.size;
  view last = core::sub_block(results[0], 2, 0, 1, lines);
  last.size.rows = length;
  last.row_stride = 0;
  if (length <= longest_whole &&
      out.update(kernels, last, std::array{core::sub_block(results[0], 0, 0, 2, lines), elements},
                 {flip_for(/*descends=*/false)}))
    return;
  const view ordered = out.temporary(elements.type, elements.size, layout::column_major);
  sort_by_digits(out, {.elements = elements, .sorted_elements = ordered});
  for (std::int64_t to = 0; const std::int64_t from : {(length - 1) / 2, length / 2, length - 1})
    out.copy(core::sub_block(results[0], to++, 0, 1, lines),
             core::sub_block(ordered, from, 0, 1, lines));
}

/// Of each sorted line, the middle two elements and the last. The lines have elements.
constexpr ir::composite middles{.name = "middles",
                                .works = ir::composition::by_lines,
                                .results =
                                    [](element_type type, std::span<const core::per_axis> operands,
                                       ir::attributes const& given) {
                                      core::per_axis extents = operands[0];
                                      check_sortable("median",
                                                     std::exchange(extents[given.axis], 3));
                                      return ir::result_types{{type, extents}};
                                    },
                                .decompose = find_middles};

void write_order(example& e) {
  const shape size{e.form().size.m, e.form().size.n};
  const view ordered = e.result(size, e.form().transposed_a);
  const view elements = e.input(size, e.form().transposed_a);
  e.assign(ordered, apply(sort, {e.leaf(elements)}, {.axis = core::row_axis}));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    const host_matrix x = before(elements);
    const host_matrix places = sorted_places(x, size.rows, /*descends=*/false);
    return {after(ordered), {size.rows, size.cols, [&](auto i, auto j) {
                               return x(static_cast<std::int64_t>(places(i, j).real()), j);
                             }}};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  timed_set lengths;
  for (const std::int64_t length : {100, 1000, 10, 4000})
    lengths.forms.push_back({{length, t.room / 16 / length + 1}});
  return {lengths};
}

}  // namespace

bool update_sorted(ir::composer& out, std::string_view operation, sorting const& job,
                   std::initializer_list<std::int64_t> numbers) {
  boost::container::static_vector<view, 4> arrays;
  for (auto const& each : {job.sorted_elements, job.sorted_payload, {job.elements}, job.payload}) {
    if (each) arrays.push_back(*each);
  }
  const sort_yields wanted = !job.sorted_payload   ? sort_yields::elements
                             : job.sorted_elements ? sort_yields::both
                                                   : sort_yields::payload;
  return out.update(detail::define({.name = std::string(operation),
                                    .overwrites = true,
                                    .written_operands = wanted == sort_yields::both ? 1 : 0,
                                    .variant = static_cast<int>(wanted)}),
                    arrays[0], {&arrays[1], arrays.size() - 1}, numbers);
}

void sort_columns(ir::composer& out, sorting const& job) {
  if (job.elements.size.rows > longest_whole ||
      !update_sorted(out, "sort", job, {flip_for(job.descends)}))
    sort_by_digits(out, job);
}

sort_yields yields_of(kernel_form const& form) {
  return static_cast<sort_yields>(variant_of(form));
}

int elements_operand(kernel_form const& form) {
  return yields_of(form) >= sort_yields::both ? 1 : 0;
}

std::string move_sorted(kernel_form const& form) {
  const int first = elements_operand(form);
  const std::string element = raw_array::operand(form, first).at("from", "j");
  if (yields_of(form) == sort_yields::middles) {
    return fmt::format(
        "if (i == (m - 1) / 2) {1} = {0};\nif (i == m / 2) {2} = {0};\nif (i == m - 1) {3} = "
        "{0};\n",
        element, raw_array::operand(form, 0).at("0", "j"), raw_array::operand(form, 0).at("1", "j"),
        raw_array::target(form).at("0", "j"));
  }
  const std::string payload = std::ssize(form.inputs()) > first + 1
                                  ? raw_array::operand(form, first + 1).at("from", "j")
                                  : "from";
  const sort_yields wanted = yields_of(form);
  std::string text = fmt::format("{} = {};\n", raw_array::target(form).at("i", "j"),
                                 wanted == sort_yields::payload ? payload : element);
  if (wanted == sort_yields::both)
    text += fmt::format("{} = {};\n", raw_array::operand(form, 0).at("i", "j"), payload);
  return text;
}

descriptor describe_sort() {
  return {.name = "sort",
          .composites = {&sort, &argsort, &middles},
          .templates = {cpu_sort_template(), merge_sort_template()},
          .write_example = write_order,
          .works_in = [](element_type type) { return !detail::is_complex(type); },
          .timed = timed,
          .selftests = {{.form = {.size = {131, 43}}, .types = {element_type::f32}}}};
}

}  // namespace atidlas::ops
