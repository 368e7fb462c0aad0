#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atidlas/detail/promotion.hpp>
#include <atidlas/detail/tensor_handle.hpp>
#include <ostream>
#include <sstream>
#include <string>
#include <vector>

#include "core/structure.hpp"
#include "core/view.hpp"
#include "core/window.hpp"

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

/// Reads just that element, so a large array stays where it is, and a plain one needs no kernel.
template <class T>
std::string format_element(array_handle const& a, std::int64_t i, std::int64_t j,
                           std::ostream const& like) {
  T value{};
  array_handle(a, element_of(a.elements(), i, j)).download(&value, 1);
  std::ostringstream text;
  text.copyfmt(like);
  if constexpr (std::is_same_v<T, std::uint8_t> || std::is_same_v<T, std::int8_t>) {
    text << int{value};
  } else {
    text << value;
  }
  return text.str();
}

template <class... Ts>
constexpr auto formatters(std::tuple<Ts...> const* /*types*/) {
  return std::array{format_element<Ts>...};
}

/// A scalar bare, a vector in brackets, and a matrix in two. `indent` follows each line's end.
std::string format_matrix(array_handle const& a, int rank, bool abridge, std::string_view indent,
                          std::ostream const& like) {
  const auto format =
      formatters(static_cast<element_types*>(nullptr)).at(place_of(a.elements().type));
  if (rank == 0) return format(a, 0, 0, like);
  const array_handle shown(a, rank == 1 ? transposed(a.elements()) : a.elements());
  const auto rows = printed_indices(shown.size().rows, abridge);
  const auto cols = printed_indices(shown.size().cols, abridge);

  std::vector<std::string> cells;
  std::size_t width = 0;
  for (const std::int64_t i : rows) {
    for (const std::int64_t j : cols) {
      cells.push_back(i == gap || j == gap ? "..." : format(shown, i, j, like));
      if (rank == 2) width = std::max(width, cells.back().size());
    }
  }

  std::string text = rank == 2 ? "[[" : "[";
  for (std::size_t index = 0; std::string const& cell : cells) {
    if (index > 0) text += index % cols.size() == 0 ? fmt::format("],\n{} [", indent) : ", ";
    text.append(width - std::min(width, cell.size()), ' ') += cell;
    ++index;
  }
  return text + (rank == 2 ? "]]" : "]");
}

/// `rank` counts the last axes of `at`, a window on the storage of `a`.
// NOLINTNEXTLINE(misc-no-recursion): once for each axis.
std::string format_axes(array_handle const& a, window const& at, int rank, bool abridge,
                        std::string const& indent, std::ostream const& like) {
  if (rank <= 2) {
    // What has a structure is one matrix.
    const bool is_plain = core::is_plain(a.elements());
    return format_matrix(is_plain ? array_handle(a, core::view_of(at, a.elements())) : a, rank,
                         abridge, indent, like);
  }
  const int axis = most_axes - rank;
  window part = at;
  part.extents[axis] = 1;
  part.strides[axis] = 0;
  std::vector<std::string> parts;
  for (const std::int64_t index : printed_indices(at.extents[axis], abridge)) {
    part.offset = at.offset + index * at.strides[axis];
    parts.push_back(index == gap ? "..."
                                 : format_axes(a, part, rank - 1, abridge, indent + ' ', like));
  }
  return fmt::format("[{}]",
                     fmt::join(parts, fmt::format(",{}{} ", std::string(rank - 1, '\n'), indent)));
}

void print_window(std::ostream& out, array_handle const& a, window const& at, int rank) {
  const std::string text =
      at.count() == 0 ? "[]" : format_axes(a, at, rank, at.count() > most_printed_whole, "", out);
  out.width(0);  // It has been applied to each element.
  out << text;
}

}  // namespace

void array_handle::print(std::ostream& out, int rank) const {
  print_window(out, *this, core::window_of(elements()), rank);
}

void tensor_handle::print(std::ostream& out, int rank) const {
  print_window(out, memory, axes, rank);
}

}  // namespace atidlas::detail
