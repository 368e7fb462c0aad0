#include "ir/arguments.hpp"

#include <cstring>

#include "core/element_types.hpp"

namespace atidlas::ir {

std::span<const std::byte> pack_numbers(kernel const& k, std::array<std::int64_t, 2> const& extra,
                                        number_buffer& buffer, std::int64_t first_record) {
  const auto aligned = [](std::size_t at, std::size_t size) { return (at + size - 1) & -size; };
  std::size_t end = 0;
  const auto append = [&](number const& member) {
    const auto size = static_cast<std::size_t>(core::info(member.type).value_bytes);
    const auto alignment = core::is_complex(member.type) ? size / 2 : size;
    end = aligned(end, alignment);
    // A copy of constant size is one instruction. The next member overwrites what is too much.
    // Only a complex double has a second word, and without it the value can stay in a register.
    const auto words = member.value.as<std::array<std::uint64_t, 2>>();
    std::memcpy(&buffer[end], words.data(), sizeof words[0]);
    if (size > sizeof words[0])
      std::memcpy(&buffer[end + sizeof words[0]], &words[1], sizeof words[1]);
    end += size;
  };
  for_each_number(k, extra, append, first_record);
  return std::span(buffer).first(end);
}

int argument_bytes(kernel const& k) {
  int bytes = fixed_bytes + (k.visits_all() ? 0 : band_bytes);
  for (operand const& o : k.operands) bytes += operand_bytes(o.view, o.use);
  for (scalar const& s : k.scalars) bytes += scalar_bytes(s.type);
  return bytes;
}

}  // namespace atidlas::ir
