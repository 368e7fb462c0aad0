#include "lowering.hpp"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <stdexcept>

#include "ops/trsm/trsm.hpp"
#include "runtime/engine.hpp"

// The depth of what is pending is bounded, and so is all recursion here.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::python {
namespace {

/// The bound on terms keeps a loop from computing its whole past in every turn.
bool is_better_made_again(term const& t, std::int64_t largest_source) {
  constexpr int most_terms = 16;
  constexpr std::int64_t least_elements = 1 << 16;
  return t.below.terms <= most_terms &&
         t.layout.count() >= std::max(4 * largest_source, least_elements);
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
  if (write != nullptr) entries_[write->target.source->note].is_kept = true;

  for (auto const& t : wanted) memory_of(*t);
  if (write == nullptr) return;
  auto const& [source, at, which] = write->target;
  const ir::value target = graph_.array(
      {.memory = memory_of(*source), .type = write->target.type()}, in_parts(at, which));
  graph_.assign(target, read(write->value));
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
  for (operand const& o : t->operands) {
    collect(o.source);
    largest = std::max(largest, entries_[o.source->note].largest_source);
  }
  entries_[t->note].largest_source = t->is_elementwise() ? largest : t->layout.count();
}

void lowering::decide_what_is_kept(assignment const* write) {
  const auto is_left_out = [&](operand const* o) { return o->reader->last_walk != walk_; };
  for (entry& e : entries_) {
    term const& t = *e.subject;
    if (t.is_stored() || is_better_made_again(t, e.largest_source)) continue;
    const bool is_passing = write != nullptr && std::ranges::count(write->passing, &t) > 0;
    e.is_kept = t.arrays > (is_passing ? 1 : 0) ||
                (!t.operands.empty() && std::ranges::any_of(t.readers, is_left_out));
  }
  if (write != nullptr && write->keeps_value) entries_[write->value.source->note].is_kept = false;
}

cl_mem lowering::memory_of(term& t) {
  entry& e = entries_[t.note];
  if (e.memory != nullptr || t.is_stored()) return e.memory;
  boost::container::small_vector<ir::value, 1> values;
  if (t.how.code != op::join) {
    values.push_back(compute(t));
  } else {
    for (operand const& o : t.operands) values.push_back(read(o));
  }
  if (purpose_ == purpose::explaining) {
    // The planner only compares it.
    e.memory = reinterpret_cast<cl_mem>(&t);  // NOLINT(*-reinterpret-cast)
  } else {
    e.allocated = t.owner->engine().borrow(t.bytes());
    e.memory = e.allocated.memory.get();
  }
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
    if (e.allocated.memory) e.subject->settle(std::move(e.allocated));
  }
}

}  // namespace atidlas::python

// NOLINTEND(misc-no-recursion)
