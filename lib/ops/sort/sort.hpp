#pragma once

#include <optional>

#include "ir/composite.hpp"

namespace atidlas::ops {

/// A stable sort of each column of a real matrix. No two of the views overlap.
struct sorting {
  core::view elements;
  /// What moves with the elements, in types of up to 8 bytes. By default it is their places.
  std::optional<core::view> payload{};
  std::optional<core::view> sorted_elements{};
  /// If the type is not the payload's, both are integers.
  std::optional<core::view> sorted_payload{};
  bool descends = false;
  int bits = 64;  ///< The keys differ in no more than so many of their low bits.
};

void sort_columns(ir::composer& out, sorting const& job);

/// Adds one kernel that has a job's arrays, unless they are too large for it.
bool update_sorted(ir::composer& out, std::string_view operation, sorting const& job,
                   std::initializer_list<std::int64_t> numbers);

}  // namespace atidlas::ops
