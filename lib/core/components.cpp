#include "core/components.hpp"

#include <atidlas/half.hpp>
#include <cstring>

#include "core/element_types.hpp"

namespace atidlas::core {
namespace {

/// Calls `use` with a value of the type's real part.
template <class Use>
auto with_component(element_type type, Use use) {
  switch (real_part(type)) {
    case element_type::i32: return use(std::int32_t{});
    case element_type::i64: return use(std::int64_t{});
    case element_type::f16: return use(half{});
    case element_type::bf16: return use(bfloat16{});
    case element_type::f32: return use(float{});
    case element_type::f64: return use(double{});
    default: return use(std::uint8_t{});
  }
}

/// What a component is converted through.
template <class T>
using widened = std::conditional_t<std::is_arithmetic_v<T>, double, float>;

}  // namespace

std::string bytes_of(element_type type, std::span<const double> components) {
  return with_component(type, [&]<class T>(T) {
    std::string bytes(components.size() * sizeof(T), '\0');
    for (std::size_t i = 0; i < components.size(); ++i) {
      const auto value = static_cast<T>(static_cast<widened<T>>(components[i]));
      std::memcpy(&bytes[i * sizeof(T)], &value, sizeof(T));
    }
    return bytes;
  });
}

double component(element_type type, std::string_view bytes, std::size_t index) {
  return with_component(type, [&]<class T>(T value) -> double {
    std::memcpy(static_cast<void*>(&value), &bytes.at(index * sizeof(T)), sizeof(T));
    return static_cast<widened<T>>(value);
  });
}

}  // namespace atidlas::core
