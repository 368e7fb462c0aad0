#include "support/structured.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <random>

namespace test {
namespace {

constexpr int64_t margin = 64;

template <class T>
T guard(int64_t place) {
  if constexpr (std::is_floating_point_v<T>) {
    using bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    const auto payload = static_cast<bits>(1 + place % (1 << 21));
    return std::bit_cast<T>(std::bit_cast<bits>(std::numeric_limits<T>::infinity()) | payload);
  } else {
    return {guard<typename T::value_type>(place), guard<typename T::value_type>(place)};
  }
}

/// The band and the triangle as memory has them.
form unturned(form f) {
  if (f.turned == turn::none) return f;
  f.upper = !f.upper;
  std::swap(f.below, f.above);
  return f;
}

template <class Storage>
ad::detail::array_handle with_part(form const& f, Storage const& s) {
  if (f.kept == part::unit_triangle) return tree_of(f.upper ? unit_upper(s) : unit_lower(s));
  const auto triangle = f.upper ? upper(s) : lower(s);
  if (f.kept == part::triangle) return tree_of(triangle);
  return tree_of(f.kept == part::symmetric ? symmetric(triangle) : hermitian(triangle));
}

}  // namespace

complex_matrix tabulated(int64_t rows, int64_t cols,
                         std::function<number(int64_t, int64_t)> const& element) {
  std::vector<double> imaginary;
  host_matrix real(rows, cols, [&](int64_t i, int64_t j) {
    const number value = element(i, j);
    imaginary.push_back(value.imag());
    return value.real();
  });
  return {std::move(real),
          {rows, cols, [&](int64_t i, int64_t j) { return imaginary[i + j * rows]; }}};
}

complex_matrix filled(int64_t rows, int64_t cols, double value) {
  return tabulated(rows, cols, [=](int64_t, int64_t) { return value; });
}

number at(complex_matrix const& a, int64_t i, int64_t j) { return {a.re(i, j), a.im(i, j)}; }

complex_matrix transposed(complex_matrix const& a) { return {transposed(a.re), transposed(a.im)}; }

complex_matrix combined(double alpha, complex_matrix const& a, double beta,
                        complex_matrix const& b) {
  return tabulated(a.re.rows(), a.re.cols(),
                   [&](int64_t i, int64_t j) { return alpha * at(a, i, j) + beta * at(b, i, j); });
}

testing::AssertionResult same(complex_matrix const& actual, complex_matrix const& expected) {
  if (auto result = same(actual.re, expected.re); !result) return result;
  return same(actual.im, expected.im) << " in the imaginary part";
}

complex_matrix small_numbers(ad::element_type type, int64_t rows, int64_t cols, unsigned seed) {
  if (ad::detail::is_complex(type)) return small_complex(rows, cols, seed);
  return {small_integers(rows, cols, seed), {rows, cols, [](int64_t, int64_t) { return 0; }}};
}

std::string describe(form const& f) {
  constexpr std::array parts{"whole", "triangle", "unit triangle", "symmetric", "Hermitian"};
  constexpr std::array storages{"full", "packed", "banded"};
  constexpr std::array turns{"", ", transposed", ", adjoint"};
  return fmt::format("{} {}{}, {}", storages.at(static_cast<int>(f.stored)),
                     parts.at(static_cast<int>(f.kept)), turns.at(static_cast<int>(f.turned)),
                     describe(f.how));
}

bool stores(form const& f, int64_t i, int64_t j) {
  if (f.stored == storage::banded && (i - j > f.below || j - i > f.above)) return false;
  if (f.kept == part::whole) return true;
  return i == j ? f.kept != part::unit_triangle : (j > i) == f.upper;
}

complex_matrix seen_as(form const& f, complex_matrix const& values) {
  return tabulated(values.re.rows(), values.re.cols(), [&](int64_t i, int64_t j) -> number {
    if (i == j && f.kept == part::unit_triangle) return 1;
    if (i == j && f.kept == part::hermitian) return values.re(i, i);
    if (stores(f, i, j)) return at(values, i, j);
    if (f.kept == part::symmetric && stores(f, j, i)) return at(values, j, i);
    if (f.kept == part::hermitian && stores(f, j, i)) return std::conj(at(values, j, i));
    return 0;
  });
}

// It is D (I + N) S. Each index has one of three colours, and N links a colour only to lower ones,
// so the inverse of I + N is I - N + N². S, the triangle of ones, fills the gaps that this leaves,
// and has a bidiagonal inverse. A band does without it.
complex_matrix exact_triangle(ad::element_type type, form const& f, int64_t side) {
  constexpr std::array<number, 4> units{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  const bool is_band = f.stored == storage::banded;
  const int64_t band = f.upper ? f.above : f.below;
  std::mt19937 random(side + band);
  const auto unit = [&] { return units.at(random() % (ad::detail::is_complex(type) ? 4 : 2)); };
  std::vector<unsigned> colours(side);
  std::ranges::generate(colours, [&] { return random() % 3; });

  std::vector<number> cells(side * side);
  for (int64_t i = 0; i < side; ++i) {
    const number scale = f.kept == part::unit_triangle ? 1 : unit() * (i % 3 == 1 ? 1.0 : 2.0);
    number sum = cells[i * side + i] = scale;
    for (int64_t j = i - 1; j >= (is_band ? std::max<int64_t>(i - band, 0) : 0); --j) {
      const number link = colours[i] > colours[j] ? scale * unit() : 0;
      sum += link;
      cells[i * side + j] = is_band ? link : sum;
    }
  }
  return tabulated(side, side, [&](int64_t i, int64_t j) {
    return f.upper ? cells[j * side + i] : cells[i * side + j];
  });
}

template <class T>
guarded_operand<T>::guarded_operand(complex_matrix const& values, form const& f,
                                    ad::context const& where)
    : form_(f), size_{values.re.rows(), values.re.cols()}, memory_size_(size_) {
  if (f.turned != turn::none) std::swap(memory_size_.rows, memory_size_.cols);
  // Band storage may have more rows than diagonals.
  if (f.stored == storage::banded) memory_size_.rows = f.below + f.above + 1 + f.how.offset % 2;
  if (f.stored == storage::packed) memory_size_ = {size_.rows * (size_.rows + 1) / 2, 1};

  const bool by_rows = f.how.order == ad::layout::row_major;
  const int64_t lines = std::max<int64_t>(by_rows ? memory_size_.rows : memory_size_.cols, 1);
  const int64_t length = std::max<int64_t>(by_rows ? memory_size_.cols : memory_size_.rows, 1);
  const int64_t pitch = length * f.how.step + f.how.padding;
  const int64_t outer = f.how.reversed ? -pitch : pitch;
  offset_ = margin + f.how.offset + (f.how.reversed ? (lines - 1) * pitch : 0);
  row_stride_ = by_rows ? outer : f.how.step;
  col_stride_ = by_rows ? f.how.step : outer;

  std::vector<T> cells(2 * margin + f.how.offset + lines * pitch);
  for (int64_t place = 0; T & cell : cells) cell = guard<T>(place++);
  for (int64_t j = 0; j < size_.cols; ++j) {
    for (int64_t i = 0; i < size_.rows; ++i) {
      if (!stores(f, i, j)) continue;
      number value = at(values, i, j);
      if (i == j && f.kept == part::hermitian) value.imag(std::numeric_limits<double>::quiet_NaN());
      cells[address(i, j)] = narrowed<T>(f.turned == turn::adjoint ? std::conj(value) : value);
    }
  }
  buffer_ = ad::vector<T>(cells, where);
}

template <class T>
int64_t guarded_operand<T>::address(int64_t i, int64_t j) const {
  const form f = unturned(form_);
  if (f.turned != turn::none) std::swap(i, j);
  if (f.stored == storage::packed) {
    const int64_t column = f.upper ? j * (j + 1) / 2 : j * (2 * size_.rows - j - 1) / 2;
    return offset_ + (column + i) * row_stride_;
  }
  const int64_t row = f.stored == storage::banded ? f.above + i - j : i;
  return offset_ + row * row_stride_ + j * col_stride_;
}

template <class T>
ad::matrix_view<T> guarded_operand<T>::memory() const {
  return ad::wrap<T>(buffer_.context(), buffer_.buffer(), offset_, memory_size_.rows,
                     memory_size_.cols, row_stride_, col_stride_);
}

template <class T>
ad::matrix_view<T> guarded_operand<T>::view() const {
  const form f = unturned(form_);
  const auto structured = [&]() -> ad::detail::array_handle {
    if (f.stored == storage::packed) return with_part(f, packed(memory().col(0), size_.rows));
    if (f.stored == storage::full) {
      if (f.kept == part::whole) return tree_of(memory());
      return with_part(f, memory());
    }
    const int64_t rows = f.turned == turn::none ? size_.rows : size_.cols;
    const auto band = banded(memory(), rows, memory_size_.cols, f.below, f.above);
    if (f.kept == part::whole) return tree_of(band);
    return with_part(f, band);
  };
  ad::matrix_view<T> result(structured());
  if (f.turned == turn::none) return result;
  return f.turned == turn::adjoint ? adjoint(result) : trans(result);
}

template <class T>
complex_matrix guarded_operand<T>::read() const {
  std::vector<T> cells = buffer_.to_host();
  complex_matrix stored = tabulated(size_.rows, size_.cols, [&](int64_t i, int64_t j) -> number {
    if (!stores(form_, i, j)) return 0;
    const int64_t place = address(i, j);
    const number value = std::exchange(cells[place], guard<T>(place));
    return form_.turned == turn::adjoint ? std::conj(value) : value;
  });
  using bytes = std::array<std::byte, sizeof(T)>;
  for (int64_t place = 0; place < std::ssize(cells); ++place) {
    if (std::bit_cast<bytes>(cells[place]) == std::bit_cast<bytes>(guard<T>(place))) continue;
    ADD_FAILURE() << "the guard at " << place - offset_ << " from the first element is now "
                  << cells[place];
    break;
  }
  return stored;
}

template class guarded_operand<float>;
template class guarded_operand<double>;
template class guarded_operand<std::complex<float>>;
template class guarded_operand<std::complex<double>>;

}  // namespace test
