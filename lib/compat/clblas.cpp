#include "compat/clblas.hpp"

#include <atidlas/error.hpp>
#include <cstdio>
#include <new>
#include <utility>

#include "compat/session.hpp"
#include "core/element_types.hpp"
#include "driver/failed_call.hpp"
#include "runtime/engine.hpp"

namespace atidlas::compat {
namespace {

using fault = refusal::fault;

/// Runs statements in an application's buffers, on its queue.
class on_queue final : public executor {
 public:
  on_queue(runtime::engine& engine, command const& how)
      : engine_(&engine), waits_(how.wait_list, how.wait_count), event_(how.events) {}

  bool is_strict() const override { return true; }

  void locate(parameter const& which, argument const& given, std::int64_t extent,
              operand& first) const override {
    const auto region = region_of(given);
    if (!region) throw refusal{&which, fault::handle};
    if (region->context != engine_->queue().context()) throw refusal{&which, fault::context};
    const int bytes = core::info(first.type).bytes;
    if (extent > region->size / bytes - given.offset) throw refusal{&which, fault::extent};
    first.memory = region->memory;
    first.offset = region->origin / bytes + given.offset;
  }

  void run(ir::graph& statements) override {
    engine_->run(statements, nullptr,
                 {std::exchange(waits_, {}), event_ != nullptr ? &done_ : nullptr});
  }

  /// A call that has nothing to do still follows its wait list, and still has an event.
  void conclude() {
    engine_->queue().follow(waits_);
    if (event_ != nullptr) *event_ = done_ ? done_.release() : engine_->queue().mark().release();
  }

 private:
  static std::optional<driver::buffer_region> region_of(argument const& given) try {
    return driver::region_of(static_cast<cl_mem>(given.address));
  } catch (driver::failed_call const&) {
    return std::nullopt;
  }

  runtime::engine* engine_;
  std::span<const cl_event> waits_;
  cl_event* event_;
  driver::event done_;
};

clblasStatus status_of(refusal const& wrong) {
  // Each of these groups has a status for A, B, C, X and Y, in that order.
  const auto among = [&](clblasStatus first) {
    const auto place = std::string_view("ABCXY").find(wrong.culprit->letters);
    return static_cast<clblasStatus>(first + static_cast<int>(place));
  };
  switch (wrong.what) {
    case fault::value:
      return wrong.culprit->is == kind::size ? clblasInvalidDim : clblasInvalidValue;
    case fault::step: return among(clblasInvalidLeadDimA);
    case fault::handle: return among(clblasInvalidMatA);
    case fault::extent: return among(clblasInsufficientMemMatA);
    default: return clblasInvalidContext;
  }
}

/// For the failures whose cause a status cannot convey.
clblasStatus explained(entry const& which, std::exception const& e, clblasStatus status) {
  std::fprintf(stderr, "atidlas: %s failed: %s\n", which.name, e.what());
  return status;
}

}  // namespace

clblasStatus enqueue(entry const& which, std::initializer_list<argument> arguments,
                     command const& how) noexcept try {
  if (!session::current().is_open()) return clblasNotInitialized;
  if (how.queue_count == 0 || how.queues == nullptr) return clblasInvalidValue;
  if ((how.wait_count == 0) != (how.wait_list == nullptr)) return clblasInvalidEventWaitList;
  const auto engine = session::current().engine_of(how.queues[0]);
  if (core::is_double(which.type) && !engine->device().limits().has_double)
    return clblasInvalidDevice;
  on_queue on(*engine, how);
  call::make(which, arguments, on);
  on.conclude();
  return clblasSuccess;
} catch (refusal const& wrong) {
  return status_of(wrong);
} catch (driver::failed_call const& e) {
  return static_cast<clblasStatus>(e.status());
} catch (out_of_memory const&) {
  return clblasOutOfResources;
} catch (std::bad_alloc const&) {
  return clblasOutOfHostMemory;
} catch (compile_error const& e) {
  return explained(which, e, clblasBuildProgramFailure);
} catch (std::exception const& e) {
  return explained(which, e, clblasInvalidOperation);
}

}  // namespace atidlas::compat

clblasStatus clblasSetup() {
  atidlas::compat::session::current().open();
  return clblasSuccess;
}

void clblasTeardown() { atidlas::compat::session::current().close(); }

clblasStatus clblasGetVersion(cl_uint* major, cl_uint* minor, cl_uint* patch) {
  if (major == nullptr || minor == nullptr || patch == nullptr) return clblasInvalidValue;
  *major = clblasVersionMajor;
  *minor = clblasVersionMinor;
  *patch = clblasVersionPatch;
  return clblasSuccess;
}
