#include <clblast.h>

#include <algorithm>
#include <array>
#include <atidlas/vector.hpp>
#include <tuple>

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
runner<T> on_device(std::int64_t size, ad::context const& where, Call const& call) {
  const ad::vector_view<T> out = ad::vector<T>(size, where);
  return {timed([=] { enqueue(call, out); }, where), [=] { return out.to_host(); }};
}

/// For a result that starts as `b`.
template <class T, class Call>
runner<T> overwriting(std::vector<T> const& b, ad::context const& where, Call const& call) {
  return in_place<T>(ad::vector<T>(b, where), [=](ad::vector<T>& x) { enqueue<T>(call, x); });
}

/// To transpose is also to conjugate.
clblast::Transpose op(bool transposed) {
  return transposed ? clblast::Transpose::kConjugate : clblast::Transpose::kNo;
}

clblast::Side side(bool right) { return right ? clblast::Side::kRight : clblast::Side::kLeft; }

/// What CLBlast 1.6.3's tuner found for its gemm kernel on a selection of NVIDIA's cards. It ships
/// none for an H100, where its defaults are far slower than the best of these.
constexpr std::array parameter_names{"GEMMK", "KREG",  "KWG",   "KWI", "MDIMA", "MDIMC",
                                     "MWG",   "NDIMB", "NDIMC", "NWG", "SA",    "SB",
                                     "STRM",  "STRN",  "VWM",   "VWN"};
constexpr auto parameter_sets = std::to_array<std::array<std::size_t, parameter_names.size()>>({
    {0, 1, 32, 2, 16, 16, 64, 8, 8, 64, 1, 1, 0, 0, 4, 4},
    {0, 1, 32, 2, 16, 16, 128, 32, 8, 128, 1, 1, 1, 1, 4, 4},
    {0, 1, 16, 2, 32, 16, 64, 16, 8, 128, 1, 1, 0, 1, 2, 8},
    {0, 1, 32, 2, 16, 8, 64, 8, 8, 64, 1, 1, 1, 1, 4, 8},
    {0, 1, 32, 2, 32, 32, 128, 8, 8, 64, 0, 1, 1, 1, 4, 4},
    {0, 1, 32, 2, 32, 32, 64, 8, 8, 32, 1, 1, 0, 0, 2, 2},
    {0, 1, 16, 2, 16, 16, 64, 32, 8, 64, 0, 1, 1, 1, 4, 1},
    {1, 8, 1, 1, 8, 8, 64, 8, 8, 64, 0, 0, 0, 0, 4, 8},
});

/// Leaves in force whichever is fastest on a large product: one of those, or CLBlast's own choice.
template <class T>
bool choose_parameters(ad::context const& where) {
  constexpr std::size_t side = 4096;
  // The enumerators are 32, 64, 3232 and 6464.
  constexpr auto type =
      static_cast<clblast::Precision>(8 * sizeof(real_of<T>) * (is_complex<T> ? 101 : 1));
  const auto call = [a = upload(repeating_values<T>(side * side, 8191), where)](cl_mem c,
                                                                                auto queue) {
    return clblast::Gemm<T>(by_columns, op(false), op(false), side, side, side, 1, a.buffer(), 0,
                            side, a.buffer(), 0, side, 0, c, 0, side, queue);
  };
  const timer time = on_device<T>(side * side, where, call).time;
  const auto seconds = [&] { return std::min(time(1), time(1)); };
  double least = seconds();
  auto* const device = where.device().handle();
  std::unordered_map<std::string, std::size_t> best;
  check(static_cast<cl_int>(clblast::RetrieveParameters(device, "Xgemm", type, best)));
  for (auto const& values : parameter_sets) {
    auto candidate = best;
    for (std::size_t i = 0; i < values.size(); ++i) candidate[parameter_names.at(i)] = values.at(i);
    try {
      check(static_cast<cl_int>(clblast::OverrideParameters(device, "Xgemm", type, candidate)));
      if (const double took = seconds(); took < least)
        std::tie(least, best) = std::tie(took, candidate);
    } catch (std::exception const&) {  // NOLINT(bugprone-empty-catch): too large for this type.
    }
  }
  check(static_cast<cl_int>(clblast::OverrideParameters(device, "Xgemm", type, best)));
  return true;
}

