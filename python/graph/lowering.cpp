#include "lowering.hpp"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <stdexcept>
#include <vector>

#include "ops/gemm_gemm/gemm_gemm.hpp"
#include "ops/trsm/trsm.hpp"
#include "runtime/engine.hpp"

// The depth of what is pending is bounded, and so is all recursion here.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::python {
namespace {

/// Of what is made again. It keeps a loop from computing its whole past in every turn.
constexpr int most_terms = 16;

bool is_better_made_again(term const& t, std::int64_t largest_source) {
  constexpr std::int64_t least_elements = 1 << 16;
  return t.below.terms <= most_terms &&
         t.layout.count() >= std::max(4 * largest_source, least_elements);
}

/// Whether it is a large product whose depth is far less than its sides.
bool is_thin_product(term const& t) {
  constexpr std::int64_t least_elements = 1 << 20;
  if (t.how.code != op::product || t.layout.count() < least_elements) return false;
  const std::int64_t depth = t.operands[0].at.extents[core::col_axis];
  const auto [rows, cols, batches] = t.layout.size();
  return depth <= ops::widest_beside_a_middle && rows * cols >= 2 * (rows + cols) * depth;
}

/// Whether it is a copy or a constant, and so large that a few launches cost less than its store.
bool is_worth_leaving_out(term const& t) {
  constexpr std::int64_t least_bytes = 1 << 24;
  const bool is_copy = t.how.code == op::cast && t.operands[0].source->is_stored();
  return (is_copy || t.how.code == op::constant) && t.bytes() >= least_bytes;
}

window between(window w, int axis, std::int64_t first, std::int64_t end) {
  w.offset += first * w.strides[axis];
  w.extents[axis] = end - first;
  if (end - first == 1) w.strides[axis] = 0;
  return w;
}

/// The rest of a term, as slabs, if `at` is a box that covers most of it.
std::optional<std::vector<window>> rim_around(window const& at, term const& t) {
  if (4 * at.count() < 3 * t.layout.count()) return std::nullopt;
  std::vector<window> slabs;
  window rest = t.layout;
  for (const int axis : t.order) {
    const std::int64_t stride = t.layout.strides[axis];
    const std::int64_t extent = t.layout.extents[axis];
    const std::int64_t first = extent > 1 ? at.offset / stride % extent : 0;
    const std::int64_t end = first + at.extents[axis];
    if (at.strides[axis] != stride || end > extent) return std::nullopt;
    for (const auto [from, to] : {std::array<std::int64_t, 2>{0, first}, {end, extent}}) {
      if (from < to) slabs.push_back(between(rest, axis, from, to));
    }
    rest = between(rest, axis, first, end);
  }
  return slabs;
}

}  // namespace

lowering::lowering(std::span<const std::shared_ptr<term>> wanted, assignment const* write,
                   purpose why)
    : purpose_(why) {
  for (auto const& t : wanted) collect(t);
  if (write != nullptr) {
    collect(write->target.source);
    collect(write->value.source);
  }
  if (why != purpose::tuning) decide_what_is_kept(write);
  for (auto const& t : wanted) entries_[t->note].is_kept = true;
  const auto rim = write != nullptr && is_worth_leaving_out(*write->target.source) &&
                           write->target.which == part::whole
                       ? rim_around(write->target.at, *write->target.source)
                       : std::nullopt;
  if (write != nullptr) entries_[write->target.source->note].is_kept = !rim;

  for (auto const& t : wanted) memory_of(*t);
  if (write == nullptr) return;
  auto const& [source, at, which] = write->target;
  const core::view memory{.memory = rim ? allocate(*source) : memory_of(*source),
                          .type = write->target.type()};
  graph_.assign(graph_.array(memory, in_parts(at, which)), read(write->value));
  for (window const& slab : rim.value_or(std::vector<window>()))
    graph_.assign(graph_.array(memory, slab), read({source, slab}));
}

void lowering::store_further_results(std::span<const selection> results) {
  const ir::value first{&graph_, graph_.statements().back().value};
  for (int which = 0; selection const& each : results)
    graph_.assign(graph_.array(stored_view(each), each.at), first.result(++which));
}

void lowering::collect(std::shared_ptr<term> const& t) {
  if (!t->visit(walk_)) return;
  t->note = entries_.size();
  entries_.push_back({.subject = t, .memory = t->memory.memory.get(), .is_kept = t->is_stored()});
  std::int64_t largest = 0;
  bool reads_expanded = false;
  bool reads_only_indices = true;
  for (operand const& o : t->operands) {
    collect(o.source);
    reads_expanded = reads_expanded || entries_[o.source->note].is_expanded;
    reads_only_indices = reads_only_indices && entries_[o.source->note].is_of_indices;
    if (o.source->how.code != op::constant)
      largest = std::max(largest, entries_[o.source->note].largest_source);
  }
  entry& e = entries_[t->note];
  e.largest_source = t->is_elementwise() ? largest : t->layout.count();
  e.is_expanded = is_thin_product(*t) || is_better_made_again(*t, e.largest_source) ||
                  (reads_expanded && (t->is_elementwise() || ir::is_reduction(t->how.code)));
  e.is_of_indices =
      !t->is_stored() && reads_only_indices && t->below.terms <= most_terms &&
      (t->is_elementwise() || t->how.code == op::index || t->how.code == op::constant);
}

