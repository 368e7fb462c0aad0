#include "writing.hpp"

#include <algorithm>
#include <optional>
#include <thread>

#include "evaluation.hpp"
#include "ir/overlap.hpp"
#include "lowering.hpp"
#include "runtime/engine.hpp"

namespace atidlas::python {
namespace {

/// Of the results that a write must compute but does not use, this many may share its kernel. Each
/// number of them is another kernel to compile.
constexpr std::size_t most_bystanders = 2;

/// A write looks at every reader of its target. Past this many it computes them all, so that later
/// writes need not look again.
constexpr std::size_t most_readers = 64;

/// What is computed before `written` changes, from the oldest on.
term_list endangered(selection const& written, term const* exempt) {
  term_list found;
  const std::uint64_t walk = new_walk();
  const detail::view changed = core::view_of(written.at, {.type = written.source->type});
  for (term const* const t : sharing_memory(*written.source)) {
    for (operand const* o : t->readers) {
      if (t->readers.size() > most_readers ||
          ir::may_overlap(changed, core::view_of(o->at, {.type = t->type})))
        find_visible(*o->reader, exempt, walk, found);
    }
  }
  std::ranges::sort(found, {}, &term::serial);
  return found;
}

// It goes no deeper than the bound on depth.
void visit_below(term& t, std::uint64_t walk) {  // NOLINT(misc-no-recursion)
  if (!t.visit(walk)) return;
  for (operand const& o : t.operands) visit_below(*o.source, walk);
}

/// Computes one by one the terms that `value` does not use, unless they are few.
void thin_out(term_list& terms, term& value) {
  if (terms.size() <= most_bystanders) return;
  const std::uint64_t walk = new_walk();
  visit_below(value, walk);
  term_list bystanders = terms;
  std::erase_if(bystanders, [&](auto const& t) { return t->last_walk == walk; });
  if (bystanders.size() <= most_bystanders) return;
  for (auto const& t : bystanders) evaluate_at_once(t);
  std::erase_if(terms, [](auto const& t) { return t->is_stored(); });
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
  const auto place = core::invert(value.at, t.layout, target.at);
  if (!place) return std::nullopt;
  return selection{target.source, *place, target.which};
}

void sign(term& written) {
  for (term* const t : sharing_memory(written)) {
    t->last_writer = std::this_thread::get_id();
    ++t->writes;
  }
}

bool is_same_memory(term& a, term const& b) {
  return std::ranges::count(sharing_memory(a), &b) > 0;
}

void isolate(selection const& written) {
  evaluate({&written.source, 1});
  for (auto const& t : endangered(written, nullptr)) evaluate_at_once(t);
}

}  // namespace

void write(selection const& target, selection const& value, std::span<term const* const> passing) {
  if (target.at.count() == 0 || target == value) return;
  finish_loop(target.source);
  finish_loop(value.source);
  site& on = *target.source->owner;
  const site::turn turn(on);
  const std::optional<selection> copy = copy_in_target(target, value, passing);
  term_list first = endangered(target, copy ? value.source.get() : nullptr);
  thin_out(first, *value.source);
  const assignment statement{target, value, passing, copy.has_value()};
  lowering plan(first, &statement, purpose::running);
  run(on, plan);
  sign(*target.source);
  if (copy && !value.source->is_stored())
    value.source->define({.code = op::cast, .type = value.source->type}, {&*copy, 1});
}

void update(ir::composite const& parts, ir::attributes const& given,
            std::span<const selection> operands, selection const& target) {
  site& on = *target.source->owner;
  const site::turn turn(on);
  term_list sources;
  for (selection const& each : operands) sources.push_back(each.source);
  evaluate(sources);
  isolate(target);
  ir::graph statement;
  const auto leaf = [&](selection const& elements) {
    return statement.array(stored_view(elements), in_parts(elements.at, elements.which));
  };
  std::vector<ir::value> leaves;
  for (selection const& each : operands) leaves.push_back(leaf(each));
  leaves.push_back(leaf(target));
  const formula how{op::composite, target.type(), ir::scalar_bits(given), nullptr, &parts};
  statement.assign(leaf(target), statement.apply(how, leaves));
  {
    const without_gil building;
    on.engine().run(statement);
  }
  sign(*target.source);
}

void isolate(std::shared_ptr<term> const& t) { isolate(selection{t, t->layout}); }

bool may_be_stale(term& copy, term const& t) {
  return t.last_writer != std::thread::id() && t.last_writer != std::this_thread::get_id() &&
         !is_same_memory(copy, t);
}

}  // namespace atidlas::python
