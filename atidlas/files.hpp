#pragma once

#include <algorithm>
#include <array>
#include <atidlas/batch.hpp>
#include <atidlas/detail/lines.hpp>
#include <atidlas/scalar.hpp>
#include <atidlas/tensor.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

// Arrays in NumPy's .npy files. Both functions wait, and throw `file_error` with the cause.

namespace atidlas {
namespace detail {

/// What a file holds, with its bytes in the host's order.
struct file_array {
  std::vector<std::int64_t> extents;
  bool is_fortran_order = false;
  std::size_t count = 0;
  std::shared_ptr<void> elements;
};

file_array read_npy(std::string const& path, element_type type, int rank);
void write_npy(std::string const& path, tensor_handle const& elements, int rank);

template <class T, int Rank>
tensor<T, Rank> tensor_from(file_array const& file, host_data<T> const& data,
                            context const& where) {
  std::array<std::int64_t, Rank> extents{};
  std::ranges::copy(file.extents, extents.begin());
  if (!file.is_fortran_order) return tensor<T, Rank>(extents, data, where);
  std::ranges::reverse(extents);
  std::array<int, Rank> backwards{};
  for (int number = 0; number < Rank; ++number) backwards[number] = Rank - 1 - number;
  return permute(tensor<T, Rank>(extents, data, where), backwards);
}

}  // namespace detail

/// Writes an array, a view or an expression. If that fails, a file of that name stays as it was.
template <detail::array_like E>
void save(std::string const& path, E const& e) {
  if constexpr (detail::rank_of<E> == 0) {
    detail::write_npy(path, detail::elements_of(scalar<decltype(e.get())>(e)), 0);
  } else {
    detail::write_npy(path, detail::elements_of(e), detail::rank_of<E>);
  }
}

/// Reads a file whose type of elements and number of axes are those of `Array`. A matrix gets the
/// file's layout.
template <detail::array_like Array>
Array load(std::string const& path, context const& where = default_context()) {
  using value = detail::value_of<Array>;
  constexpr int rank = Array::rank;
  const detail::file_array file = detail::read_npy(path, detail::type_of<value>, rank);
  const detail::host_data<value> data(static_cast<value const*>(file.elements.get()), file.count);
  if constexpr (rank == 0) {
    Array result(where);
    result.copy_from(data);
    return result;
  } else if constexpr (detail::needs_tensor<Array>) {
    return Array(detail::tensor_from<value, rank>(file, data, where));
  } else if constexpr (rank == 1) {
    return Array(data, where);
  } else {
    return Array(file.extents[0], file.extents[1], data,
                 file.is_fortran_order ? layout::column_major : layout::row_major, where);
  }
}

template <class Other = void>
  requires(!detail::array_like<Other>)
matrix<double> load(std::string const& /*path*/) {
  static_assert(detail::never<Other>,
                "atidlas: load takes the type of an array, as in load<matrix<double>>(path)");
  return {};
}

}  // namespace atidlas
