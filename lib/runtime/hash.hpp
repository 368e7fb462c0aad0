#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace atidlas::runtime {

/// For hash tables.
std::size_t hash(std::span<const std::byte> bytes);

/// 128 bits, in `digest_length` hexadecimal digits.
std::string digest(std::string_view bytes);
inline constexpr std::size_t digest_length = 32;
bool is_digest(std::string_view text);

}  // namespace atidlas::runtime
