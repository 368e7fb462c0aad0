#include "runtime/executables.hpp"

#include <algorithm>
#include <utility>

#include "core/element_types.hpp"
#include "runtime/commands.hpp"

namespace atidlas::runtime {
namespace {

constexpr std::size_t most_bytes = std::size_t{16} << 20U;
constexpr std::size_t usual_kernel_bytes = 2048;

}  // namespace

void executable::bind(ir::graph const& statements, std::span<const graph_key::buffer> now,
                      std::span<const cl_mem> slots) {
  for (std::size_t i = 0; ir::kernel & k : kernels) {
    command& c = list.commands[i++];
    bool has_new_numbers = false;
    auto slot = c.buffers.begin();
    for (ir::operand& o : k.operands) {
      const int own = o.has_memory() ? *slot++ : command::no_buffer;
      if (own == command::no_buffer) continue;
      o.view.memory = slots[own];
      if (own >= std::ssize(now) || now[own].origin == buffers[own].origin) continue;
      o.view.offset += (now[own].origin - buffers[own].origin) / core::info(o.view.type).bytes;
      has_new_numbers = true;
    }
    for (ir::scalar& s : k.scalars) {
      if (s.source < 0 || s.value == statements.nodes()[s.source].value) continue;
      s.value = statements.nodes()[s.source].value;
      has_new_numbers = true;
    }
    if (has_new_numbers) set_numbers(c, k);
  }
  std::ranges::copy(now, buffers.begin());
}

executable* executable_cache::find(graph_key const& key) {
  const auto found = known_.find(key.words());
  return found == known_.end() || found->second.is_makeshift ? nullptr : &found->second;
}

executable& executable_cache::insert(graph_key const& key, executable made) {
  if (bytes_ > most_bytes) clear();
  bytes_ += key.words().size_bytes() + made.kernels.size() * usual_kernel_bytes;
  return known_
      .insert_or_assign(std::vector(key.words().begin(), key.words().end()), std::move(made))
      .first->second;
}

void executable_cache::clear() {
  known_.clear();
  bytes_ = 0;
}

}  // namespace atidlas::runtime
