#include "site.hpp"

#include <tuple>
#include <utility>

#include "frontend/context_access.hpp"
#include "runtime/engine.hpp"

namespace atidlas::python {
namespace {

std::vector<std::weak_ptr<site>>& all_sites() {
  static std::vector<std::weak_ptr<site>> all;
  return all;
}

}  // namespace

std::shared_ptr<site> site::on_queue(cl_command_queue queue) {
  std::erase_if(all_sites(), [](auto const& each) { return each.expired(); });
  for (auto const& each : all_sites()) {
    if (auto known = each.lock(); known->where().queue() == queue) return known;
  }
  return nullptr;
}

std::shared_ptr<site> site::of(context const& where, bool owns_queue) {
  if (auto known = on_queue(where.queue())) return known;
  auto made = std::make_shared<site>(where, owns_queue);
  all_sites().push_back(made);
  return made;
}

void site::finish_all() {
  if (is_forked()) return;
  for (auto const& each : std::vector(all_sites())) {
    const auto known = each.lock();
    if (known && known->owns_queue_) known->engine().queue().finish();
  }
}

site::site(context const& where, bool owns_queue)
    : context_(std::make_unique<const context>(where)), owns_queue_(owns_queue) {}

site::~site() {
  if (!is_forked()) return;
  std::ignore = context_.release();
  for (block& each : recycled_) std::ignore = each.memory.release();
}

runtime::engine& site::engine() const { return *detail::context_access::engine_of(*context_); }

void site::recycle(block used) {
  if (turns_ > 0 || is_forked()) {
    recycled_.push_back(std::move(used));
  } else {
    engine().give_back(std::move(used));
  }
}

site::turn::turn(site& of) : site_(&of) {
  if (!of.mutex_.try_lock()) {
    const without_gil waiting;
    of.mutex_.lock();
  }
  ++of.turns_;
}

site::turn::~turn() {
  for (block& each : site_->recycled_) site_->engine().give_back(std::move(each));
  site_->recycled_.clear();
  --site_->turns_;
  site_->mutex_.unlock();
}

}  // namespace atidlas::python
