#include "compat/through_scratch.hpp"

#include <atidlas/error.hpp>
#include <atomic>
#include <list>
#include <vector>

#include "compat/call.hpp"
#include "compat/held_exceptions.hpp"
#include "compat/staged_array.hpp"
#include "frontend/context_access.hpp"
#include "platform/this_process.hpp"

namespace atidlas::compat {
namespace {

// NOLINTBEGIN(*-avoid-non-const-global-variables)
std::atomic<bool> has_started_driver = false;
// A child sets these while it has one thread.
bool has_parent = false;
bool has_dead_driver = false;
// NOLINTEND(*-avoid-non-const-global-variables)

[[gnu::constructor]] void watch_for_forks() {
  platform::after_fork_in_child([] {
    has_parent = true;
    has_dead_driver = has_started_driver;
  });
}

/// Runs statements on the twins of their arrays.
class through_scratch final : public executor {
 public:
  through_scratch() = default;
  through_scratch(through_scratch const&) = delete;
  through_scratch& operator=(through_scratch const&) = delete;

  /// Arrays are left only by a failure, after which the device may still be reading host memory.
  ~through_scratch() {
    if (arrays_.empty()) return;
    try {
      engine_of_process().queue().finish();
    } catch (std::exception const&) {  // NOLINT(bugprone-empty-catch): the first failure is thrown.
    }
  }

  bool is_strict() const override { return false; }

  void locate(parameter const& /*which*/, argument const& given, std::int64_t /*extent*/,
              operand& first) const override {
    first.host = given.address;
  }

  void run(std::span<const ir::statement> statements, sequence order) override {
    const held_exceptions held;
    runtime::engine& engine = engine_of_process();
    std::vector<std::vector<ir::node>> trees;
    std::vector<ir::statement> on_device;
    std::vector<staged_array*> targets;
    for (auto const& [target, tree] : statements) {
      for (ir::node& n : trees.emplace_back(tree.begin(), tree.end())) {
        if (n.code != ir::op::array) continue;
        auto const& source = static_cast<operand const&>(*n.array);
        staged_array& array = staged(engine, source);
        if (source.is_read) array.upload();
        n.array = &array.twin();
      }
      staged_array& written = staged(engine, static_cast<operand const&>(*target));
      on_device.push_back({&written.twin(), trees.back()});
      if (std::ranges::count(targets, &written) == 0) targets.push_back(&written);
    }
    engine.run(on_device, nullptr, {.order = order});
    for (staged_array* const each : targets) each->download();
    arrays_.clear();
  }

 private:
  staged_array& staged(runtime::engine& engine, operand const& array) {
    const auto found = std::ranges::find_if(arrays_, [&](auto const& a) { return a.is_of(array); });
    return found != arrays_.end() ? *found : arrays_.emplace_back(engine, array);
  }

  std::list<staged_array> arrays_;
};

}  // namespace

bool is_forked() { return has_parent; }

runtime::engine& engine_of_process() {
  if (has_dead_driver) {
    throw device_error(
        "this process was forked after its parent had used the device, and OpenCL drivers do not "
        "survive that");
  }
  has_started_driver = true;
  return *detail::context_access::engine_of(default_context());
}

void run_through_scratch(entry const& which, std::span<const argument> values) {
  through_scratch on;
  call::make(which, values, on);
}

}  // namespace atidlas::compat
