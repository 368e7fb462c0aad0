#include <algorithm>

#include "core/element_types.hpp"
#include "ir/overlap.hpp"
#include "planner/lowering.hpp"

// All recursion here goes down to stored nodes, and the way there is bounded.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::planning {
namespace {

using core::col_axis;
using core::row_axis;
using core::window;
using ir::op;

/// Whether a window on a node is the same as windows on its `aligned_operands`.
bool passes_windows_on(ir::node const& n) {
  return n.code == op::view || n.code == op::gather || ir::is_elementwise(n.code);
}

std::span<const int> aligned_operands(ir::node const& n) {
  return n.operands().subspan(n.code == op::gather ? 1 : 0);
}

/// Where each matrix of a batch begins.
window starts_of(window w) {
  w.extents = core::with_matrix(w.extents, {1, 1});
  w.strides = core::with_matrix(w.strides, {0, 0});
  return w;
}

/// `w` with the rows and columns of `matrix`.
window with_matrix_of(window w, window const& matrix) {
  for (const int axis : {row_axis, col_axis}) {
    w.extents[axis] = matrix.extents[axis];
    w.strides[axis] = matrix.strides[axis];
  }
  return w;
}

/// Whether each of `starts` is the first element of one of the matrices of `layout`.
bool starts_matrices(window const& starts, window const& layout) {
  const window inside{layout.extents, with_matrix_of({}, layout).strides};
  return starts == window() || core::compose(starts, layout, inside) == window{starts.extents};
}

/// Where the matrices of `operand` begin, for those of a result that begin at `starts`.
std::optional<window> matching(window const& starts, window const& layout, window const& operand) {
  return core::compose(starts, layout, core::stretched(starts_of(operand), layout.extents));
}

}  // namespace

window lowering::home::addresses(core::per_axis const& extents) const {
  // A view has the extents that it was made from, so they can always be told apart again.
  return places ? *places : core::reshaped(core::window_of(elements), extents).value_or(window());
}

std::optional<lowering::arrangement> lowering::arrange(placement const& where,
                                                       window const& layout) {
  const std::optional<window> at = where.fold(where.at);
  if (!at) return std::nullopt;
  const window starts = starts_of(*at);
  for (const bool turns : {false, true}) {
    if (*at == with_matrix_of(*at, turns ? core::transposed(layout) : layout) &&
        starts_matrices(starts, layout))
      return arrangement{turns, starts};
  }
  return std::nullopt;
}

/// Where a node is, unless it is computed in each kernel that needs it.
std::optional<lowering::home> lowering::home_of(int id) {
  ir::node const& n = node(id);
  if (n.code == op::array) return home_of_array(n);
  if (n.code == op::index) {
    const auto step = n.value.as<std::int64_t>();
    return home{.elements = {.type = n.type, .size = core::size_of(n.extents), .col_stride = step},
                .is_index = true};
  }
  if (facts_[id].home < 0 && ir::is_stored_first(n.code)) compute(id);
  if (facts_[id].home < 0) return std::nullopt;
  return homes_[facts_[id].home];
}

/// Notes the windows that `lower` will come to. Where that may store a node, it reads `at` itself.
void lowering::look_at(int id, window const& at, survey& found) {
  ir::node const& n = node(id);
  if (ir::is_number(n.code)) return;
  const window layout = n.layout();
  const auto note = [&](window const& places) {
    const std::optional<window> seen = core::compose(at, layout, places);
    found.windows.push_back(seen.value_or(at));
  };
  const std::optional<home> stored = home_of(id);
  if (stored) note(stored->addresses(n.extents));
  if (stored && core::is_plain(stored->elements)) {
    if (stored->is_index) found.windows.push_back(at);
  } else if (stored || !passes_windows_on(n)) {
    // Its rows and its columns are not to be joined with anything else.
    found.has_matrices = true;
    found.windows.push_back(at);
    note({n.extents, core::with_matrix({}, {layout.strides[row_axis], 0})});
    note({n.extents, core::with_matrix({}, {0, layout.strides[col_axis]})});
  } else {
    for (const int input : aligned_operands(n)) {
      const std::optional<window> seen =
          core::compose(at, layout, graph_->operand_window(n, input));
      seen ? look_at(input, *seen, found) : found.windows.push_back(at);
    }
  }
}

int lowering::lower(int id, placement const& where) {
  ir::node const& n = node(id);
  const std::optional<home> stored = home_of(id);
  std::optional<int> term = stored ? load(*stored, n.layout(), where) : fuse(id, where);
  // Any window on the layout is one on a temporary too.
  if (!term) term = load(evaluate(id), n.layout(), where);
  const bool may_be_target = n.code == op::array && where.is_target && core::is_banded(target_);
  return may_be_target ? within_target(term.value()) : term.value();  // NOLINT(*-optional-access)
}

