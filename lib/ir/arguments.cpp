#include "ir/arguments.hpp"

#include <algorithm>
#include <cstring>

#include "core/element_types.hpp"

namespace atidlas::ir {

void pack_numbers(kernel const& k, std::array<std::int64_t, 2> const& extra,
                  std::vector<std::byte>& bytes) {
  // Room for a whole scalar_bits at each member lets every copy have one, constant, size.
  bytes.resize(sizeof(scalar_bits) * (6 + 5 * k.operands.size() + k.scalars.size()));
  const auto aligned = [](std::size_t at, std::size_t size) { return (at + size - 1) & -size; };
  std::byte* const start = bytes.data();
  std::size_t end = 0;
  std::size_t widest = 1;
  for_each_number(k, extra, [&](number const& member) {
    const auto size = static_cast<std::size_t>(core::info(member.type).bytes);
    end = aligned(end, size);
    std::memcpy(start + end, member.value.data(), sizeof(scalar_bits));
    end += size;
    widest = std::max(widest, size);
  });
  bytes.resize(aligned(end, widest));
}

}  // namespace atidlas::ir
