#include "ops/example.hpp"

#include <atidlas/detail/type_rules.hpp>

namespace atidlas::ops {

std::vector<example_form> awkward_forms(int layouts, std::vector<example_form> const& more) {
  std::vector<example_form> sizes{{.size = {1, 1, 1}},
                                  {.size = {2, 2, 1}, .offset = 3},
                                  {.size = {67, 35, 131}, .offset = 1},
                                  {.size = {276, 140, 292}, .offset = 4}};
  sizes.insert(sizes.end(), more.begin(), more.end());
  std::vector<example_form> all;
  for (example_form form : sizes) {
    for (int which = 0; which < layouts; ++which) {
      form.transposed_a = which % 2 == 1;
      form.transposed_b = 2 * which >= layouts;
      all.push_back(form);
    }
  }
  return all;
}

std::vector<example_form> slender_forms() {
  return {{.size = {5, 40001}, .offset = 2}, {.size = {40001, 5}}};
}

view example::array(element_type type, shape size, contents first, bool by_rows) {
  view v = core::dense_view(type, size, by_rows ? layout::row_major : layout::column_major);
  v.offset = form_.offset;
  (by_rows ? v.row_stride : v.col_stride) += form_.offset;
  if (size.batches > 1) v.batch_stride = size.rows * v.row_stride + size.cols * v.col_stride;
  return allocate_(v, first);
}

value example::apply(op code, std::initializer_list<value> operands) {
  return statements_.apply({code, detail::arithmetic_in(type_)}, operands);
}

value example::sums(value of, ir::axis_set axes) {
  return statements_.apply({op::sum, detail::summed_in(type_), ir::scalar_bits(axes)}, {of});
}

value example::call(std::string_view operation, shape size, std::initializer_list<value> operands) {
  return statements_.call({.code = op::call,
                           .type = detail::arithmetic_in(type_),
                           .custom = &detail::define({.name = std::string(operation)})},
                          operands, core::extents_of(size));
}

}  // namespace atidlas::ops
