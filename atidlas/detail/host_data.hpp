#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace atidlas::detail {

/// A `std::vector<bool>` packs its bits, so its elements are copied to where a span can see them.
class unpacked_bools {
 public:
  explicit unpacked_bools(std::size_t size)
      : values_(std::make_unique<bool[]>(size)), size_(size) {}  // NOLINT(*-avoid-c-arrays)
  explicit unpacked_bools(std::vector<bool> const& packed) : unpacked_bools(packed.size()) {
    for (std::size_t i = 0; i < size_; ++i) values_[i] = packed[i];
  }

  bool* begin() const { return values_.get(); }
  bool* end() const { return begin() + size_; }

 private:
  std::unique_ptr<bool[]> values_;  // NOLINT(*-avoid-c-arrays)
  std::size_t size_;
};

/// The parameter type of host data to upload: whatever converts to a span, or a vector of bools.
template <class T>
class host_data {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  host_data() = default;
  template <class Range>
    requires(!requires { Range::rank; }) && std::is_convertible_v<Range const&, std::span<const T>>
  host_data(Range const& data) : values_(data) {}
  template <class Pointer>
    requires std::is_convertible_v<Pointer, T const*> && std::is_pointer_v<Pointer>
  host_data(Pointer first, std::size_t count) : values_(first, count) {}
  host_data(std::vector<bool> const& packed)
    requires std::is_same_v<T, bool>
      : copy_(std::make_shared<unpacked_bools>(packed)), values_(*copy_) {}
  // NOLINTEND(google-explicit-constructor)

  T const* data() const { return values_.data(); }
  std::size_t size() const { return values_.size(); }

 private:
  std::shared_ptr<const unpacked_bools> copy_;
  std::span<const T> values_;
};

}  // namespace atidlas::detail
