#include "support/guarded.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace test {
namespace {

constexpr int64_t margin = 64;

}  // namespace

std::string describe(arrangement const& a) {
  return fmt::format("{}, offset {}, step {}, padding {}{}",
                     a.order == ad::layout::row_major ? "row-major" : "column-major", a.offset,
                     a.step, a.padding, a.reversed ? ", reversed" : "");
}

template <class T>
guarded<T>::guarded(host_matrix const& values, arrangement const& how, ad::context const& where)
    : size_{values.rows(), values.cols()} {
  const bool by_rows = how.order == ad::layout::row_major;
  const int64_t lines = std::max<int64_t>(by_rows ? size_.rows : size_.cols, 1);
  const int64_t pitch =
      std::max<int64_t>(by_rows ? size_.cols : size_.rows, 1) * how.step + how.padding;
  const int64_t outer = how.reversed ? -pitch : pitch;
  offset_ = margin + how.offset + (how.reversed ? (lines - 1) * pitch : 0);
  row_stride_ = by_rows ? outer : how.step;
  col_stride_ = by_rows ? how.step : outer;

  std::vector<T> cells(2 * margin + how.offset + lines * pitch, T(NAN));
  for (int64_t j = 0; j < size_.cols; ++j) {
    for (int64_t i = 0; i < size_.rows; ++i) cells[address(i, j)] = static_cast<T>(values(i, j));
  }
  buffer_ = ad::vector<T>(cells, where);
}

template <class T>
ad::matrix_view<T> guarded<T>::view() const {
  return ad::wrap<T>(buffer_.context(), buffer_.buffer(), offset_, size_.rows, size_.cols,
                     row_stride_, col_stride_);
}

template <class T>
testing::AssertionResult guarded<T>::holds(host_matrix const& expected) const {
  std::vector<T> cells = buffer_.to_host();
  const host_matrix actual(size_.rows, size_.cols, [&](int64_t i, int64_t j) {
    return std::exchange(cells[address(i, j)], T(NAN));
  });
  const auto written =
      std::ranges::find_if(cells, [](T cell) { return !std::isnan(static_cast<double>(cell)); });
  if (written != cells.end()) {
    return testing::AssertionFailure() << "the guard at " << written - cells.begin() - offset_
                                       << " from the first element holds " << *written;
  }
  return same(actual, expected);
}

template class guarded<ad::half>;
template class guarded<ad::bfloat16>;
template class guarded<float>;
template class guarded<double>;

}  // namespace test
