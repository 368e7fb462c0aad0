#include "tuner/examples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <atidlas/indexing.hpp>
#include <map>
#include <numeric>

#include "core/element_types.hpp"
#include "ir/operations.hpp"
#include "tuner/values.hpp"

namespace atidlas::tuner {
namespace {

using core::view;
using detail::structure_kind;
using ir::op;
using tree = workload::tree;

class example_writer {
 public:
  example_writer(std::string name, element_type type, example_form const& form, bool for_checking)
      : w_(std::move(name)), type_(type), form_(form), for_checking_(for_checking) {}

  workload write(std::string_view operation) &&;

  view result(element_type type, shape size) {
    return w_.place(laid_out(type, size, false), for_checking_ ? "\xff" : "");
  }
  view input(element_type type, shape size, bool by_rows = false) {
    return w_.place(laid_out(type, size, by_rows),
                    random_pattern(type, static_cast<unsigned>(w_.buffers().size())));
  }
  workload& written() { return w_; }

 private:
  view laid_out(element_type type, shape size, bool by_rows) const {
    view v = core::dense_view(type, size, by_rows ? layout::row_major : layout::column_major);
    v.offset = form_.offset;
    (by_rows ? v.row_stride : v.col_stride) += form_.offset;
    if (size.batches > 1) v.batch_stride = size.rows * v.row_stride + size.cols * v.col_stride;
    return v;
  }
  tree operand(shape size, bool by_rows = false) { return w_.leaf(input(type_, size, by_rows)); }
  /// One matrix, even for a batch.
  view dominant() {
    const view v = laid_out(type_, {form_.size.m, form_.size.m}, form_.transposed_a);
    return w_.place(v, dominant_pattern(type_, v.offset, std::max(v.row_stride, v.col_stride)));
  }
  ir::node step(op code, shape size) const {
    return {.code = code, .type = detail::arithmetic_in(type_), .size = size};
  }
  tree row_sums(tree const& of) const {
    return apply(
        {.code = op::sum, .type = detail::summed_in(type_), .size = {of.back().size.rows, 1}},
        {of});
  }

  void lines();
  void product();
  void groups();
  void factorization(ir::definition const& operation);

