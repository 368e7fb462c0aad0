#include "ops/put_rows/put_rows.hpp"

#include <fmt/core.h>

#include <array>
#include <atidlas/error.hpp>

#include "codegen/evaluation.hpp"
#include "core/text.hpp"
#include "ops/combine_runs/combine_runs.hpp"
#include "ops/descriptor.hpp"
#include "ops/put_rows/templates.hpp"
#include "ops/shared/operands.hpp"
#include "ops/shared/sort_keys.hpp"

namespace atidlas::ops {
namespace {

template <bool IsDistinct>
void decompose(ir::composer& out, std::span<const view> results, std::span<const view> operands,
               ir::attributes const& given) {
  view const& indices = operands[1];
  if (indices.size.rows == 0) return;
  view values = operands[0];
  const shape size{indices.size.rows, results[0].size.cols, values.size.batches};
  if (values.size.rows != size.rows) values.row_stride = 0;
  if (values.size.cols != size.cols) values.col_stride = 0;
  values.size = size;
  const put_variant kind{static_cast<op>(given.mode), IsDistinct};
  auto const& kernels =
      detail::define({.name = "put_rows", .checks_indices = true, .variant = kind.number()});
  const std::int64_t rows = results[0].size.rows;
  if (out.update(kernels, results[0], std::array{values, indices}, {given.count != 0 ? rows : 0}))
    return;
  if (given.count == 0) return combine_by_sorting(out, kind.code, results[0], values, indices);
  const element_type type = rows <= INT32_MAX ? element_type::i32 : element_type::i64;
  const view resolved = out.temporary(type, indices.size, layout::column_major);
  out.resolve_indices(resolved, indices, rows);
  combine_by_sorting(out, kind.code, results[0], values, resolved);
}

}  // namespace

constexpr ir::composite put_rows{.name = "put_rows",
                                 .works = ir::composition::in_place,
                                 .results = put_result,
                                 .decompose = decompose<false>,
                                 .scatters = true};

constexpr ir::composite put_distinct_rows{.name = "put_distinct_rows",
                                          .works = ir::composition::in_place,
                                          .results = put_result,
                                          .decompose = decompose<true>,
                                          .scatters = true};

ir::result_types put_result(element_type type, std::span<const core::per_axis> operands,
                            ir::attributes const& /*given*/) {
  const shape values = core::matrix_of(operands[0]);
  const shape named{operands[1][core::row_axis], operands[2][core::col_axis]};
  if (core::broadcast(core::extents_of(values), core::extents_of(named)) !=
      core::extents_of(named)) {
    throw shape_error(fmt::format("cannot put {} values in the {} that the indices name",
                                  core::describe(values), core::describe(named)));
  }
  if (core::count(named) > 0 && operands[2][core::row_axis] == 0)
    throw shape_error("cannot put values in an array that has no rows");
  check_sortable("an assignment through indices", named.rows);
  return {{type, operands[2]}};
}

void write_scattered_sums(example& e, ir::composite const& operation) {
  static constexpr std::int64_t groups = 61;
  const shape size{e.form().size.m, e.form().size.n};
  const view sums = e.input({groups, size.cols}, e.form().transposed_a);
  const view values = e.input(size, e.form().transposed_a);
  const view labels = e.array(element_type::i32, {size.rows, 1}, {contents::indices, groups});
  e.assign(sums, apply(operation, {e.leaf(values), e.leaf(labels), e.leaf(sums)},
                       {.mode = static_cast<int>(op::add)}));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    const host_matrix start = before(sums);
    const host_matrix terms = before(values);
    return {after(sums), {groups, size.cols, [&](auto group, auto j) {
                            number sum = start(group, j);
                            for (auto i = group; i < size.rows; i += groups) sum += terms(i, j);
                            return sum;
                          }}};
  });
}

put_variant put_variant::of(kernel_form const& form) {
  return {static_cast<op>(variant_of(form) / 2), variant_of(form) % 2 == 1};
}

std::string index_of_row(kernel_form const& form, std::string const& row) {
  return fmt::format("({0} + ((ulong){0} + {1} < (ulong){1} ? {1} : 0))",
                     form.inputs()[1].as(element_type::i64).load({row, "0"}), number_text(0));
}

std::string put_element(kernel_form const& form, std::string const& value) {
  const put_variant kind = put_variant::of(form);
  const accessor values = form.inputs()[0];
  if (kind.replaces()) return form.store({"i", "j"}, values.load({"row", "j"}));
  const element_type type = detail::arithmetic_in(form.type());
  return fmt::format("{{\nconst {} old = {}, term = {}, result = {};\n{}\n}}",
                     codegen::type_name(type), form.target().as(type).load({"i", "j"}),
                     value.empty() ? values.as(type).load({"row", "j"}) : value,
                     codegen::apply_operator(kind.code, type, 1, "old", "term"),
                     form.store({"i", "j"}, codegen::convert("result", type, form.type(), 1)));
}

// It is not tuned, since memory sets its pace whatever the parameters.
descriptor describe_put_rows() {
  return {.name = "put_rows",
          .composites = {&put_rows, &put_distinct_rows},
          .templates = {cpu_scatter_template(), scatter_template(), gather_rows_template()},
          .write_example = [](example& e) { write_scattered_sums(e, put_rows); },
          .works_in = [](element_type type) { return detail::summed_in(type) == type; },
          .selftests = {{.form = {.size = {2003, 3}}, .types = {element_type::i64}},
                        {.form = {{2003, 11}, true}, .types = {element_type::f32}}}};
}

}  // namespace atidlas::ops
