#include "lowering.hpp"

#include <algorithm>
#include <array>
#include <atidlas/error.hpp>

#include "core/view.hpp"
#include "runtime/engine.hpp"

// The depth of what is pending is bounded, and so is all recursion here.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::python {
namespace {

constexpr std::size_t usual_nodes = 16;
constexpr std::size_t most_tuned_nodes = 10000;

/// The axes of a target as a kernel sweeps them: a single line is a column, a matrix stays as it
/// is, and the batch is the axis with the longest steps.
axis_order sweep_of(window const& target) {
  const auto [outer, middle, inner] = order_of(target);
  if (target.extents[middle] == 1) return {outer, inner, middle};
  return {outer, std::min(middle, inner), std::max(middle, inner)};
}

/// The nodes that put all of a result that is laid out as `layout` where `at` wants it.
struct arrangement {
  std::optional<op> spread;
  bool is_transposed = false;
};

std::optional<arrangement> arrange(window const& layout, window const& at) {
  if (layout.count() == 1) return arrangement{.spread = op::everywhere};
  for (const bool transposed : {false, true}) {
    window seen = transposed ? permuted(at, {0, 2, 1}) : at;
    if (seen == layout) return arrangement{std::nullopt, transposed};
    if (seen.strides[2] == 0) seen.extents[2] = 1;
    if (seen == layout && layout.extents[0] == 1) return arrangement{op::each_col, transposed};
  }
  return std::nullopt;
}

}  // namespace

lowering::lowering(std::span<const std::shared_ptr<term>> wanted, assignment const* write,
                   purpose why)
    : purpose_(why) {
  entries_.reserve(usual_nodes);
  unfinished_.reserve(usual_nodes);
  for (auto const& t : wanted) count_uses(t);
  if (write != nullptr) {
    count_uses(write->target.source);
    count_uses(write->value.source);
    ++entries_[write->value.source->note].uses;
  }
  if (why != purpose::tuning) decide_what_is_kept(write);
  for (auto const& t : wanted) entries_[t->note].is_kept = true;
  if (write != nullptr) entries_[write->target.source->note].is_kept = true;

  for (auto const& t : wanted) home_of(*t);
  if (write != nullptr) write_to(*write);
}

void lowering::count_uses(std::shared_ptr<term> const& t) {
  if (!t->visit(walk_)) return;
  t->note = entries_.size();
  entries_.push_back({.subject = t, .has_home = t->is_stored(), .memory = t->memory.memory.get()});
  for (operand const& o : t->operands) {
    count_uses(o.source);
    ++entries_[o.source->note].uses;
  }
}

void lowering::decide_what_is_kept(assignment const* write) {
  const auto is_left_out = [&](operand const* o) { return o->reader->last_walk != walk_; };
  for (entry& e : entries_) {
    term const& t = *e.subject;
    if (t.is_stored()) continue;
    const bool is_passing = write != nullptr && std::ranges::count(write->passing, &t) > 0;
    e.is_kept = t.arrays > (is_passing ? 1 : 0) ||
                (!t.operands.empty() && std::ranges::any_of(t.readers, is_left_out));
  }
  if (write != nullptr && write->keeps_value) entries_[write->value.source->note].is_kept = false;
}

// A constant or an index costs less to make again than to load.
bool lowering::stands_alone(term const& t) const {
  entry const& e = entries_[t.note];
  const bool is_repeated = e.uses > 1 && !t.operands.empty() && purpose_ != purpose::tuning;
  return e.has_home || e.is_kept || is_repeated;
}

lowering::entry const& lowering::home_of(term& t) {
  entry& e = entries_[t.note];
  if (e.has_home) return e;
  const bool has_own_axes = !t.is_elementwise() && !t.operands.empty();
  const window all = has_own_axes ? t.layout : permuted(t.layout, sweep_of(t.layout));
  const std::size_t first_node = unfinished_.size();
  compute(t, all);

  if (!e.is_kept) {
    e.temporary = temporaries_++;
  } else if (purpose_ == purpose::running) {
    e.allocated = t.owner->engine().borrow(t.bytes());
    e.memory = e.allocated.memory.get();
  } else {
    // The planner only compares it.
    e.memory = reinterpret_cast<cl_mem>(&t);  // NOLINT(*-reinterpret-cast)
  }
  e.has_home = true;
  detail::view target = view_of(all, t.type);
  target.memory = e.memory;
  target.temporary = e.temporary;
  finish_statement(target, first_node);
  computed_.push_back(e.subject);
  return e;
}

void lowering::write_to(assignment const& write) {
  const axis_order sweep = sweep_of(write.target.at);
  const window all = in_parts(permuted(write.target.at, sweep), write.target.which);
  detail::view target = view_of(all, write.target.type());
  target.memory = home_of(*write.target.source).memory;
  read(write.value, permuted(write.value.at, sweep));
  finish_statement(target, 0);
}