  workload w_;
  element_type type_;
  example_form form_;
  bool for_checking_;
};

void example_writer::lines() {
  const shape size{form_.size.m, form_.size.n};
  const view target = form_.is_fused ? w_.place(laid_out(type_, size, form_.transposed_a),
                                                for_checking_ ? "\xff" : "")
                                     : result(type_, {size.rows, 1});
  const tree a = operand(size, form_.transposed_a);
  const auto in_columns = [](tree const& v) {
    return apply({.code = op::each_col, .size = {v.back().size.rows, detail::open_extent}}, {v});
  };
  if (form_.is_fused)
    return w_.assign(target, apply(step(op::subtract, size), {a, in_columns(row_sums(a))}));
  const tree x = apply(detail::transposition({size.cols, detail::open_extent}),
                       {in_columns(operand({size.cols, 1}))});
  w_.assign(target, row_sums(apply(step(op::multiply, size), {a, x})));
}

void example_writer::product() {
  const auto [m, n, k] = form_.size;
  const shape size{m, n, form_.batches};
  const view target = result(type_, form_.is_fused ? shape{m, 1} : size);
  const tree a = operand({m, k, form_.batches}, form_.transposed_a);
  const tree ab =
      apply(step(op::product, size), {a, operand({k, n, form_.batches}, form_.transposed_b)});
  w_.assign(target, form_.is_fused ? row_sums(apply(step(op::abs, size), {ab})) : ab);
}

void example_writer::groups() {
  constexpr std::int64_t count = 61;
  const auto [m, n, k] = form_.size;
  const view target = result(type_, {count, n});
  std::vector<double> labels(count);
  std::iota(labels.begin(), labels.end(), 0);
  const tree values = operand({m, n}, form_.transposed_a);
  const view by =
      w_.place(laid_out(element_type::i32, {m, 1}, false), bytes_of(element_type::i32, labels));
  w_.assign(target, apply({.code = op::call,
                           .type = detail::summed_in(type_),
                           .arity = 2,
                           .size = target.size,
                           .custom = &detail::row_grouping()},
                          {values, w_.leaf(by)}));
}

void example_writer::factorization(ir::definition const& operation) {
  const std::int64_t m = form_.size.m;
  const view a = result(type_, {m, m});
  if (&operation == &ir::cholesky()) {
    w_.assign(a, w_.leaf(dominant()));
    return w_.assign(a, {ir::update_by(operation, 0)});
  }
  w_.assign(a, operand(a.size));
  const view pivots = result(element_type::i64, {m, 1});
  const view permutation = input(element_type::i64, {m, 1});
  w_.note_written(pivots);
  w_.note_written(permutation);
  w_.assign(a, apply(ir::update_by(operation, 2), {w_.leaf(pivots), w_.leaf(permutation)}));
}

workload example_writer::write(std::string_view operation) && {
  const shape size{form_.size.m, form_.size.n, form_.batches};
  if (operation == "matrix_axpy") {
    const view target = result(type_, size);
    const tree x = operand(size, form_.transposed_a);
    w_.assign(target, apply(step(op::add, size), {x, operand(size)}));
  } else if (operation == "reduction") {
    const view target = result(type_, {1, 1});
    const tree x = operand(size);
    w_.assign(target, apply({.code = op::sum, .type = detail::summed_in(type_)},
                            {apply(step(op::multiply, size), {x, operand(size)})}));
  } else if (operation == "gemv") {
    lines();
  } else if (operation == "symv") {
    const view target = result(type_, {size.rows, 1});
    const view a = read_as(
        read_as(input(type_, {size.rows, size.rows}, form_.transposed_a), structure_kind::lower),
        structure_kind::hermitian);
    w_.assign(target, apply(step(op::product, target.size), {w_.leaf(a), operand(target.size)}));
  } else if (operation == "gemm") {
    product();
  } else if (operation == "trsv" || operation == "trsm") {
    const view x = input(type_, size, form_.transposed_b);
    const view triangle =
        read_as(dominant(), form_.transposed_a ? structure_kind::upper : structure_kind::lower);
    w_.assign(x, apply(step(op::solve, size), {w_.leaf(triangle), w_.leaf(x)}));
  } else if (operation == "sum_rows_by") {
    groups();
  } else {
    factorization(operation == "lu" ? ir::lu() : ir::cholesky());
  }
  return std::move(w_);
}

}  // namespace

bool has_examples(std::string_view operation, element_type type) {
  if (operation == "matrix_axpy" || operation == "reduction" || operation == "gemv") return true;
  if (operation == "gemm") return core::is_floating(type);
  if (operation == "put_rows") return false;  // Memory sets its pace, whatever the parameters.
  return operation == "sum_rows_by" ? detail::summed_in(type) == type
                                    : detail::floating_in(type) == type;
}

workload example(std::string_view operation, element_type type, example_form const& form,
                 bool for_checking) {
  const auto [m, n, k] = form.size;
  const std::string name =
      fmt::format("{}{}x{}{} {}{}{}{}", form.batches > 1 ? fmt::format("{} of ", form.batches) : "",
                  m, n, k > 0 ? fmt::format("x{}", k) : "", form.transposed_a ? 'T' : 'N',
                  k > 0 || operation == "trsm" ? (form.transposed_b ? "T" : "N") : "",
                  form.is_fused ? " fused" : "", form.offset > 0 ? " offset" : "");
  return example_writer(name, type, form, for_checking).write(operation);
}

std::optional<workload> resized_call(ir::kernel const& call, templates::any_template const& family,
                                     std::int64_t first, std::int64_t step, std::int64_t offset) {
  ir::instruction const& core = call.code[call.core];
  std::map<std::int64_t, std::int64_t> extents{{1, 1}};
  const auto resized = [&](std::int64_t extent) {
    return extents.emplace(extent, first + step * (std::ssize(extents) - 1)).first->second;
  };
  std::vector<shape> shapes;
  for (const int slot : core.slots()) {
    const shape size = call.operands[slot].view.size;
    shapes.push_back({resized(size.rows), resized(size.cols)});
  }
  ir::node root{.code = op::call,
                .type = core.type,
                .arity = static_cast<std::uint8_t>(core.count),
                .custom = core.custom};
  try {
    root.size = family.result_shape(shapes);
  } catch (shape_error const&) {
    return std::nullopt;
  }
  if (root.size.rows < 1 || root.size.cols < 1) return std::nullopt;

  example_writer writer("", core.type, {.size = {}, .offset = offset}, /*for_checking=*/true);
  const view target = writer.result(core.type, root.size);
  tree value;
  for (std::size_t i = 0; const int slot : core.slots()) {
    view const& like = call.operands[slot].view;
    value.push_back(
        writer.written()
            .leaf(writer.input(like.type, shapes[i++], layout_of(like) == layout::row_major))
            .front());
  }
  writer.written().assign(target, apply(root, {value}));
  return std::move(writer.written());
}

}  // namespace atidlas::tuner
