#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "term.hpp"

namespace atidlas::python {

enum class access : std::uint8_t {
  writable,
  read_only,
  scalar,  ///< As NumPy's scalars are: `+=` makes a new one.
};

/// What Python's `Array` is. While one shows a term, that term may still be asked for.
class array {
 public:
  array(selection elements, int rank, access allowed = access::writable)
      : elements_(std::move(elements)), rank_(rank), access_(allowed) {
    ++elements_.source->arrays;
  }
  array(array const& other) : array(other.elements_, other.rank_, other.access_) {}
  array& operator=(array const&) = delete;
  ~array() {
    --elements_.source->arrays;
    elements_.source->note_if_forgotten();
  }

  selection const& elements() const { return elements_; }
  std::shared_ptr<term> const& source() const { return elements_.source; }
  std::shared_ptr<site> const& owner() const { return elements_.source->owner; }
  int rank() const { return rank_; }
  access allowed() const { return access_; }

  std::span<const std::int64_t> extents() const {
    return std::span(elements_.at.extents).last(rank_);
  }
  std::span<const std::int64_t> strides() const {
    return std::span(elements_.at.strides).last(rank_);
  }

 private:
  selection elements_;
  int rank_;
  access access_;
};

/// Throws `std::invalid_argument` for more than `most_axes`.
per_axis padded(std::span<const std::int64_t> numbers, std::int64_t filler);

/// As Python prints a tuple.
std::string describe(std::span<const std::int64_t> extents);

/// Throws `device_error` unless they are the same.
void check_same_site(site const& a, site const& b);

/// Other elements of the term that `whole` shows. Throws `shape_error` if any lies outside it.
array view(array const& whole, std::span<const std::int64_t> extents,
           std::span<const std::int64_t> strides, std::int64_t offset, access allowed);

/// `value` with the extents of `target`. Throws `shape_error` if it cannot be broadcast to them.
selection stretched(array const& value, array const& target);

}  // namespace atidlas::python
