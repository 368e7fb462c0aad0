#pragma once

#include <atidlas/detail/host_iterator.hpp>
#include <atidlas/detail/operand.hpp>
#include <atidlas/types.hpp>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <string_view>

// The members that arrays, views and expressions share. Each calls a function of a later header,
// which is found by its argument when the member is used.

namespace atidlas::detail {

/// Fails to compile, and says why `Target` cannot be assigned to.
template <class Target>
constexpr void refuse_target() {
  static_assert(stored<Target>,
                "atidlas: an expression cannot be assigned to; in place of auto, give the variable "
                "an array's type, such as matrix<float>");
  static_assert(!stored<Target>,
                "atidlas: a const array, or a view of one, cannot be assigned to; copy it first");
}

template <class Array>
constexpr bool refuse_truth_value() {
  static_assert(never<Array>,
                "atidlas: an array is not one truth value; use all_of(mask), any_of(mask) or "
                "approx_equal, or maximum(x, y) for std::max");
  return false;
}

/// Those of other libraries, which are here only to name their replacements.
template <class Self>
class foreign_members {
 public:
  Self transpose() const { static_assert(never<Self>, "atidlas: write trans(A) or A.t()"); }
  Self inverse() const { static_assert(never<Self>, "atidlas: write inv(A), or solve(A, b)"); }
  Self array() const {
    static_assert(never<Self>,
                  "atidlas: functions and operators are elementwise already; % multiplies so");
  }
  std::nullptr_t data() const {
    static_assert(never<Self>, "atidlas: the elements are on the device; to_host() copies them");
    return nullptr;
  }
  void push_back(auto /*value*/) const {
    static_assert(never<Self>, "atidlas: fill a std::vector, and then make a vector from that");
  }
};

/// Those of vectors and of matrices. All but `is_empty` and `elem` wait for the device.
template <class Self>
class array_members : public foreign_members<Self> {
 public:
  bool is_empty() const { return self().size() == 0; }
  bool is_finite() const { return all_of(isfinite(self())).get(); }
  bool has_nan() const { return any_of(isnan(self())).get(); }
  bool has_inf() const { return any_of(isinf(self())).get(); }

  auto max() const { return largest_of(self()); }
  auto min() const { return least_of(self()); }
  /// Places are counted down the columns.
  std::int64_t index_max() const { return argmax(self()).get(); }
  std::int64_t index_min() const { return argmin(self()).get(); }

  /// The elements at some places, as a vector.
  template <array_like I>
  auto elem(I const& places) {
    return elements_at(self(), places);
  }
  template <array_like I>
  auto elem(I const& places) const {
    return elements_at(self(), places);
  }

  /// They read a copy on the host, down the columns. Each `begin` makes one.
  template <class Array = Self>
  host_iterator<value_of<Array>> begin() const {
    return host_iterator<value_of<Array>>(vectorise(self()).to_host());
  }
  template <class Array = Self>
  host_iterator<value_of<Array>> end() const {
    return host_iterator<value_of<Array>>(static_cast<std::size_t>(self().size()));
  }

  /// Prints `header` on a line of its own, if there is one, and then the elements.
  void print(std::ostream& out, std::string_view header = {}) const {
    if (!header.empty()) out << header << '\n';
    out << self() << '\n';
  }
  void print(std::string_view header = {}) const { print(std::cout, header); }

 private:
  Self& self() { return static_cast<Self&>(*this); }
  Self const& self() const { return static_cast<Self const&>(*this); }
};

/// Those of vectors. A part of a row is a row.
template <class Self>
class vector_members {
 public:
  /// An integer gives an element, a range a view, and a vector of integers the elements at those.
  template <class... Is>
  decltype(auto) operator()(Is const&... which) {
    return part_of_vector(self(), which...);
  }
  template <class... Is>
  decltype(auto) operator()(Is const&... which) const {
    return part_of_vector(self(), which...);
  }
  template <class I>
  decltype(auto) operator[](I const& which) {
    return (*this)(which);
  }
  template <class I>
  decltype(auto) operator[](I const& which) const {
    return (*this)(which);
  }

  /// Both ends are included.
  decltype(auto) subvec(std::int64_t first, std::int64_t last) {
    return (*this)(range(first, last + 1));
  }
  decltype(auto) subvec(std::int64_t first, std::int64_t last) const {
    return (*this)(range(first, last + 1));
  }
  decltype(auto) rows(std::int64_t first, std::int64_t last) { return subvec(first, last); }
  decltype(auto) rows(std::int64_t first, std::int64_t last) const { return subvec(first, last); }
  decltype(auto) cols(std::int64_t first, std::int64_t last) { return subvec(first, last); }
  decltype(auto) cols(std::int64_t first, std::int64_t last) const { return subvec(first, last); }
  decltype(auto) head(std::int64_t count) { return subvec(0, count - 1); }
  decltype(auto) head(std::int64_t count) const { return subvec(0, count - 1); }
  decltype(auto) tail(std::int64_t count) { return subvec(length() - count, length() - 1); }
  decltype(auto) tail(std::int64_t count) const { return subvec(length() - count, length() - 1); }

  /// `adjoint` and `trans`.
  decltype(auto) t() const { return adjoint(self()); }
  decltype(auto) st() const { return trans(self()); }
  /// A new array with these elements.
  auto eval() const { return new_array_of(self()); }

 private:
  Self& self() { return static_cast<Self&>(*this); }
  Self const& self() const { return static_cast<Self const&>(*this); }
  std::int64_t length() const { return self().size(); }
};

}  // namespace atidlas::detail
