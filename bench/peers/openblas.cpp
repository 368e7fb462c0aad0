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

/// The same for a call that overwrites `out`, which starts as `b`.
template <class T, class Call>
runner<T> overwriting(std::vector<T> const& b, Call call) {
  const auto out = std::make_shared<std::vector<T>>();
  return restoring<T>({timed([=] { call(out->data()); }), [=] { return *out; }},
                      [out, &b] { *out = b; });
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

CBLAS_SIDE side(bool right) { return right ? CblasRight : CblasLeft; }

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

template <class T, auto Symm>
runner<T> symm(symm_problem<T> const& p, ad::context const& /*where*/) {
  return on_host<T>(p.result_size(), [&p](T* c) {
    Symm(CblasColMajor, side(p.right), CblasLower, p.m, p.n, 1, p.a.data(), p.side, p.b.data(), p.m,
         0, c, p.m);
  });
}

template <class T, auto Syrk>
runner<T> syrk(syrk_problem<T> const& p, ad::context const& /*where*/) {
  return on_host<T>(p.result_size(), [&p](T* c) {
    Syrk(CblasColMajor, CblasLower, CblasNoTrans, p.n, p.n, 1, p.a.data(), p.n, 0, c, p.n);
  });
}

runner<float> symv(symv_problem const& p, ad::context const& /*where*/) {
  return on_host<float>(p.m, [&p](float* y) {
    cblas_ssymv(CblasColMajor, CblasLower, p.m, 1, p.a.data(), p.m, p.b.data(), 1, 0, y, 1);
  });
}

/// trmm and trsm take the same arguments. A batch is a loop here too.
template <class Problem, auto Routine, class T = typename Problem::value_type>
runner<T> triangular(Problem const& p, ad::context const& /*where*/) {
  return overwriting(p.b, [&p](T* x) {
    for (std::int64_t i = 0; i < p.count; ++i) {
      Routine(CblasColMajor, side(p.right), CblasLower, op<T>(p.transposed), CblasNonUnit, p.m, p.n,
              1, &p.a[i * p.side * p.side], p.side, x + i * p.m * p.n, p.m);
    }
  });
}

runner<float> trsv(trsv_problem const& p, ad::context const& /*where*/) {
  return overwriting(p.b, [&p](float* x) {
    cblas_strsv(CblasColMajor, CblasLower, op<float>(p.transposed), CblasNonUnit, p.m, p.a.data(),
                p.m, x, 1);
  });
}

runner<float> tpsv(tpsv_problem const& p, ad::context const& /*where*/) {
  return overwriting(p.b, [&p](float* x) {
    cblas_stpsv(CblasColMajor, CblasLower, CblasNoTrans, CblasNonUnit, p.m, p.packed.data(), x, 1);
  });
}

runner<float> tbsv(tbsv_problem const& p, ad::context const& /*where*/) {
  return overwriting(p.b, [&p](float* x) {
    cblas_stbsv(CblasColMajor, CblasLower, CblasNoTrans, CblasNonUnit, p.m, p.band, p.bands.data(),
                p.band + 1, x, 1);
  });
}

const peer_registration registered(
    "OpenBLAS", is_cpu, gemm<gemm_problem<float>, cblas_sgemm>,
    gemm<gemm_problem<double>, cblas_dgemm>, gemm<gemm_problem<std::complex<float>>, cblas_cgemm>,
    gemm<gemm_problem<std::complex<double>>, cblas_zgemm>, gemm<batched_problem, cblas_sgemm>, gemv,
    dot, nrm2, symm<float, cblas_ssymm>, symm<double, cblas_dsymm>, syrk<float, cblas_ssyrk>,
    syrk<double, cblas_dsyrk>, symv, triangular<trmm_problem<float>, cblas_strmm>,
    triangular<trmm_problem<double>, cblas_dtrmm>, triangular<trsm_problem<float>, cblas_strsm>,
    triangular<trsm_problem<double>, cblas_dtrsm>, triangular<batched_trsm_problem, cblas_strsm>,
    trsv, tpsv, tbsv);

}  // namespace
}  // namespace bench
