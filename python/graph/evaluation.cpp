#include "evaluation.hpp"

#include <algorithm>
#include <array>
#include <atidlas/error.hpp>
#include <optional>
#include <vector>

#include "ir/overlap.hpp"
#include "lowering.hpp"
#include "runtime/engine.hpp"

// The depth of what is pending is bounded, and so is all recursion here.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::python {
namespace {

using term_list = std::vector<std::shared_ptr<term>>;

/// One cut may be a long formula. A chain that needs a second comes from a loop.
constexpr int cuts_of_a_loop = 2;

void run(site const& on, lowering& plan) {
  if (plan.statements().empty()) return;
  {
    const without_gil building;
    on.engine().run(plan.statements());
  }
  plan.settle();
}

/// A loop may stop after any number of turns, and each number would need a kernel of its own. So
/// what is left of one runs an operation at a time. Returns whether `t` is done with.
bool finish_loop(std::shared_ptr<term> const& t) {
  if (std::exchange(t->cuts, 0) < cuts_of_a_loop || t->is_stored()) return true;
  term_list sources;
  for (operand const& o : t->operands) sources.push_back(o.source);
  bool is_next = t->is_elementwise();
  for (auto const& source : sources) is_next = finish_loop(source) && is_next;
  if (is_next) evaluate_at_once(t);
  return is_next;
}

/// Finds the nearest terms above `t` that Python can ask for, but for `exempt` and what reads that.
void find_visible(term& t, term const* exempt, std::uint64_t walk, term_list& found) {
  if (&t == exempt || !t.visit(walk)) return;
  if (t.arrays > 0) return found.push_back(t.shared_from_this());
  for (operand const* o : t.readers) find_visible(*o->reader, exempt, walk, found);
}

/// What must be computed before `written` changes, from the oldest on.
term_list endangered(selection const& written, term const* exempt) {
  term_list found;
  const std::uint64_t walk = new_walk();
  const detail::view changed = view_of(written.at, written.source->type);
  for (term const* const t : sharing_memory(*written.source)) {
    for (operand const* o : t->readers) {
      if (ir::may_overlap(changed, view_of(o->at, t->type)))
        find_visible(*o->reader, exempt, walk, found);
    }
  }
  std::ranges::sort(found, {}, &term::serial);
  return found;
}

/// Where the target will have all of a pending value, exactly. The value can then be defined as a
/// copy of that, and needs no memory unless it outlives the next write.
std::optional<selection> copy_in_target(selection const& target, selection const& value,
                                        std::span<term const* const> passing) {
  term const& t = *value.source;
  const bool is_last_use =
      std::ranges::count(passing, &t) > 0 && t.arrays == 1 && t.readers.empty();
  // Another library's writes would reach a value that is left in a shared buffer.
  const bool is_exposed = target.source->is_shared && !is_last_use;
  if (t.is_stored() || value.source == target.source || value.which != part::whole ||
      t.type != target.type() || is_exposed) {
    return std::nullopt;
  }
  const auto place = invert(value.at, t.layout, target.at);
  if (!place) return std::nullopt;
  return selection{target.source, *place, target.which};
}

}  // namespace

// A plan outlives its turn. It may hold the last reference to another library's object, whose
// destructor could run any Python.

void evaluate_at_once(std::shared_ptr<term> const& t) {
  std::optional<lowering> plan;
  const site::turn turn(*t->owner);
  run(*t->owner, plan.emplace(terms(&t, 1), nullptr, purpose::running));
}

void evaluate(terms wanted) {
  if (wanted.empty()) return;
  for (auto const& t : wanted) finish_loop(t);
  std::optional<lowering> plan;
  site& on = *wanted.front()->owner;
  const site::turn turn(on);
  run(on, plan.emplace(wanted, nullptr, purpose::running));
}

void write(selection const& target, selection const& value, std::span<term const* const> passing) {
  if (target.at.count() == 0 || target == value) return;
  finish_loop(target.source);
  finish_loop(value.source);
  std::optional<lowering> plan;
  site& on = *target.source->owner;
  const site::turn turn(on);
  const std::optional<selection> copy = copy_in_target(target, value, passing);
  const assignment statement{target, value, passing, copy.has_value()};
  run(on, plan.emplace(endangered(target, copy ? value.source.get() : nullptr), &statement,
                       purpose::running));
  if (copy && !value.source->is_stored())
    value.source->define({.code = op::cast, .computed = value.source->type}, {&*copy, 1});
}

void isolate(std::shared_ptr<term> const& t) {
  term_list wanted = endangered({t, t->layout}, nullptr);
  wanted.insert(wanted.begin(), t);
  evaluate(wanted);
}

std::string explain(terms wanted) {
  std::optional<lowering> plan;
  site& on = *wanted.front()->owner;
  const site::turn turn(on);
  plan.emplace(wanted, nullptr, purpose::explaining);
  const without_gil planning;
  return on.engine().explain(plan->statements(), nullptr);
}

tuning_report tune(std::shared_ptr<term> const& t, tuning_options const& options) {
  const driver_use use;
  std::optional<lowering> plan;
  while (plan.emplace(terms(&t, 1), nullptr, purpose::tuning).computed().size() > 1)
    evaluate_at_once(plan->computed().front());
  if (plan->statements().empty()) {
    throw std::invalid_argument(
        "cannot tune an array that is already computed; pass the expression, as in tune(A @ B)");
  }

  const without_gil tuning;
  const detail::array_handle memory(t->type, t->layout.size(), layout::row_major,
                                    t->owner->where());
  detail::view elements = *plan->statements().front().target;
  elements.memory = memory.elements().memory;
  const detail::array_handle target(memory, elements);
  const ir::flat_tree lowered = plan->statements().front().tree;
  std::vector<ir::node> tree(lowered.begin(), lowered.end());
  for (ir::node& n : tree) {
    if (n.code == op::array) n.owner = target.owner();  // The tuner reads through its queue.
  }
  return detail::tune({&target, tree}, options);
}

}  // namespace atidlas::python

// NOLINTEND(misc-no-recursion)
