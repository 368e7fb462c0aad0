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

void executable::bind(graph_key const& key, std::span<const cl_mem> slots) {
  const std::span now = key.buffers();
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
      if (s.source < 0 || s.value == key.numbers()[s.source]) continue;
      s.value = key.numbers()[s.source];
      has_new_numbers = true;
    }
    if (has_new_numbers) set_numbers(c, k);
  }
  std::ranges::copy(now, buffers.begin());
}

executable* executable_cache::find(graph_key const& key) {
  entry* wanted = last_ != nullptr ? last_->next : nullptr;
  if (wanted == nullptr || !same_words()(wanted->words, key.words())) {
    const auto found = known_.find(key.words());
    if (found == known_.end()) return nullptr;
    wanted = &found->second;
    if (last_ != nullptr) last_->next = wanted;
  }
  last_ = wanted;
  return wanted->work.is_makeshift ? nullptr : &wanted->work;
}

executable& executable_cache::insert(graph_key const& key, executable made) {
  if (bytes_ > most_bytes) clear();
  bytes_ += key.words().size_bytes() + made.kernels.size() * usual_kernel_bytes;
  auto& [words, stored] =
      *known_
           .insert_or_assign(std::vector(key.words().begin(), key.words().end()),
                             entry{std::move(made)})
           .first;
  stored.words = words;
  return stored.work;
}

void executable_cache::clear() {
  known_.clear();
  last_ = nullptr;
  bytes_ = 0;
}

}  // namespace atidlas::runtime
