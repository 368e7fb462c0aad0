#include "ir/arguments.hpp"

#include <algorithm>
#include <cstring>

#include "core/element_types.hpp"

namespace atidlas::ir {

std::span<const std::byte> pack_numbers(kernel const& k, std::array<std::int64_t, 2> const& extra,
                                        number_buffer& buffer) {
  const auto aligned = [](std::size_t at, std::size_t size) { return (at + size - 1) & -size; };
  std::size_t end = 0;
  std::size_t widest = 1;
  for_each_number(k, extra, [&](number const& member) {
    const auto size = static_cast<std::size_t>(core::info(member.type).bytes);
    end = aligned(end, size);
    // A copy of constant size is one instruction. The next member overwrites what is too much.
    std::memcpy(&buffer[end], member.value.data(), sizeof(scalar_bits));
    end += size;
    widest = std::max(widest, size);
  });
  return std::span(buffer).first(aligned(end, widest));
}

}  // namespace atidlas::ir
