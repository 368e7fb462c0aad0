#pragma once

#include <atidlas/detail/operand.hpp>
#include <cstdint>

namespace atidlas::detail {

/// The members that overwrite elements. A view can be written even if it is const, so each comes
/// twice. As in members.hpp, they call functions of later headers.
template <class Self>
class writing_members {
 public:
  Self& fill(operand auto const& value) { return overwrite(self(), value); }
  Self const& fill(operand auto const& value) const { return overwrite(self(), value); }

  // An array takes the sizes of `set_size` here too.
  Self& zeros(auto... sizes) { return with_size(sizes...).fill(0); }
  Self const& zeros() const { return fill(0); }
  Self& ones(auto... sizes) { return with_size(sizes...).fill(1); }
  Self const& ones() const { return fill(1); }
  Self& eye(auto... sizes) { return fill_identity(with_size(sizes...)); }
  Self const& eye() const { return fill_identity(self()); }
  Self& randu(auto... sizes) { return fill_uniform(with_size(sizes...)); }
  Self const& randu() const { return fill_uniform(self()); }
  Self& randn(auto... sizes) { return fill_normal(with_size(sizes...)); }
  Self const& randn() const { return fill_normal(self()); }

  /// A NaN stands for every NaN.
  Self& replace(auto old, auto value) { return replace_in(self(), old, value); }
  Self const& replace(auto old, auto value) const { return replace_in(self(), old, value); }
  Self& clamp(auto low, auto high) { return fill(minimum(maximum(self(), low), high)); }
  Self const& clamp(auto low, auto high) const { return fill(minimum(maximum(self(), low), high)); }

  void swap_rows(std::int64_t a, std::int64_t b) { exchange_rows(self(), a, b); }
  void swap_rows(std::int64_t a, std::int64_t b) const { exchange_rows(self(), a, b); }
  void swap_cols(std::int64_t a, std::int64_t b) { exchange_rows(trans(self()), a, b); }
  void swap_cols(std::int64_t a, std::int64_t b) const { exchange_rows(trans(self()), a, b); }

  // These call a function on the host for each element, down the columns, and upload the results.
  Self& imbue(auto make) { return fill_from_host(self(), make); }
  Self const& imbue(auto make) const { return fill_from_host(self(), make); }
  Self& transform(auto change) { return change_on_host(self(), change); }
  Self const& transform(auto change) const { return change_on_host(self(), change); }

 private:
  Self& self() { return static_cast<Self&>(*this); }
  Self const& self() const { return static_cast<Self const&>(*this); }

  Self& with_size(auto... sizes) {
    if constexpr (sizeof...(sizes) > 0) resize_to(self(), sizes...);
    return self();
  }
};

}  // namespace atidlas::detail
