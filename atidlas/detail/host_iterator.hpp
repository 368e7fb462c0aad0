#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

namespace atidlas::detail {

/// Reads a copy of an array's elements, which it shares with the iterators that are made from it.
template <class T>
class host_iterator {
 public:
  using iterator_category = std::forward_iterator_tag;
  using value_type = T;
  using difference_type = std::ptrdiff_t;
  using reference = typename std::vector<T>::const_reference;

  host_iterator() = default;
  explicit host_iterator(std::vector<T> values)
      : values_(std::make_shared<const std::vector<T>>(std::move(values))) {}
  /// The end, which needs no copy.
  explicit host_iterator(std::size_t size) : place_(size) {}

  reference operator*() const { return (*values_)[place_]; }
  host_iterator& operator++() {
    ++place_;
    return *this;
  }
  host_iterator operator++(int) {
    host_iterator before = *this;
    ++place_;
    return before;
  }
  bool operator==(host_iterator const& other) const { return place_ == other.place_; }

 private:
  std::shared_ptr<const std::vector<T>> values_;
  std::size_t place_ = 0;
};

}  // namespace atidlas::detail
