#include <clblast.h>

#include <atidlas/vector.hpp>
#include <memory>

#include "opencl.hpp"
#include "peers.hpp"

namespace bench {
namespace {

template <class T>
runner<T> gemm(gemm_problem<T> const& p, ad::context const& where) {
  const auto a = std::make_shared<ad::vector<T>>(p.a, where);
  const auto b = std::make_shared<ad::vector<T>>(p.b, where);
  const auto c = std::make_shared<ad::vector<T>>(p.result_size(), where);
  const auto enqueue = [&p, a, b, c, where] {
    using clblast::Transpose;
    cl_command_queue queue = where.queue();
    const auto status = clblast::Gemm<T>(
        clblast::Layout::kColMajor, p.trans_a ? Transpose::kYes : Transpose::kNo,
        p.trans_b ? Transpose::kYes : Transpose::kNo, p.m, p.n, p.k, 1, a->buffer(), 0, p.lda(),
        b->buffer(), 0, p.ldb(), 0, c->buffer(), 0, p.m, &queue);
    check(static_cast<cl_int>(status));  // CLBlast's codes extend OpenCL's.
  };
  return {timed(enqueue, where), [c] { return c->to_host(); }};
}

bool runs_on(ad::device const& /*any*/) { return true; }

const peer_registration registered("CLBlast", runs_on, gemm<float>, gemm<double>);

}  // namespace
}  // namespace bench
