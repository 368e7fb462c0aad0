#include "tuner/examples.hpp"

#include <algorithm>
#include <atidlas/error.hpp>
#include <functional>
#include <map>
#include <numeric>

#include "core/components.hpp"
#include "tuner/values.hpp"

namespace atidlas::tuner {
namespace {

using core::view;
using ops::contents;

std::string pattern_of(view const& v, contents first, unsigned seed, bool for_checking) {
  switch (first.what) {
    case contents::unset: return for_checking ? "\xff" : "";
    case contents::random: return random_pattern(v.type, seed);
    case contents::dominant:
      return dominant_pattern(v.type, v.offset, std::max(v.row_stride, v.col_stride));
    case contents::indices: break;
  }
  std::vector<double> indices(first.period);
  std::iota(indices.begin(), indices.end(), 0);
  return core::bytes_of(v.type, indices);
}

workload written(std::function<void(ops::example&)> const& write, std::string name,
                 element_type type, ops::example_form const& form, bool for_checking) {
  workload w(std::move(name));
  ops::example e(type, form, [&](view const& v, contents first) {
    const auto seed = static_cast<unsigned>(w.buffers().size());
    return w.place(v, pattern_of(v, first, seed, for_checking));
  });
  write(e);
  w.take(std::move(e.statements()));
  return w;
}

}  // namespace

workload example(ops::descriptor const& operation, std::string name, element_type type,
                 ops::example_form const& form, bool for_checking) {
  return written(operation.write_example, std::move(name), type, form, for_checking);
}

std::optional<workload> resized_call(ir::kernel const& call, ops::any_template const& family,
                                     std::int64_t first, std::int64_t step, std::int64_t offset) {
  ir::instruction const& called = call.code[call.core];
  std::map<std::int64_t, std::int64_t> extents{{1, 1}};
  const auto resized = [&](std::int64_t extent) {
    return extents.emplace(extent, first + step * (std::ssize(extents) - 1)).first->second;
  };
  std::vector<shape> shapes;
  for (const int slot : called.slots()) {
    const shape size = call.operands[slot].view.size;
    shapes.push_back({resized(size.rows), resized(size.cols)});
  }
  shape size;
  try {
    size = family.result_shape(shapes);
  } catch (shape_error const&) {
    return std::nullopt;
  }
  if (size.rows < 1 || size.cols < 1) return std::nullopt;

  const auto write = [&](ops::example& e) {
    const view target = e.result(size);
    std::vector<ir::value> operands;
    for (std::size_t i = 0; const int slot : called.slots()) {
      view const& like = call.operands[slot].view;
      const bool by_rows = layout_of(like) == layout::row_major;
      operands.push_back(e.leaf(e.array(like.type, shapes[i++], {contents::random}, by_rows)));
    }
    e.assign(target, e.statements().call({ir::op::call, called.type, {}, called.custom}, operands,
                                         core::extents_of(size)));
  };
  return written(write, "", called.type, {.size = {}, .offset = offset}, /*for_checking=*/true);
}

}  // namespace atidlas::tuner