void lowering::find_middles() {
  const auto mark_operands = [&](auto const& self, term const& t) -> void {
    for (operand const& o : t.operands) {
      entry& e = entries_[o.source->note];
      const bool belongs = e.is_expanded || (e.is_of_indices && t.how.code != op::product);
      if (belongs && !std::exchange(e.is_middle, true)) self(self, *o.source);
    }
  };
  for (entry const& e : entries_) {
    if (e.subject->how.code == op::product) mark_operands(mark_operands, *e.subject);
  }
}

void lowering::decide_what_is_kept(assignment const* write) {
  const auto is_left_out = [&](operand const* o) { return o->reader->last_walk != walk_; };
  find_middles();
  for (entry& e : entries_) {
    term const& t = *e.subject;
    if (t.is_stored() || is_better_made_again(t, e.largest_source)) continue;
    // A kernel can skip what a mask hides only if it sees the mask's indices.
    if (e.is_middle && (e.is_of_indices || !t.was_passed_over ||
                        t.bytes() > ops::largest_middle(t.owner->where().device().limits())))
      continue;
    const bool is_passing = write != nullptr && std::ranges::count(write->passing, &t) > 0;
    e.is_kept = t.arrays > (is_passing ? 1 : 0) ||
                (!t.operands.empty() && std::ranges::any_of(t.readers, is_left_out));
  }
  if (write != nullptr && write->keeps_value) entries_[write->value.source->note].is_kept = false;
}

cl_mem lowering::allocate(term& t) {
  entry& e = entries_[t.note];
  if (purpose_ == purpose::explaining) {
    // The planner only compares it.
    e.memory = reinterpret_cast<cl_mem>(&t);  // NOLINT(*-reinterpret-cast)
  } else {
    e.allocated = t.owner->engine().borrow(t.bytes());
    e.memory = e.allocated.memory.get();
  }
  return e.memory;
}

cl_mem lowering::memory_of(term& t) {
  entry const& e = entries_[t.note];
  if (e.memory != nullptr || t.is_stored()) return e.memory;
  boost::container::small_vector<ir::value, 1> values;
  if (t.how.code != op::join) {
    values.push_back(compute(t));
  } else {
    for (operand const& o : t.operands) values.push_back(read(o));
  }
  allocate(t);
  window place = t.layout;
  for (const ir::value each : values) {
    const int axis = t.how.code == op::join ? t.how.value.as<int>() : 0;
    place.extents[axis] = each->extents[axis];
    place.strides[axis] = place.extents[axis] > 1 ? t.layout.strides[axis] : 0;
    graph_.assign(graph_.array({.memory = e.memory, .type = t.type}, place), each);
    place.offset += place.extents[axis] * t.layout.strides[axis];
  }
  return e.memory;
}

ir::value lowering::read(selection const& from) {
  term& t = *from.source;
  entry& e = entries_[t.note];
  const ir::value elements = [&] {
    if (e.is_kept || t.needs_memory())
      return graph_.array({.memory = memory_of(t), .type = t.type}, from.at);
    // A constant or an index costs less to make again than to load.
    if (!e.node || t.operands.empty()) e.node = compute(t);
    return from.at == t.layout ? *e.node : graph_.view(*e.node, from.at);
  }();
  if (from.which == part::whole) return elements;
  return graph_.apply({from.which == part::real ? op::real : op::imag, t.type}, {elements});
}

ir::value lowering::compute(term const& t) {
  boost::container::static_vector<ir::value, detail::most_operands> inputs;
  for (operand const& o : t.operands) inputs.push_back(read(o));
  const ir::graph::values operands(inputs.data(), inputs.size());
  ir::formula how = t.how;
  if (how.code == op::cast && inputs[0].type() == t.type)
    return graph_.view(inputs[0], inputs[0]->layout(), t.order);
  if (how.code == op::solve) {
    inputs[0] = graph_.apply({op::structure, inputs[0].type(), how.value}, {inputs[0]});
    how = {.code = op::composite, .type = how.type, .parts = &ops::triangular_solve};
  }
  if (ir::info(how.code).result == ir::yields::place)
    inputs[0] = graph_.view(inputs[0], inputs[0]->layout(), c_order);

  const ir::value made = inputs.empty() ? graph_.generate(how, t.layout.extents, t.order)
                         : how.code == op::call
                             ? graph_.call(how, operands, t.layout.extents, t.order)
                             : graph_.apply(how, operands, t.order);
  if (made->extents != t.layout.extents) throw std::logic_error("a result has the wrong shape");
  // NumPy rounds or wraps the narrow types after every operation.
  return made.type() == t.type ? made : graph_.apply({op::cast, t.type}, {&made, 1}, t.order);
}

void lowering::settle() {
  for (entry& e : entries_) {
    e.subject->was_passed_over |= e.is_middle;
    if (e.allocated.memory) e.subject->settle(std::move(e.allocated));
  }
}

}  // namespace atidlas::python

// NOLINTEND(misc-no-recursion)
