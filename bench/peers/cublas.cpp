#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#include <bit>
#include <complex>
#include <memory>
#include <stdexcept>

#include "peers.hpp"

// On the first CUDA device. With several cards, set CUDA_VISIBLE_DEVICES, which OpenCL obeys too.

namespace bench {
namespace {

constexpr float one = 1;
constexpr float zero = 0;

/// Success is 0 in both CUDA's and cuBLAS's codes.
void check(int status) {
  if (status != 0) throw std::runtime_error("cuBLAS failed with " + std::to_string(status));
}

/// `Native` is CUDA's name for `T`.
template <class Native, class T>
std::shared_ptr<Native> upload(std::vector<T> const& values) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, values.size() * sizeof(T)));
  std::shared_ptr<Native> owner(static_cast<Native*>(memory), cudaFree);
  check(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return owner;
}

/// `call(handle, out)` enqueues what computes the `size` elements of the result. `scalars` says
/// where its scalars are, be they factors or results.
template <class T, class Native = T, class Call>
runner<T> on_device(std::int64_t size, cublasPointerMode_t scalars, Call call) {
  cublasHandle_t created = nullptr;
  check(cublasCreate(&created));
  const std::shared_ptr<cublasContext> handle(created, cublasDestroy);
  check(cublasSetPointerMode(created, scalars));
  const auto out = upload<Native>(std::vector<T>(size));
  const auto result = [=] {
    std::vector<T> values(size);
    check(cudaMemcpy(values.data(), out.get(), size * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  };
  return {
      timed([=] { check(call(handle.get(), out.get())); }, [] { check(cudaDeviceSynchronize()); }),
      result};
}

template <class T>
cublasOperation_t op(bool transposed) {
  if (!transposed) return CUBLAS_OP_N;
  return is_complex<T> ? CUBLAS_OP_C : CUBLAS_OP_T;
}

template <class T, class Native, auto Gemm>
runner<T> gemm(gemm_problem<T> const& p, ad::context const& /*where*/) {
  const auto call = [&p, a = upload<Native>(p.a), b = upload<Native>(p.b)](auto handle, Native* c) {
    const auto alpha = std::bit_cast<Native>(T{1});
    const Native beta{};
    return Gemm(handle, op<T>(p.trans_a), op<T>(p.trans_b), p.m, p.n, p.k, &alpha, a.get(), p.lda(),
                b.get(), p.ldb(), &beta, c, p.m);
  };
  return on_device<T, Native>(p.result_size(), CUBLAS_POINTER_MODE_HOST, call);
}

runner<float> batched(batched_problem const& p, ad::context const& /*where*/) {
  const auto call = [&p, a = upload<float>(p.a), b = upload<float>(p.b)](auto handle, float* c) {
    const std::int64_t stride = p.result_size() / p.count;
    return cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, p.m, p.n, p.k, &one, a.get(),
                                     p.lda(), stride, b.get(), p.ldb(), stride, &zero, c, p.m,
                                     stride, p.count);
  };
  return on_device<float>(p.result_size(), CUBLAS_POINTER_MODE_HOST, call);
}

runner<float> gemv(gemv_problem const& p, ad::context const& /*where*/) {
  const auto call = [&p, a = upload<float>(p.a), x = upload<float>(p.b)](auto handle, float* y) {
    return cublasSgemv(handle, op<float>(p.trans_a), p.lda(), p.a_cols(), &one, a.get(), p.lda(),
                       x.get(), 1, &zero, y, 1);
  };
  return on_device<float>(p.m, CUBLAS_POINTER_MODE_HOST, call);
}

runner<float> dot(dot_problem const& p, ad::context const& /*where*/) {
  const auto call = [&p, x = upload<float>(p.a), y = upload<float>(p.b)](auto handle, float* out) {
    return cublasSdot(handle, p.k, x.get(), 1, y.get(), 1, out);
  };
  return on_device<float>(1, CUBLAS_POINTER_MODE_DEVICE, call);
}

runner<float> nrm2(nrm2_problem const& p, ad::context const& /*where*/) {
  const auto call = [&p, x = upload<float>(p.x)](auto handle, float* out) {
    return cublasSnrm2(handle, p.n, x.get(), 1, out);
  };
  return on_device<float>(1, CUBLAS_POINTER_MODE_DEVICE, call);
}

const peer_registration registered("cuBLAS", is_nvidia, gemm<float, float, cublasSgemm>,
                                   gemm<double, double, cublasDgemm>,
                                   gemm<std::complex<float>, cuComplex, cublasCgemm>,
                                   gemm<std::complex<double>, cuDoubleComplex, cublasZgemm>,
                                   batched, gemv, dot, nrm2);

}  // namespace
}  // namespace bench
