#include "runtime/scratch.hpp"

#include <utility>

namespace atidlas::runtime {

void scratch::bind(planning::kernel_list& plan) {
  const auto for_each_use = [&](auto visit) {
    for (std::size_t user = 0; auto&& k : plan.kernels()) {
      for (auto&& o : k.operands) {
        if (core::is_temporary(o.view)) visit(o.view, temporaries_[o.view.temporary], user);
      }
      ++user;
    }
  };
  temporaries_.assign(plan.temporary_bytes().size(), {});
  for_each_use([](core::view const&, temporary& t, std::size_t user) { t.last_user = user; });
  for_each_use([&](core::view& v, temporary& t, std::size_t user) {
    if (t.memory == nullptr)
      t.memory = take(plan.temporary_bytes()[v.temporary], user, t.last_user);
    v.memory = t.memory;
  });
}

/// The smallest block that is large enough and free by then, or else a new one.
cl_mem scratch::take(std::int64_t bytes, std::size_t first_user, std::size_t last_user) {
  held* best = nullptr;
  for (held& each : blocks_) {
    if (each.last_user >= first_user || each.block.bytes < bytes) continue;
    if (best == nullptr || each.block.bytes < best->block.bytes) best = &each;
  }
  if (best == nullptr) best = &blocks_.emplace_back(held{pool_->borrow(bytes)});
  best->last_user = last_user;
  return best->block.memory.get();
}

void scratch::give_back() {
  for (held& each : blocks_) pool_->give_back(std::move(each.block));
  blocks_.clear();
}

}  // namespace atidlas::runtime