std::optional<int> lowering::load(home const& from, window const& layout, placement const& where) {
  core::view v = from.elements;
  const window addresses = from.addresses(layout.extents);
  // A matrix that is read whole keeps its structure, and its strides along an extent of 1.
  const auto whole = from.places ? std::nullopt : arrange(where, layout);
  if (const auto starts = whole ? matching(whole->starts, layout, addresses) : std::nullopt) {
    if (whole->transposed) v = transposed(v);
    const core::view batch = core::view_of(*starts, {});
    v.size.batches = batch.size.batches;
    v.batch_stride = batch.batch_stride;
    v.outer = batch.outer;
    if (layout.count() > 0) v.offset = batch.offset;
  } else {
    const std::optional<window> seen = core::compose(where.at, layout, addresses);
    const std::optional<window> folded = seen ? where.fold(*seen) : std::nullopt;
    if (!folded || !core::is_plain(v)) return std::nullopt;
    v = core::view_of(*folded, v);
  }
  if (from.is_index && core::varies_in_batch(v)) return std::nullopt;

  if (const auto along = where.along) {
    // Above the main diagonal an element's row indexes the vector, and below it its column.
    v.col_stride = 0;
    if (along->number < 0) v = transposed(v);
    v.stored = {.below = -along->number, .above = along->number};
    if (along->transposed) v = transposed(v);
    v.size = along->size;
  }
  return from.is_index ? cutter_->index(v) : cutter_->array(v);
}

std::optional<int> lowering::fuse(int id, placement const& where) {
  ir::node const& n = node(id);
  if (ir::is_number(n.code))
    return cutter_->uniform({n.type, n.value, facts_[id].number}, where.size(), n.code);
  if (!passes_windows_on(n)) return fuse_matrices(n, where);
  return fuse_elementwise(n, where);
}

std::optional<int> lowering::fuse_elementwise(ir::node const& n, placement const& where) {
  const window layout = n.layout();
  boost::container::small_vector<window, 2> places;
  for (const int input : aligned_operands(n)) {
    const std::optional<window> seen =
        core::compose(where.at, layout, graph_->operand_window(n, input));
    if (!seen) return std::nullopt;
    places.push_back(*seen);
  }
  ir::instruction step{.code = n.code, .type = n.type, .custom = n.custom};
  for (const int input : aligned_operands(n))
    step.add(lower(input, where.with(places[step.count])));
  if (n.code == op::gather) {
    const int column = lower(n.inputs[0], {node(n.inputs[0]).layout()});
    return cutter_->gather(column, step.inputs[0]);
  }

  cutter& out = *cutter_;
  out.need(where.is_target ? target_.stored : core::band{});
  const int first = step.inputs[0];
  if (n.code == op::view) return first;
  if (n.code == op::conj) {
    if (!core::is_complex(n.type) && out[first].step.result() == n.type) return first;
    if (core::is_complex(n.type) && out[first].code() == op::array)
      return out.array(conjugated(out[first].view));
  }
  if ((n.code == op::add || n.code == op::subtract) && where.is_target &&
      facts_[assignments_[current_].value].has_product) {
    return out.apply(n.code, n.type, {as_addend(first), as_addend(step.inputs[1])});
  }
  return out.apply(step);
}

/// For the nodes that read their operands at other places than the result's.
std::optional<int> lowering::fuse_matrices(ir::node const& n, placement const& where) {
  const window layout = n.layout();
  const std::optional<arrangement> whole = arrange(where, layout);
  if (!whole || where.along) return std::nullopt;
  const bool turns = whole->transposed;
  const auto need = [&] { cutter_->need(where.is_target ? target_.stored : core::band{}); };
  if (n.code == op::on_diagonal) {
    const diagonal along{n.value.as<std::int64_t>(), turns, where.size()};
    const int vector = lower(n.inputs[0], {node(n.inputs[0]).layout(), {}, along, where.is_target});
    need();
    return cutter_->on_diagonal(vector, along.number, turns);
  }

  if (where.at.count() != layout.count()) return std::nullopt;  // It would be computed again.
  std::array<window, 2> places;
  for (std::size_t i = 0; const int input : n.operands()) {
    window own = node(input).layout();
    if (n.code == op::take_row && i == 1) own.extents = n.extents;
    if (turns) own = core::transposed(own);
    // One matrix serves a whole batch as it is.
    const auto starts = own.size().batches == 1 ? own : matching(whole->starts, layout, own);
    if (!starts) return std::nullopt;
    places.at(i++) = with_matrix_of(*starts, own);
  }
  const int first = lower(n.inputs[0], {places[0]});
  const int second = lower(n.inputs[1], {places[1]});
  need();
  if (n.code == op::take_row)
    return cutter_->take(turns ? op::take_col : op::take_row, first, second);
  return turns ? cutter_->multiply(n.type, second, first)
               : cutter_->multiply(n.type, first, second);
}

/// `C` in `lower(C) = C + ...` is the target wherever it matters, and so is read in place.
int lowering::within_target(int term) {
  core::view const& v = (*cutter_)[term].view;
  const bool has_diagonal = core::contains(target_.stored, {0, 0});
  const bool agrees = ir::same_addresses(v, target_) && core::contains(v.stored, target_.stored) &&
                      (!has_diagonal || v.diagonal == target_.diagonal);
  return agrees ? cutter_->array(target_) : term;
}

/// As in BLAS, adding `0 * target` to a product does not read the target.
int lowering::as_addend(int term) {
  cutter& out = *cutter_;
  const ir::instruction step = out[term].step;
  if (step.code != op::multiply || step.type != core::computed_in(target_.type)) return term;
  const bool scalar_first = out[step.inputs[0]].code() == op::scalar;
  const int beta = step.inputs[scalar_first ? 0 : 1];
  const int other = step.inputs[scalar_first ? 1 : 0];
  const bool scales_target = out[beta].code() == op::scalar && out[other].code() == op::array &&
                             ir::same_addresses(out[other].view, target_);
  return scales_target ? out.apply(op::scale_or_skip, step.type, {beta, other}) : term;
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
