#include <clblast.h>

#include <atidlas/vector.hpp>

#include "opencl.hpp"
#include "peers.hpp"

namespace bench {
namespace {

constexpr auto by_columns = clblast::Layout::kColMajor;
constexpr auto lower = clblast::Triangle::kLower;
constexpr auto non_unit = clblast::Diagonal::kNonUnit;

template <class T>
ad::vector_view<T> upload(std::vector<T> const& values, ad::context const& where) {
  return ad::vector<T>(values, where);
}

/// `call(out, queue)` enqueues what overwrites `out`.
template <class T, class Call>
void enqueue(Call const& call, ad::vector_view<T> const& out) {
  cl_command_queue queue = out.context().queue();
  check(static_cast<cl_int>(call(out.buffer(), &queue)));  // CLBlast's codes extend OpenCL's.
}

/// For a result of `size` elements.
template <class T, class Call>
runner<T> on_device(std::int64_t size, ad::context const& where, Call call) {
  const ad::vector_view<T> out = ad::vector<T>(size, where);
  return {timed([=] { enqueue(call, out); }, where), [=] { return out.to_host(); }};
}

/// For a result that starts as `b`.
template <class T, class Call>
runner<T> overwriting(std::vector<T> const& b, ad::context const& where, Call call) {
  return in_place<T>(ad::vector<T>(b, where), [=](ad::vector<T>& x) { enqueue<T>(call, x); });
}

clblast::Transpose op(bool transposed) {
  return transposed ? clblast::Transpose::kYes : clblast::Transpose::kNo;
}

clblast::Side side(bool right) { return right ? clblast::Side::kRight : clblast::Side::kLeft; }

template <class T>
runner<T> gemm(gemm_problem<T> const& p, ad::context const& where) {
  const auto call = [&p, a = upload(p.a, where), b = upload(p.b, where)](cl_mem c, auto queue) {
    return clblast::Gemm<T>(by_columns, op(p.trans_a), op(p.trans_b), p.m, p.n, p.k, 1, a.buffer(),
                            0, p.lda(), b.buffer(), 0, p.ldb(), 0, c, 0, p.m, queue);
  };
  return on_device<T>(p.result_size(), where, call);
}

template <class T>
runner<T> symm(symm_problem<T> const& p, ad::context const& where) {
  const auto call = [&p, a = upload(p.a, where), b = upload(p.b, where)](cl_mem c, auto queue) {
    return clblast::Symm<T>(by_columns, side(p.right), lower, p.m, p.n, 1, a.buffer(), 0, p.side,
                            b.buffer(), 0, p.m, 0, c, 0, p.m, queue);
  };
  return on_device<T>(p.result_size(), where, call);
}

template <class T>
runner<T> syrk(syrk_problem<T> const& p, ad::context const& where) {
  return on_device<T>(p.result_size(), where, [&p, a = upload(p.a, where)](cl_mem c, auto queue) {
    return clblast::Syrk<T>(by_columns, lower, op(false), p.n, p.n, 1, a.buffer(), 0, p.n, 0, c, 0,
                            p.n, queue);
  });
}

runner<float> symv(symv_problem const& p, ad::context const& where) {
  const auto call = [&p, a = upload(p.a, where), x = upload(p.b, where)](cl_mem y, auto queue) {
    return clblast::Symv<float>(by_columns, lower, p.m, 1, a.buffer(), 0, p.m, x.buffer(), 0, 1, 0,
                                y, 0, 1, queue);
  };
  return on_device<float>(p.m, where, call);
}

/// trmm and trsm take the same arguments.
template <class Problem, auto Routine, class T = typename Problem::value_type>
runner<T> triangular(Problem const& p, ad::context const& where) {
  return overwriting(p.b, where, [&p, a = upload(p.a, where)](cl_mem x, auto queue) {
    return Routine(by_columns, side(p.right), lower, op(p.transposed), non_unit, p.m, p.n, 1,
                   a.buffer(), 0, p.side, x, 0, p.m, queue, nullptr);
  });
}

runner<float> trsv(trsv_problem const& p, ad::context const& where) {
  return overwriting(p.b, where, [&p, a = upload(p.a, where)](cl_mem x, auto queue) {
    return clblast::Trsv<float>(by_columns, lower, op(p.transposed), non_unit, p.m, a.buffer(), 0,
                                p.m, x, 0, 1, queue);
  });
}

bool runs_on(ad::device const& /*any*/) { return true; }

const peer_registration registered("CLBlast", runs_on, gemm<float>, gemm<double>, symm<float>,
                                   symm<double>, syrk<float>, syrk<double>, symv,
                                   triangular<trmm_problem<float>, clblast::Trmm<float>>,
                                   triangular<trmm_problem<double>, clblast::Trmm<double>>,
                                   triangular<trsm_problem<float>, clblast::Trsm<float>>,
                                   triangular<trsm_problem<double>, clblast::Trsm<double>>, trsv);

}  // namespace
}  // namespace bench
