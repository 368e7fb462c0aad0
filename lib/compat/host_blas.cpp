#include "compat/host_blas.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atidlas/error.hpp>
#include <cfenv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <list>
#include <vector>

#include "compat/staged_array.hpp"
#include "frontend/context_access.hpp"

namespace atidlas::compat {
namespace {

/// Keeps the floating-point exceptions of a driver and its compiler from a caller that traps them
/// or, as NumPy does, looks for them afterwards.
class held_exceptions {
 public:
  held_exceptions() { std::feholdexcept(&before_); }
  held_exceptions(held_exceptions const&) = delete;
  held_exceptions& operator=(held_exceptions const&) = delete;
  ~held_exceptions() { std::fesetenv(&before_); }

 private:
  std::fenv_t before_{};
};

runtime::engine& engine_of_process() {
  static const pid_t first_user = getpid();
  if (getpid() != first_user) {
    throw device_error(
        "this process was forked after its parent had called BLAS, and OpenCL drivers do not "
        "survive that");
  }
  return *detail::context_access::engine_of(default_context());
}

/// Runs statements on the twins of their arrays. Threads share the default context and no more.
class through_scratch final : public executor {
 public:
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

/// Among the arguments that CBLAS passes, from 1.
int position_of(routine const& in, refusal const& wrong) {
  int position = wrong.what == refusal::fault::step ? 2 : 1;
  for (parameter const& before : std::span(in.parameters().data(), wrong.culprit))
    position += before.is == kind::strided ? 2 : 1;
  return position;
}

void report(language from, char const* name, int position) {
  if (from == language::c) {
    RowMajorStrg = 0;  // The position is the true one in either order.
    return cblas_xerbla(position, name, "");
  }
  --position;  // Fortran has no order.
  xerbla_(name, &position, std::strlen(name));
}

/// The position of the argument that was refused, or 0.
int try_call(entry const& which, std::span<const argument> arguments) noexcept {
  // It outlives a failure, because the device may still be reading what it has gathered.
  through_scratch on;
  try {
    call::make(which, arguments, on);
    return 0;
  } catch (refusal const& wrong) {
    return position_of(routines()[which.row], wrong);
  } catch (std::exception const& e) {
    fmt::print(stderr, "atidlas: {} failed: {}\n", which.name, e.what());
    std::abort();
  }
}

}  // namespace

// The handler runs with nothing left to unwind, since R's and Octave's do not return.
void call_on_host(language from, entry const& which, std::initializer_list<argument> arguments) {
  if (const int position = try_call(which, arguments); position > 0)
    report(from, which.name, position);
}

}  // namespace atidlas::compat
