#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace atidlas::runtime {

std::size_t hash(std::span<const std::byte> bytes);

/// For hash tables whose keys are vectors of integers.
struct words_hash {
  using is_transparent = void;
  std::size_t operator()(auto const& words) const { return hash(std::as_bytes(std::span(words))); }
};

/// 128 bits, in `digest_length` hexadecimal digits.
std::string digest(std::string_view bytes);
inline constexpr std::size_t digest_length = 32;
bool is_digest(std::string_view text);

}  // namespace atidlas::runtime
