#include <cusolverDn.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "cuda.hpp"
#include "peers.hpp"

namespace bench {
namespace {

using cuda::array;

template <class T>
constexpr cudaDataType type = std::is_same_v<T, float> ? CUDA_R_32F : CUDA_R_64F;

/// `factor` overwrites `out`, and `measure` says how much scratch it needs. Each is cuSOLVER's
/// function less the arguments that describe the problem.
template <class T, class Measure, class Factor>
timer factoring(square_problem<T> const& p, array<T> const& out, Measure measure,
                Factor const& factor) {
  const auto handle = cuda::created(cusolverDnCreate, cusolverDnDestroy);
  const auto options = cuda::created(cusolverDnCreateParams, cusolverDnDestroyParams);
  std::size_t device_bytes = 0;
  std::size_t host_bytes = 0;
  cuda::check(measure(handle.get(), options.get(), &device_bytes, &host_bytes));
  const array<std::byte> device_scratch(device_bytes);
  const auto host_scratch = std::make_shared<std::vector<std::byte>>(host_bytes);
  return timed([=, a = array<T>(p.a), failed_pivot = array<int>(1)] {
    out.copy_from(a);
    cuda::check(factor(handle.get(), options.get(), device_scratch.get(), device_bytes,
                       host_scratch->data(), host_bytes, failed_pivot.get()));
    cuda::check(failed_pivot.to_host().front());
  });
}

template <class T>
runner<T> potrf(cholesky_problem<T> const& p, ad::context const& /*where*/) {
  constexpr auto lower = CUBLAS_FILL_MODE_LOWER;
  const array<T> out(p.result_size());
  const auto measure = [&](auto handle, auto options, auto... bytes) {
    return cusolverDnXpotrf_bufferSize(handle, options, lower, p.n, type<T>, out.get(), p.n,
                                       type<T>, bytes...);
  };
  const auto factor = [&p, out](auto handle, auto options, auto... rest) {
    return cusolverDnXpotrf(handle, options, lower, p.n, type<T>, out.get(), p.n, type<T>, rest...);
  };
  return {factoring(p, out, measure, factor), [out] { return out.to_host(); }};
}

template <class T>
runner<T> getrf(lu_problem<T> const& p, ad::context const& /*where*/) {
  const array<T> out(p.result_size());
  const array<std::int64_t> pivots(p.n);
  const auto measure = [&](auto handle, auto options, auto... bytes) {
    return cusolverDnXgetrf_bufferSize(handle, options, p.n, p.n, type<T>, out.get(), p.n, type<T>,
                                       bytes...);
  };
  const auto factor = [&p, out, pivots](auto handle, auto options, auto... rest) {
    return cusolverDnXgetrf(handle, options, p.n, p.n, type<T>, out.get(), p.n, pivots.get(),
                            type<T>, rest...);
  };
  return {factoring(p, out, measure, factor),
          [=] { return with_pivots(out.to_host(), pivots.to_host(), /*first_row=*/1); }};
}

const peer_registration registered("cuSOLVER", is_nvidia, potrf<float>, potrf<double>, getrf<float>,
                                   getrf<double>);

}  // namespace
}  // namespace bench
