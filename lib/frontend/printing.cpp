#include <algorithm>
#include <atidlas/detail/array_handle.hpp>
#include <ostream>
#include <sstream>
#include <string>
#include <vector>

#include "core/view.hpp"

namespace atidlas::detail {
namespace {

constexpr std::int64_t most_printed_whole = 1000;
constexpr std::int64_t printed_at_each_end = 3;
constexpr std::int64_t gap = -1;

std::vector<std::int64_t> printed_indices(std::int64_t extent, bool abridge) {
  std::vector<std::int64_t> indices;
  for (std::int64_t i = 0; i < extent; ++i) {
    if (abridge && i == printed_at_each_end && extent > 2 * printed_at_each_end) {
      indices.push_back(gap);
      i = extent - printed_at_each_end;
    }
    indices.push_back(i);
  }
  return indices;
}

/// Reads just that element, so printing compiles nothing and a large array stays where it is.
template <class T>
std::string format_element(array_handle const& a, std::int64_t i, std::int64_t j,
                           std::ostream const& like) {
  T value{};
  array_handle(a, element_of(a.elements(), i, j)).download(&value, 1);
  std::ostringstream text;
  text.copyfmt(like);
  text << value;
  return text.str();
}

}  // namespace

void array_handle::print(std::ostream& out, int rank) const {
  if (core::count(size()) == 0) {
    out << "[]";
    return;
  }
  const array_handle shown(*this, rank == 1 ? transposed(view_) : view_);
  const bool abridge = core::count(size()) > most_printed_whole;
  const auto rows = printed_indices(shown.size().rows, abridge);
  const auto cols = printed_indices(shown.size().cols, abridge);
  const auto format =
      view_.type == element_type::f32 ? format_element<float> : format_element<double>;

  std::vector<std::string> cells;
  std::size_t width = 0;
  for (const std::int64_t i : rows) {
    for (const std::int64_t j : cols) {
      cells.push_back(i == gap || j == gap ? "..." : format(shown, i, j, out));
      if (rank == 2) width = std::max(width, cells.back().size());
    }
  }

  std::string text = rank == 2 ? "[[" : "[";
  for (std::size_t index = 0; std::string const& cell : cells) {
    if (index > 0) text += index % cols.size() == 0 ? "],\n [" : ", ";
    text.append(width - std::min(width, cell.size()), ' ') += cell;
    ++index;
  }
  out.width(0);  // It has been applied to each element.
  out << text << (rank == 2 ? "]]" : "]");
}

}  // namespace atidlas::detail
