#pragma once

#include "compat/bodies.hpp"
#include "compat/routines.hpp"

// Every routine's signature. It is in a header so that an entry point's checks can be compiled for
// its own row.

namespace atidlas::compat {
namespace signatures {

inline constexpr parameter order{"order", slot::order, kind::flag, "RC"};
inline constexpr parameter side{"side", slot::side, kind::flag, "LR"};
inline constexpr parameter uplo{"uplo", slot::uplo, kind::flag, "UL"};
inline constexpr parameter diag{"diag", slot::diag, kind::flag, "NU"};
inline constexpr parameter trans{"trans", slot::trans, kind::flag, "NTC"};
inline constexpr parameter trans_a{"trans_a", slot::trans, kind::flag, "NTC"};
inline constexpr parameter trans_b{"trans_b", slot::trans_b, kind::flag, "NTC"};
inline constexpr parameter trans_nt{"trans", slot::trans, kind::flag, "NT"};
inline constexpr parameter trans_nc{"trans", slot::trans, kind::flag, "NC"};

inline constexpr parameter m{"m", slot::m, kind::size};
inline constexpr parameter n{"n", slot::n, kind::size};
inline constexpr parameter k{"k", slot::k, kind::size};
inline constexpr parameter kl{"kl", slot::kl, kind::bandwidth};
inline constexpr parameter ku{"ku", slot::ku, kind::bandwidth};
inline constexpr parameter bands{"k", slot::k, kind::bandwidth};

inline constexpr parameter alpha{"alpha", slot::alpha, kind::scalar};
inline constexpr parameter beta{"beta", slot::beta, kind::scalar};
inline constexpr parameter real_alpha{"alpha", slot::alpha, kind::scalar, "", typed::real};
inline constexpr parameter real_beta{"beta", slot::beta, kind::scalar, "", typed::real};
inline constexpr parameter cosine{"c", slot::cosine, kind::scalar, "", typed::real};
inline constexpr parameter sine{"s", slot::sine, kind::scalar, "", typed::real};

inline constexpr parameter a{"a", slot::a, kind::strided, "A"};
inline constexpr parameter b{"b", slot::b, kind::strided, "B"};
inline constexpr parameter c{"c", slot::c, kind::strided, "C"};
inline constexpr parameter x{"x", slot::x, kind::strided, "X"};
inline constexpr parameter y{"y", slot::y, kind::strided, "Y"};
inline constexpr parameter ap{"ap", slot::a, kind::contiguous, "A"};
inline constexpr parameter scratch{"scratch", slot::scratch, kind::scratch};

inline constexpr parameter product{"result", slot::result, kind::result, "Y"};
inline constexpr parameter wide_product{"result", slot::result, kind::result, "Y", typed::wide};
inline constexpr parameter length{"result", slot::result, kind::result, "Y", typed::real};
inline constexpr parameter total{"result", slot::result, kind::result, "X", typed::real};
inline constexpr parameter place{"result", slot::result, kind::result, "X", typed::index};

inline constexpr parameter rotg_a{"a", slot::x, kind::contiguous, "X"};
inline constexpr parameter rotg_b{"b", slot::y, kind::contiguous, "Y"};
inline constexpr parameter rotg_c{"c", slot::cosine, kind::contiguous, "X", typed::real};
inline constexpr parameter rotg_s{"s", slot::sine, kind::contiguous, "Y"};
inline constexpr parameter d1{"d1", slot::d1, kind::contiguous, "X"};
inline constexpr parameter d2{"d2", slot::d2, kind::contiguous, "Y"};
inline constexpr parameter rotmg_x{"x1", slot::x, kind::contiguous, "X"};
inline constexpr parameter rotmg_y{"y1", slot::y, kind::input, "Y"};
inline constexpr parameter param{"param", slot::param, kind::contiguous, "Y"};

using enum trait;

// clang-format off
inline constexpr auto table = std::to_array<routine>({
  {"?swap",  "sdcz", interchange, {n, x, y}},
  {"?scal",  "sdcz", scal,  {n, alpha, x}},
  {"?#scal", "cz",   scal,  {n, real_alpha, x}},
  {"?copy",  "sdcz", copy,  {n, x, y}},
  {"?axpy",  "sdcz", axpy,  {n, alpha, x, y}},
  {"?dot",   "sd",   dot,   {n, product, x, y, scratch}},
  {"?dotu",  "cz",   dot,   {n, product, x, y, scratch}},
  {"?dotc",  "cz",   dot,   {n, product, x, y, scratch}, conjugates},
  {"d?dot",  "s",    dot,   {n, wide_product, x, y}, not_in_clblas},
  {"sd?dot", "s",    dot,   {n, product, alpha, x, y}, not_in_clblas},
  {"?nrm2",  "sd",   nrm2,  {n, length, x, scratch}},
  {"#?nrm2", "cz",   nrm2,  {n, length, x, scratch}},
  {"?asum",  "sd",   asum,  {n, total, x, scratch}},
  {"#?asum", "cz",   asum,  {n, total, x, scratch}},
  {"i?amax", "sdcz", iamax, {n, place, x, scratch}},
  {"?rot",   "sd",   rot,   {n, x, y, cosine, sine}},
  {"?#rot",  "cz",   rot,   {n, x, y, cosine, sine}},
  {"?rotm",  "sd",   rotm,  {n, x, y, param}},
  {"?rotg",  "sdcz", rotg,  {rotg_a, rotg_b, rotg_c, rotg_s}},
  {"?rotmg", "sd",   rotmg, {d1, d2, rotmg_x, rotmg_y, param}},

  {"?gemv",  "sdcz", gemv,  {order, trans, m, n, alpha, a, x, beta, y}},
  {"?gbmv",  "sdcz", gemv,  {order, trans, m, n, kl, ku, alpha, a, x, beta, y}},
  {"?symv",  "sd",   symv,  {order, uplo, n, alpha, a, x, beta, y}},
  {"?sbmv",  "sd",   symv,  {order, uplo, n, bands, alpha, a, x, beta, y}},
  {"?spmv",  "sd",   symv,  {order, uplo, n, alpha, ap, x, beta, y}},
  {"?hemv",  "cz",   symv,  {order, uplo, n, alpha, a, x, beta, y}, conjugates},
  {"?hbmv",  "cz",   symv,  {order, uplo, n, bands, alpha, a, x, beta, y}, conjugates},
  {"?hpmv",  "cz",   symv,  {order, uplo, n, alpha, ap, x, beta, y}, conjugates},
  {"?trmv",  "sdcz", trmv,  {order, uplo, trans, diag, n, a, x, scratch}},
  {"?tbmv",  "sdcz", trmv,  {order, uplo, trans, diag, n, bands, a, x, scratch}},
  {"?tpmv",  "sdcz", trmv,  {order, uplo, trans, diag, n, ap, x, scratch}},
  {"?trsv",  "sdcz", trsv,  {order, uplo, trans, diag, n, a, x}},
  {"?tbsv",  "sdcz", trsv,  {order, uplo, trans, diag, n, bands, a, x}},
  {"?tpsv",  "sdcz", trsv,  {order, uplo, trans, diag, n, ap, x}},
  {"?ger",   "sd",   ger,   {order, m, n, alpha, x, y, a}},
  {"?geru",  "cz",   ger,   {order, m, n, alpha, x, y, a}},
  {"?gerc",  "cz",   ger,   {order, m, n, alpha, x, y, a}, conjugates},
  {"?syr",   "sd",   syr,   {order, uplo, n, alpha, x, a}},
  {"?spr",   "sd",   syr,   {order, uplo, n, alpha, x, ap}},
  {"?her",   "cz",   syr,   {order, uplo, n, real_alpha, x, a}, conjugates},
  {"?hpr",   "cz",   syr,   {order, uplo, n, real_alpha, x, ap}, conjugates},
  {"?syr2",  "sd",   syr2,  {order, uplo, n, alpha, x, y, a}},
  {"?spr2",  "sd",   syr2,  {order, uplo, n, alpha, x, y, ap}},
  {"?her2",  "cz",   syr2,  {order, uplo, n, alpha, x, y, a}, conjugates},
  {"?hpr2",  "cz",   syr2,  {order, uplo, n, alpha, x, y, ap}, conjugates},

  {"?gemm",  "sdcz", gemm,  {order, trans_a, trans_b, m, n, k, alpha, a, b, beta, c}},
  {"?gemmtr", "sdcz", gemm, {order, uplo, trans_a, trans_b, n, k, alpha, a, b, beta, c},
                            not_in_clblas},
  {"?symm",  "sdcz", symm,  {order, side, uplo, m, n, alpha, a, b, beta, c}},
  {"?hemm",  "cz",   symm,  {order, side, uplo, m, n, alpha, a, b, beta, c}, conjugates},
  {"?trmm",  "sdcz", trmm,  {order, side, uplo, trans, diag, m, n, alpha, a, b}},
  {"?trsm",  "sdcz", trsm,  {order, side, uplo, trans, diag, m, n, alpha, a, b}},
  {"?syrk",  "sd",   syrk,  {order, uplo, trans, n, k, alpha, a, beta, c}},
  {"?syrk",  "cz",   syrk,  {order, uplo, trans_nt, n, k, alpha, a, beta, c}},
  {"?herk",  "cz",   syrk,  {order, uplo, trans_nc, n, k, real_alpha, a, real_beta, c}, conjugates},
  {"?syr2k", "sd",   syr2k, {order, uplo, trans, n, k, alpha, a, b, beta, c}},
  {"?syr2k", "cz",   syr2k, {order, uplo, trans_nt, n, k, alpha, a, b, beta, c}},
  {"?her2k", "cz",   syr2k, {order, uplo, trans_nc, n, k, alpha, a, b, real_beta, c}, conjugates},
});
// clang-format on

}  // namespace signatures

inline constexpr auto const& routines = signatures::table;

}  // namespace atidlas::compat
