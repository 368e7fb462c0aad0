#include <cublas_v2.h>

#include <bit>
#include <complex>

#include "cuda.hpp"
#include "peers.hpp"

namespace bench {
namespace {

using cuda::array;
using floats = array<float>;

template <class T>
constexpr T one = 1;
template <class T>
constexpr T zero = 0;
constexpr auto lower = CUBLAS_FILL_MODE_LOWER;
constexpr auto non_unit = CUBLAS_DIAG_NON_UNIT;

/// `call(handle, out)` enqueues what computes the result. `scalars` says where its scalars are, be
/// they factors or results.
template <class T, class Native, class Call>
runner<T> on_device(array<T, Native> const& out, Call const& call,
                    cublasPointerMode_t scalars = CUBLAS_POINTER_MODE_HOST) {
  const auto handle = cuda::created(cublasCreate, cublasDestroy);
  cuda::check(cublasSetPointerMode(handle.get(), scalars));
  // Otherwise the parts of a long sum of 16-bit products may be added up in 16 bits.
  cuda::check(cublasSetMathMode(handle.get(), CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
  return {timed([=] { cuda::check(call(handle.get(), out.get())); }, cuda::finish),
          [=] { return out.to_host(); }};
}

/// The same for a call that overwrites `x`, which starts as `b`.
template <class T, class Call>
runner<T> overwriting(array<T> const& x, std::vector<T> const& b, Call const& call) {
  return restoring(on_device(x, call), [x, fresh = array<T>(b)] {
    x.copy_from(fresh);
    cuda::finish();
  });
}

template <class T, class Call>
runner<T> overwriting(std::vector<T> const& b, Call const& call) {
  return overwriting(array<T>(b.size()), b, call);
}

template <class T>
cublasOperation_t op(bool transposed) {
  if (!transposed) return CUBLAS_OP_N;
  return is_complex<T> ? CUBLAS_OP_C : CUBLAS_OP_T;
}

cublasSideMode_t side(bool right) { return right ? CUBLAS_SIDE_RIGHT : CUBLAS_SIDE_LEFT; }

template <class T, class Native, auto Gemm>
runner<T> gemm(gemm_problem<T> const& p, ad::context const& /*where*/) {
  using operand = array<T, Native>;
  const auto call = [&p, a = operand(p.a), b = operand(p.b)](auto handle, Native* c) {
    const auto alpha = std::bit_cast<Native>(T{1});
    const Native beta{};
    return Gemm(handle, op<T>(p.trans_a), op<T>(p.trans_b), p.m, p.n, p.k, &alpha, a.get(), p.lda(),
                b.get(), p.ldb(), &beta, c, p.m);
  };
  return on_device(operand(p.result_size()), call);
}

/// With sums in float, which is then the type of the scalars too.
template <class T, cudaDataType Stored, cublasComputeType_t Compute = CUBLAS_COMPUTE_32F>
runner<T> mixed_gemm(gemm_problem<T> const& p, ad::context const& /*where*/) {
  const auto call = [&p, a = array<T>(p.a), b = array<T>(p.b)](auto handle, T* c) {
    return cublasGemmEx(handle, op<T>(p.trans_a), op<T>(p.trans_b), p.m, p.n, p.k, &one<float>,
                        a.get(), Stored, p.lda(), b.get(), Stored, p.ldb(), &zero<float>, c, Stored,
                        p.m, Compute, CUBLAS_GEMM_DEFAULT);
  };
  return on_device(array<T>(p.result_size()), call);
}

runner<float> float_gemm(gemm_problem<float> const& p, ad::context const& where) {
  return p.precision == ad::precision::tf32
             ? mixed_gemm<float, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32>(p, where)
             : gemm<float, float, cublasSgemm>(p, where);
}

runner<float> batched(batched_problem const& p, ad::context const& /*where*/) {
  const auto call = [&p, a = floats(p.a), b = floats(p.b)](auto handle, float* c) {
    const std::int64_t stride = p.result_size() / p.count;
    return cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, p.m, p.n, p.k, &one<float>,
                                     a.get(), p.lda(), stride, b.get(), p.ldb(), stride,
                                     &zero<float>, c, p.m, stride, p.count);
  };
  return on_device(floats(p.result_size()), call);
}

runner<float> gemv(gemv_problem const& p, ad::context const& /*where*/) {
  const auto call = [&p, a = floats(p.a), x = floats(p.b)](auto handle, float* y) {
    return cublasSgemv(handle, op<float>(p.trans_a), p.lda(), p.a_cols(), &one<float>, a.get(),
                       p.lda(), x.get(), 1, &zero<float>, y, 1);
  };
  return on_device(floats(p.m), call);
}

runner<float> dot(dot_problem const& p, ad::context const& /*where*/) {
  const auto call = [&p, x = floats(p.a), y = floats(p.b)](auto handle, float* out) {
    return cublasSdot(handle, p.k, x.get(), 1, y.get(), 1, out);
  };
  return on_device(floats(1), call, CUBLAS_POINTER_MODE_DEVICE);
}

runner<float> nrm2(nrm2_problem const& p, ad::context const& /*where*/) {
  const auto call = [&p, x = floats(p.x)](auto handle, float* out) {
    return cublasSnrm2(handle, p.n, x.get(), 1, out);
  };
  return on_device(floats(1), call, CUBLAS_POINTER_MODE_DEVICE);
}

runner<float> symm(symm_problem<float> const& p, ad::context const& /*where*/) {
  const auto call = [&p, a = floats(p.a), b = floats(p.b)](auto handle, float* c) {
    return cublasSsymm(handle, side(p.right), lower, p.m, p.n, &one<float>, a.get(), p.side,
                       b.get(), p.m, &zero<float>, c, p.m);
  };
  return on_device(floats(p.result_size()), call);
}

runner<float> trmm(trmm_problem<float> const& p, ad::context const& /*where*/) {
  const auto call = [&p, a = floats(p.a), b = floats(p.b)](auto handle, float* c) {
    return cublasStrmm(handle, side(p.right), lower, op<float>(p.transposed), non_unit, p.m, p.n,
                       &one<float>, a.get(), p.side, b.get(), p.m, c, p.m);
  };
  return on_device(floats(p.result_size()), call);
}

runner<float> syrk(syrk_problem<float> const& p, ad::context const& /*where*/) {
  return on_device(floats(p.result_size()), [&p, a = floats(p.a)](auto handle, float* c) {
    return cublasSsyrk(handle, lower, CUBLAS_OP_N, p.n, p.n, &one<float>, a.get(), p.n,
                       &zero<float>, c, p.n);
  });
}

runner<float> symv(symv_problem const& p, ad::context const& /*where*/) {
  return on_device(floats(p.m), [&p, a = floats(p.a), x = floats(p.b)](auto handle, float* y) {
    return cublasSsymv(handle, lower, p.m, &one<float>, a.get(), p.m, x.get(), 1, &zero<float>, y,
                       1);
  });
}

template <class T, auto Trsm>
runner<T> trsm(trsm_problem<T> const& p, ad::context const& /*where*/) {
  return overwriting(p.b, [&p, a = array<T>(p.a)](auto handle, T* x) {
    return Trsm(handle, side(p.right), lower, op<T>(p.transposed), non_unit, p.m, p.n, &one<T>,
                a.get(), p.side, x, p.m);
  });
}

/// The address of each matrix of a batch.
array<float*> members(floats const& batch, int count, std::int64_t rows, std::int64_t cols) {
  std::vector<float*> addresses(count);
  for (int i = 0; i < count; ++i) addresses[i] = batch.get() + i * rows * cols;
  return array<float*>(addresses);
}

runner<float> batched_trsm(batched_trsm_problem const& p, ad::context const& /*where*/) {
  const floats a(p.a);
  const floats x(p.b.size());
  const auto call = [&p, kept_alive = a, each_a = members(a, p.count, p.m, p.m),
                     each_x = members(x, p.count, p.m, p.n)](auto handle, float* /*x*/) {
    return cublasStrsmBatched(handle, CUBLAS_SIDE_LEFT, lower, CUBLAS_OP_N, non_unit, p.m, p.n,
                              &one<float>, each_a.get(), p.m, each_x.get(), p.m, p.count);
  };
  return overwriting(x, p.b, call);
}

runner<float> trsv(trsv_problem const& p, ad::context const& /*where*/) {
  return overwriting(p.b, [&p, a = floats(p.a)](auto handle, float* x) {
    return cublasStrsv(handle, lower, op<float>(p.transposed), non_unit, p.m, a.get(), p.m, x, 1);
  });
}

runner<float> tpsv(tpsv_problem const& p, ad::context const& /*where*/) {
  return overwriting(p.b, [&p, a = floats(p.packed)](auto handle, float* x) {
    return cublasStpsv(handle, lower, CUBLAS_OP_N, non_unit, p.m, a.get(), x, 1);
  });
}

runner<float> tbsv(tbsv_problem const& p, ad::context const& /*where*/) {
  return overwriting(p.b, [&p, a = floats(p.bands)](auto handle, float* x) {
    return cublasStbsv(handle, lower, CUBLAS_OP_N, non_unit, p.m, p.band, a.get(), p.band + 1, x,
                       1);
  });
}

const peer_registration registered("cuBLAS", is_nvidia, float_gemm,
                                   mixed_gemm<ad::half, CUDA_R_16F>,
                                   mixed_gemm<ad::bfloat16, CUDA_R_16BF>,
                                   gemm<double, double, cublasDgemm>,
                                   gemm<std::complex<float>, cuComplex, cublasCgemm>,
                                   gemm<std::complex<double>, cuDoubleComplex, cublasZgemm>,
                                   batched, gemv, dot, nrm2, symm, trmm, syrk, symv,
                                   trsm<float, cublasStrsm>, trsm<double, cublasDtrsm>,
                                   batched_trsm, trsv, tpsv, tbsv);

}  // namespace
}  // namespace bench
