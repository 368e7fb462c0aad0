#pragma once

#include <atidlas/matrix.hpp>
#include <cmath>

#include "benchmark.hpp"
#include "opencl.hpp"

namespace bench {

/// The queue is held up while the calls are made. Otherwise a CPU's workers would compete with the
/// host, and whoever enqueues more slowly would also pay for waking them each time.
inline contender host_cost(std::string name, std::function<void()> const& enqueue,
                           ad::matrix_view<float> const& result,
                           std::vector<float> const& expected) {
  const ad::context where = result.context();
  const auto time = [where, enqueue_all = timed(enqueue)](int calls) {
    cl_int status = CL_SUCCESS;
    cl_event gate = clCreateUserEvent(opencl_context(where), &status);
    check(status);
    check(clEnqueueMarkerWithWaitList(where.queue(), 1, &gate, nullptr));
    const double seconds = enqueue_all(calls);
    check(clSetUserEventStatus(gate, CL_COMPLETE));
    check(clReleaseEvent(gate));
    where.finish();
    return seconds;
  };
  enqueue();  // Some drivers cannot load a kernel while a queue is held up.
  where.finish();
  return {std::move(name), 1, time, [=] { return result.to_host() == expected ? 0 : HUGE_VAL; }};
}

/// An 8x8 matrix of one value.
inline ad::matrix_view<float> filled(ad::context const& where, float value) {
  return ad::matrix<float>(8, 8, std::vector<float>(64, value), where);
}

}  // namespace bench