void lowering::finish_statement(detail::view const& target, std::size_t first_node) {
  // Storing converts by itself, and a product is best left as the root of its kernel.
  if (unfinished_.back().code == op::cast && unfinished_.back().type == target.type)
    unfinished_.pop_back();
  trees_.emplace_front(unfinished_.begin() + static_cast<std::ptrdiff_t>(first_node),
                       unfinished_.end());
  unfinished_.resize(first_node);
  statements_.push_back({&views_.emplace_front(target), trees_.front()});
}

void lowering::add(op code, element_type type, shape size, detail::scalar_bits value) {
  if (purpose_ == purpose::tuning && unfinished_.size() > most_tuned_nodes)
    throw error("the expression is too large to tune as one statement; tune its parts");
  unfinished_.push_back({.code = code, .type = type, .size = size, .value = value});
}

void lowering::read(selection const& from, window const& at) {
  term& t = *from.source;
  if (stands_alone(t) || !compute(t, at)) {
    entry const& home = home_of(t);
    detail::view& elements = views_.emplace_front(view_of(at, t.type));
    elements.memory = home.memory;
    elements.temporary = home.temporary;
    unfinished_.push_back(ir::leaf(elements));
  }
  if (from.which != part::whole)
    add(from.which == part::real ? op::real : op::imag, t.type, at.size());
}

bool lowering::compute(term const& t, window const& at) {
  if (t.how.code == op::index) return compute_index(at);
  if (t.how.code == op::constant) {
    // Not op::scalar, with which 0 * C would hide a NaN in C, as BLAS has it and NumPy does not.
    add(op::constant, t.how.computed, at.size(), t.how.value);
  } else if (!(t.is_elementwise() ? compute_elementwise(t, at) : compute_whole(t, at))) {
    return false;
  }
  // NumPy rounds or wraps the narrow types after every operation.
  if (ir::result_type(t.how.code, t.how.computed) != t.type) add(op::cast, t.type, at.size());
  return true;
}

bool lowering::compute_elementwise(term const& t, window const& at) {
  std::array<window, detail::most_operands> places;
  for (std::size_t i = 0; i < t.operands.size(); ++i) {
    const auto place = compose(at, t.layout, t.operands[i].at);
    if (!place) return false;
    places.at(i) = *place;
  }
  for (std::size_t i = 0; i < t.operands.size(); ++i) read(t.operands[i], places[i]);
  if (t.how.code == op::cast && t.operands[0].type() == t.type) return true;
  add(t.how.code, t.how.computed, at.size());
  unfinished_.back().custom = t.how.custom;
  unfinished_.back().arity = static_cast<std::uint8_t>(t.operands.size());
  return true;
}

// An index's elements are their own addresses.
bool lowering::compute_index(window const& at) {
  if (at.strides[0] != 0) return false;
  constexpr element_type type = element_type::i64;
  const shape size = at.size();
  add(op::constant, type, size, detail::scalar_bits(at.offset));
  for (const int axis : {1, 2}) {
    if (at.strides[axis] == 0) continue;
    add(op::index, type, axis == 1 ? size : core::turned(size));
    if (axis == 2) add(op::transpose, type, size);
    add(op::constant, type, size, detail::scalar_bits(at.strides[axis]));
    add(op::multiply, type, size);
    add(op::add, type, size);
  }
  return true;
}

bool lowering::compute_whole(term const& t, window const& at) {
  const auto way = arrange(t.layout, at);
  if (!way) return false;
  for (operand const& o : t.operands) {
    read(o, o.at);
    if (t.how.code == op::solve && &o == &t.operands.front())
      add(op::structure, o.type(), o.at.size(), t.how.value);
  }
  const bool is_total = ir::is_reduction(t.how.code) && t.layout.count() == 1;
  add(t.how.code, t.how.computed, is_total ? detail::any_shape : t.layout.size(), t.how.value);
  unfinished_.back().custom = t.how.custom;
  unfinished_.back().arity = static_cast<std::uint8_t>(t.operands.size());

  const bool is_in_place = at.extents == t.layout.extents && !is_total;
  if (way->spread && (!is_in_place || way->is_transposed))
    add(*way->spread, t.type, way->is_transposed ? core::turned(at.size()) : at.size());
  if (way->is_transposed) add(op::transpose, t.type, at.size());
  return true;
}

void lowering::settle() {
  for (entry& e : entries_) {
    if (e.allocated.memory) e.subject->settle(std::move(e.allocated));
  }
}

}  // namespace atidlas::python

// NOLINTEND(misc-no-recursion)
