#pragma once

#include <atidlas/types.hpp>
#include <cstdint>
#include <string>

#include "ops/example.hpp"

// Elements are sorted by *keys*: unsigned integers in the same order. Both zeros have one key, and
// every NaN has the largest. Only the elements are stored, so their bits come through unchanged.

namespace atidlas::ops {

/// Places in a line are 32-bit integers, and a kernel may step past the end before it tests one.
inline constexpr std::int64_t longest_sorted_line = (std::int64_t{1} << 31) - (1 << 20);

/// Throws `shape_error` for a line that is longer than that.
void check_sortable(std::string_view operation, std::int64_t length);

/// How many of a key's low bits tell elements apart.
int key_bits(element_type type);
int key_bytes(element_type type);

/// Defines `raw_t`, which is an element as memory has it, and `order_t`, which is its key. Then
/// `key_of(raw, flip)` is the key, with the bits of `flip` inverted. All of them reverse the order.
std::string sort_keys(element_type type);

/// The `flip` for an order.
constexpr std::int64_t flip_for(bool descends) { return descends ? -1 : 0; }

/// For examples: the first `count` places of each column's stable order.
host_matrix sorted_places(host_matrix const& columns, std::int64_t count, bool descends);

}  // namespace atidlas::ops