/// The same as `upload`, for a routine that runs on the gemm kernel.
template <class T>
ad::vector_view<T> upload_factor(std::vector<T> const& values, ad::context const& where) {
  [[maybe_unused]] static const bool is_tuned =
      is_nvidia(where.device()) && choose_parameters<T>(where);
  return upload(values, where);
}

template <class T>
runner<T> gemm(gemm_problem<T> const& p, ad::context const& where) {
  const auto call = [&p, a = upload_factor(p.a, where), b = upload(p.b, where)](cl_mem c,
                                                                                auto queue) {
    return clblast::Gemm<T>(by_columns, op(p.trans_a), op(p.trans_b), p.m, p.n, p.k, 1, a.buffer(),
                            0, p.lda(), b.buffer(), 0, p.ldb(), 0, c, 0, p.m, queue);
  };
  return on_device<T>(p.result_size(), where, call);
}

runner<float> batched(batched_problem const& p, ad::context const& where) {
  const auto call = [&p, a = upload(p.a, where), b = upload(p.b, where)](cl_mem c, auto queue) {
    const std::size_t stride = p.result_size() / p.count;
    return clblast::GemmStridedBatched<float>(by_columns, op(false), op(false), p.m, p.n, p.k, 1,
                                              a.buffer(), 0, p.m, stride, b.buffer(), 0, p.k,
                                              stride, 0, c, 0, p.m, stride, p.count, queue);
  };
  return on_device<float>(p.result_size(), where, call);
}

runner<float> gemv(gemv_problem const& p, ad::context const& where) {
  const auto call = [&p, a = upload(p.a, where), x = upload(p.b, where)](cl_mem y, auto queue) {
    return clblast::Gemv<float>(by_columns, op(p.trans_a), p.lda(), p.a_cols(), 1, a.buffer(), 0,
                                p.lda(), x.buffer(), 0, 1, 0, y, 0, 1, queue);
  };
  return on_device<float>(p.m, where, call);
}

runner<float> dot(dot_problem const& p, ad::context const& where) {
  const auto call = [&p, x = upload(p.a, where), y = upload(p.b, where)](cl_mem out, auto queue) {
    return clblast::Dot<float>(p.k, out, 0, x.buffer(), 0, 1, y.buffer(), 0, 1, queue);
  };
  return on_device<float>(1, where, call);
}

runner<float> nrm2(nrm2_problem const& p, ad::context const& where) {
  return on_device<float>(1, where, [&p, x = upload(p.x, where)](cl_mem out, auto queue) {
    return clblast::Nrm2<float>(p.n, out, 0, x.buffer(), 0, 1, queue);
  });
}

template <class T>
runner<T> symm(symm_problem<T> const& p, ad::context const& where) {
  const auto call = [&p, a = upload_factor(p.a, where), b = upload(p.b, where)](cl_mem c,
                                                                                auto queue) {
    return clblast::Symm<T>(by_columns, side(p.right), lower, p.m, p.n, 1, a.buffer(), 0, p.side,
                            b.buffer(), 0, p.m, 0, c, 0, p.m, queue);
  };
  return on_device<T>(p.result_size(), where, call);
}

template <class T>
runner<T> syrk(syrk_problem<T> const& p, ad::context const& where) {
  return on_device<T>(p.result_size(), where,
                      [&p, a = upload_factor(p.a, where)](cl_mem c, auto queue) {
                        return clblast::Syrk<T>(by_columns, lower, op(false), p.n, p.n, 1,
                                                a.buffer(), 0, p.n, 0, c, 0, p.n, queue);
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
  return overwriting(p.b, where, [&p, a = upload_factor(p.a, where)](cl_mem x, auto queue) {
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

const peer_registration registered("CLBlast", runs_on, gemm<float>, gemm<double>,
                                   gemm<std::complex<float>>, gemm<std::complex<double>>, batched,
                                   gemv, dot, nrm2, symm<float>, symm<double>, syrk<float>,
                                   syrk<double>, symv,
                                   triangular<trmm_problem<float>, clblast::Trmm<float>>,
                                   triangular<trmm_problem<double>, clblast::Trmm<double>>,
                                   triangular<trsm_problem<float>, clblast::Trsm<float>>,
                                   triangular<trsm_problem<double>, clblast::Trsm<double>>, trsv);

}  // namespace
}  // namespace bench
