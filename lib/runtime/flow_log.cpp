#include "runtime/flow_log.hpp"

#include <bitset>
#include <optional>
#include <utility>

namespace atidlas::runtime {
namespace {

/// Whether it is `0 * C` in a product's update, which does not read `C`.
bool skips_target(ir::kernel const& k, ir::instruction const& step) {
  if (step.code != ir::op::scale_or_skip) return false;
  ir::instruction const& beta = k.code[step.inputs[0]];
  return beta.code == ir::op::scalar && k.scalars[beta.inputs[0]].value == detail::scalar_bits();
}

}  // namespace

void flow_log::add(ir::kernel const& k, std::int64_t first_record, std::uint64_t thread) {
  if (k.has_core(ir::op::update)) {
    ir::definition const& kernels = *k.code[k.core].custom;
    for (ir::operand const& target : k.operands) {
      if (!target.written) continue;
      if (kernels.checks_indices) steps_.push_back({action::check, {}, first_record, thread});
      for (ir::operand const& o : k.operands) {
        if (!o.written || !kernels.overwrites) steps_.push_back({action::load, o.view});
      }
      steps_.push_back({action::store, target.view});
    }
  } else {
    for (ir::output const& out : k.outputs) {
      add_sources(k, out.value, first_record, thread);
      steps_.push_back({action::store, k.operands[out.slot].view});
    }
  }
  steps_.push_back({action::commit});
}

// Statements that share a kernel need not share their fate.
void flow_log::add_sources(ir::kernel const& k, int value, std::int64_t first_record,
                           std::uint64_t thread) {
  std::bitset<ir::kernel::most_instructions> needed;
  needed.set(value);
  for (int at = value; at >= 0; --at) {
    ir::instruction const& current = k.code[at];
    if (!needed[at] || skips_target(k, current)) continue;
    for (const int input : current.values()) needed.set(input);
    if (ir::checks_index(current))
      steps_.push_back({action::check, {}, first_record + ir::checks_before(k, at), thread});
    for (const int slot : current.slots()) steps_.push_back({action::load, k.operands[slot].view});
  }
}

void flow_log::add_upload(core::view const& target) {
  steps_.push_back({action::store, target});
  steps_.push_back({action::commit});
}

void flow_log::add_end(cl_mem memory) { steps_.push_back({action::end, {.memory = memory}}); }

void flow_log::replay(std::span<const ir::fault_record> records, spoiled_views& spoiled,
                      std::function<void(bad_index const&)> const& found) const {
  std::optional<bad_index> cause;
  std::vector<std::pair<core::view const*, std::optional<bad_index>>> stores;
  for (step const& s : steps_) {
    switch (s.what) {
      case action::load:
        // The earlier cause wins: a spoiled index is often out of range too.
        if (const auto earlier = spoiled.cause(s.elements)) cause = earlier;
        break;
      case action::check:
        if (records[s.record].raised == 0) break;
        cause = {records[s.record].index, records[s.record].extent, s.thread};
        found(*cause);
        break;
      case action::store:
        if (cause || spoiled.mentions(s.elements.memory))
          stores.emplace_back(&s.elements, std::exchange(cause, std::nullopt));
        break;
      case action::commit:
        for (auto const& [target, why] : stores) spoiled.store(*target, why);
        stores.clear();
        break;
      case action::end: spoiled.forget(s.elements.memory); break;
    }
  }
}

}  // namespace atidlas::runtime
