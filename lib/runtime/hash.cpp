#include "runtime/hash.hpp"

#include <fmt/core.h>

#define XXH_INLINE_ALL  // So that users need not link xxHash.
#include <xxhash.h>

namespace atidlas::runtime {

std::size_t hash(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::string digest(std::string_view bytes) {
  const XXH128_hash_t bits = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", bits.high64, bits.low64);
}

bool is_digest(std::string_view text) {
  return text.size() == digest_length &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace atidlas::runtime
