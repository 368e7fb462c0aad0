#include "compat/stand_in.hpp"

#include <complex>
#include <cstdlib>
#include <utility>
#include <vector>

#include "compat/fortran_call.hpp"
#include "compat/host_blas.hpp"
#include "core/element_types.hpp"

namespace atidlas::compat {
namespace {

constexpr std::size_t gemm_row =
    std::ranges::find(routines, "?gemm", &routine::pattern) - routines.begin();

bool host_has(std::size_t row, element_type type) {
  return host_blas::find(language::fortran, {row, type}) != nullptr;
}

/// The part of a gemmtr that is on the diagonal from `first`: two triangles, and a gemm between.
void multiply_triangle(fortran_call const& whole, std::int64_t first,  // NOLINT(misc-no-recursion)
                       std::int64_t side) {
  const auto multiply = [&](std::int64_t i, std::int64_t j, std::int64_t m, std::int64_t n) {
    fortran_call block = whole;
    const auto move = [&](slot s, bool is_plain, std::int64_t row, std::int64_t col) {
      if (!is_plain) std::swap(row, col);
      block[s].address = static_cast<std::byte*>(block[s].address) +
                         (row + col * block[s].number) * core::info(block.type()).bytes;
    };
    move(slot::a, block[slot::trans].number == 'N', i, 0);
    move(slot::b, block[slot::trans_b].number == 'N', 0, j);
    move(slot::c, /*is_plain=*/true, i, j);
    block[slot::m].number = m;
    block[slot::n].number = n;
    block.make_as(gemm_row);
  };
  if (side <= 1) return multiply(first, first, side, side);
  const std::int64_t half = side / 2;
  multiply_triangle(whole, first, half);
  multiply_triangle(whole, first + half, side - half);
  if (whole[slot::uplo].number == 'L') return multiply(first + half, first, side - half, half);
  multiply(first, first + half, half, side - half);
}

/// Row-major matrices are column-major ones of the transposed equation. Returns whether that has
/// the conjugate of a matrix, for which BLAS has no flag.
bool transpose(fortran_call& c) {
  routine const& r = c.called();
  const auto flip = [&](slot s, int one, int other) {
    c[s].number = c[s].number == one ? other : one;
  };
  flip(slot::uplo, 'U', 'L');
  flip(slot::side, 'L', 'R');
  if (r.takes(slot::m)) std::swap(c[slot::m], c[slot::n]);
  std::swap(c[slot::kl], c[slot::ku]);
  if (r.body == ger) std::swap(c[slot::x], c[slot::y]);
  if (r.takes(slot::side)) return false;
  if (r.takes(slot::trans_b)) {
    std::swap(c[slot::a], c[slot::b]);
    std::swap(c[slot::trans], c[slot::trans_b]);
    return false;
  }
  const bool is_hermitian = r.has == trait::conjugates;
  const bool was_adjoint = c[slot::trans].number == 'C' && core::is_complex(c.type());
  flip(slot::trans, 'N', is_hermitian ? 'C' : 'T');
  return is_hermitian || was_adjoint;
}

/// Calls `visit` with each element of the vector x or y, in the order of their addresses.
template <class Complex, class Visit>
void for_each_element(fortran_call const& c, slot s, Visit visit) {
  const bool has_m = c.called().takes(slot::m) && (s == slot::x) == (c.called().body == ger);
  for (std::int64_t i = 0; i < c[has_m ? slot::m : slot::n].number; ++i)
    visit(static_cast<Complex*>(c[s].address)[i * std::abs(c[s].number)]);
}

/// Makes the call with the conjugates of its scalars and vectors, and conjugates a vector that it
/// writes.
template <class Complex>
void make_conjugated(fortran_call c) {
  routine const& r = c.called();
  if (c[slot::n].number == 0 || (r.takes(slot::m) && c[slot::m].number == 0)) return;
  const bool reads_factors =
      !r.takes(slot::alpha) ||
      scalar_at(c[slot::alpha].address, r.described(slot::alpha).type_in(c.type())) != 0.0;

  // In gerc the conjugation only moves from one vector to the other, so alpha stays.
  Complex alpha;
  Complex beta;
  for (auto const& [s, conjugate] : {std::pair{slot::alpha, &alpha}, {slot::beta, &beta}}) {
    if (!r.takes(s) || r.body == ger || r.described(s).as == typed::real) continue;
    *conjugate = std::conj(*static_cast<Complex const*>(c[s].address));
    c[s].address = conjugate;
  }

  // What is only read may be in memory that cannot be written, or that other threads read.
  const slot written = r.takes(slot::beta) ? slot::y : r.takes(slot::alpha) ? slot::a : slot::x;
  std::array<std::vector<Complex>, 2> copies;
  for (const slot s : {slot::x, slot::y}) {
    if (!r.takes(s) || s == written || !reads_factors) continue;
    std::vector<Complex>& copy = copies[s == slot::x ? 0 : 1];
    for_each_element<Complex>(c, s, [&](Complex const& z) { copy.push_back(std::conj(z)); });
    c[s] = {c[s].number > 0 ? 1 : -1, copy.data()};
  }
  if (written == slot::a || !r.takes(written)) return c.make();
  const auto conjugate = [](Complex& z) { z = std::conj(z); };
  for_each_element<Complex>(c, written, conjugate);
  c.make();
  for_each_element<Complex>(c, written, conjugate);
}

}  // namespace

bool has_stand_in(entry const& which) {
  return host_has(which.row, which.type) ||
         (routines[which.row].body == gemm && host_has(gemm_row, which.type));
}

void stand_in(entry const& which, std::span<const argument> values) {
  fortran_call c(which, values);
  if (c[slot::order].number == 'R' && transpose(c)) {
    return which.type == element_type::c64 ? make_conjugated<std::complex<float>>(c)
                                           : make_conjugated<std::complex<double>>(c);
  }
  if (host_has(which.row, which.type)) return c.make();
  multiply_triangle(c, 0, c[slot::n].number);
}

}  // namespace atidlas::compat
