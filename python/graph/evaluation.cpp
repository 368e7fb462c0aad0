#include "evaluation.hpp"

#include <algorithm>
#include <atidlas/error.hpp>
#include <utility>
#include <vector>

#include "runtime/engine.hpp"
#include "tuner/tune.hpp"

// The depth of what is pending is bounded, and so is all recursion here.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::python {
namespace {

/// One cut may be a long formula. A chain that needs a second comes from a loop.
constexpr int cuts_of_a_loop = 2;

/// Far more than one kernel holds, and far less than the planner takes.
constexpr int most_terms_in_a_plan = 2048;

/// Takes from the front of `wanted` as many as one plan is to have.
terms next_plan(terms& wanted) {
  std::size_t count = 0;
  for (int pending = 0; count < wanted.size() && pending < most_terms_in_a_plan; ++count)
    pending += wanted[count]->below.terms;
  return std::exchange(wanted, wanted.subspan(count)).first(count);
}

}  // namespace

void run(site const& on, lowering& plan) {
  if (plan.graph().statements().empty()) return;
  {
    const without_gil building;
    on.engine().run(plan.graph());
  }
  plan.settle();
}

bool finish_loop(std::shared_ptr<term> const& t) {
  if (std::exchange(t->cuts, 0) < cuts_of_a_loop || t->is_stored()) return true;
  term_list sources;
  for (operand const& o : t->operands) sources.push_back(o.source);
  bool is_next = t->is_elementwise();
  for (auto const& source : sources) is_next = finish_loop(source) && is_next;
  if (is_next) evaluate_at_once(t);
  return is_next;
}

void evaluate_at_once(std::shared_ptr<term> const& t) {
  const site::turn turn(*t->owner);
  lowering plan(terms(&t, 1), nullptr, purpose::running);
  run(*t->owner, plan);
}

void evaluate(terms wanted) {
  for (auto const& t : wanted) finish_loop(t);
  while (!wanted.empty()) {
    site& on = *wanted.front()->owner;
    const site::turn turn(on);
    lowering plan(next_plan(wanted), nullptr, purpose::running);
    run(on, plan);
  }
}

void finish_products(site& on) {
  term_list results;
  const std::uint64_t walk = new_walk();
  for (term* const t : on.products()) find_visible(*t, nullptr, walk, results);
  std::ranges::sort(results, {}, &term::serial);
  for (auto const& t : results) evaluate_at_once(t);
}

std::string explain(terms wanted) {
  std::string text;
  while (!wanted.empty()) {
    site& on = *wanted.front()->owner;
    const site::turn turn(on);
    const lowering plan(next_plan(wanted), nullptr, purpose::explaining);
    const without_gil planning;
    text += on.engine().explain(plan.graph(), nullptr);
  }
  return text;
}

tuning_report tune(std::shared_ptr<term> const& t, tuning_options const& options) {
  const driver_use use;
  if (t->is_stored()) {
    throw std::invalid_argument(
        "cannot tune an array that is already computed; pass the expression, as in tune(A @ B)");
  }
  const lowering plan(terms(&t, 1), nullptr, purpose::tuning);
  const without_gil tuning;
  return tuner::tune(plan.graph(), options, t->owner->where());
}

}  // namespace atidlas::python

// NOLINTEND(misc-no-recursion)
