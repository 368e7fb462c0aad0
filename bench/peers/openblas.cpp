#include <cblas.h>

#include <memory>

#include "peers.hpp"

namespace bench {
namespace {

template <class T, auto Gemm>
gemm_runner<T> gemm(gemm_problem<T> const& p, ad::context const& /*where*/) {
  const auto c = std::make_shared<std::vector<T>>(std::int64_t{p.m} * p.n);
  return {[&p, c] {
            Gemm(CblasColMajor, p.trans_a ? CblasTrans : CblasNoTrans,
                 p.trans_b ? CblasTrans : CblasNoTrans, p.m, p.n, p.k, 1, p.a.data(), p.lda(),
                 p.b.data(), p.ldb(), 0, c->data(), p.m);
          },
          [] {}, [c] { return *c; }};
}

bool runs_on(ad::device const& d) { return d.kind() == ad::device_kind::cpu; }

const peer_registration registered("OpenBLAS", runs_on, gemm<float, cblas_sgemm>,
                                   gemm<double, cblas_dgemm>);

}  // namespace
}  // namespace bench
