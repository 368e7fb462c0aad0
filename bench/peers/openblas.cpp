#include <cblas.h>

#include <complex>
#include <memory>

#include "peers.hpp"

namespace bench {
namespace {

/// `call(out)` computes the `size` elements of the result.
template <class T, class Call>
runner<T> on_host(std::int64_t size, Call call) {
  const auto out = std::make_shared<std::vector<T>>(size);
  return {timed([=] { call(out->data()); }), [=] { return *out; }};
}

/// CBLAS takes a complex scalar by its address, and a real one by value.
template <class T>
auto scalar(T const& value) {
  if constexpr (is_complex<T>) {
    return &value;
  } else {
    return value;
  }
}

template <class T>
CBLAS_TRANSPOSE op(bool transposed) {
  if (!transposed) return CblasNoTrans;
  return is_complex<T> ? CblasConjTrans : CblasTrans;
}

/// OpenBLAS has no batched product, so a batch is a loop.
template <class Problem, auto Gemm, class T = typename Problem::value_type>
runner<T> gemm(Problem const& p, ad::context const& /*where*/) {
  return on_host<T>(p.result_size(), [&p](T* c) {
    for (std::int64_t i = 0; i < p.count; ++i) {
      Gemm(CblasColMajor, op<T>(p.trans_a), op<T>(p.trans_b), p.m, p.n, p.k, scalar(T{1}),
           &p.a[i * p.m * p.k], p.lda(), &p.b[i * p.k * p.n], p.ldb(), scalar(T{0}),
           c + i * p.m * p.n, p.m);
    }
  });
}

runner<float> gemv(gemv_problem const& p, ad::context const& /*where*/) {
  return on_host<float>(p.m, [&p](float* y) {
    cblas_sgemv(CblasColMajor, op<float>(p.trans_a), p.lda(), p.a_cols(), 1, p.a.data(), p.lda(),
                p.b.data(), 1, 0, y, 1);
  });
}

runner<float> dot(dot_problem const& p, ad::context const& /*where*/) {
  return on_host<float>(1,
                        [&p](float* out) { *out = cblas_sdot(p.k, p.a.data(), 1, p.b.data(), 1); });
}

runner<float> nrm2(nrm2_problem const& p, ad::context const& /*where*/) {
  return on_host<float>(1, [&p](float* out) { *out = cblas_snrm2(p.n, p.x.data(), 1); });
}

const peer_registration registered("OpenBLAS", is_cpu, gemm<gemm_problem<float>, cblas_sgemm>,
                                   gemm<gemm_problem<double>, cblas_dgemm>,
                                   gemm<gemm_problem<std::complex<float>>, cblas_cgemm>,
                                   gemm<gemm_problem<std::complex<double>>, cblas_zgemm>,
                                   gemm<batched_problem, cblas_sgemm>, gemv, dot, nrm2);

}  // namespace
}  // namespace bench
