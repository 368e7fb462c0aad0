#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#include <memory>
#include <stdexcept>

#include "peers.hpp"

// On the first CUDA device. With several cards, set CUDA_VISIBLE_DEVICES, which OpenCL obeys too.

namespace bench {
namespace {

/// Success is 0 in both CUDA's and cuBLAS's codes.
void check(int status) {
  if (status != 0) throw std::runtime_error("cuBLAS failed with " + std::to_string(status));
}

template <class T>
std::shared_ptr<T> upload(std::vector<T> const& values) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, values.size() * sizeof(T)));
  std::shared_ptr<T> owner(static_cast<T*>(memory), cudaFree);
  check(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return owner;
}

template <class T, auto Gemm>
gemm_runner<T> gemm(gemm_problem<T> const& p, ad::context const& /*where*/) {
  cublasHandle_t created = nullptr;
  check(cublasCreate(&created));
  const std::shared_ptr<cublasContext> handle(created, cublasDestroy);
  const std::int64_t count = std::int64_t{p.m} * p.n;
  const auto a = upload(p.a);
  const auto b = upload(p.b);
  const auto c = upload(std::vector<T>(count));
  const auto enqueue = [&p, handle, a, b, c] {
    const T one = 1;
    const T zero = 0;
    check(Gemm(handle.get(), p.trans_a ? CUBLAS_OP_T : CUBLAS_OP_N,
               p.trans_b ? CUBLAS_OP_T : CUBLAS_OP_N, p.m, p.n, p.k, &one, a.get(), p.lda(),
               b.get(), p.ldb(), &zero, c.get(), p.m));
  };
  const auto result = [c, count] {
    std::vector<T> values(count);
    check(cudaMemcpy(values.data(), c.get(), count * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  };
  return {enqueue, [] { check(cudaDeviceSynchronize()); }, result};
}

bool runs_on(ad::device const& d) { return d.vendor() == "nvidia"; }

const peer_registration registered("cuBLAS", runs_on, gemm<float, cublasSgemm>,
                                   gemm<double, cublasDgemm>);

}  // namespace
}  // namespace bench
